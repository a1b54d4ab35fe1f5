package testutil

import (
	"os"
	"os/exec"
	"testing"
)

// Program finds a program on PATH. Where it is absent the test skips, except in CI, which must have installed it.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("skipped: %s is not on PATH", name)
	}
	return path
}
