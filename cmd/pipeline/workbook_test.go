package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/pipeline/internal/testutil"
)

// The oracle is the validator of Microsoft's Open XML SDK, which .ci/run installs.
func TestTheSamplesWorkbookIsValidOpenXML(t *testing.T) {
	validator := testutil.Program(t, "ooxml-validator")
	w := newWorkplace(t)
	w.write("sections/a_x0041_.sql", "SELECT chr(7) AS \"bell\a\", true AS _x0041_, now() AS at")
	w.run(0, "run", w.sample(), "--sections", "sections", "--config", filepath.Join(w.sample(), "..", "settings.toml"))
	w.contains(w.finish(0, exec.Command(validator, w.path("reports/latest/report.xlsx"))).stdout, `"ok": true`)
}
