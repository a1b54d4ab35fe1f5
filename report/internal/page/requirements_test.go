package page

import (
	"strings"
	"testing"

	"example.com/pipeline/metrics"
)

func (e element) mustNotSay(t testing.TB, phrases ...string) {
	t.Helper()
	text := e.text()
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			t.Errorf("%s says %q in: %.600s", e.attribute("id"), phrase, text)
		}
	}
}

func TestRequirementsAreJudgedOnlyOnRequest(t *testing.T) {
	log, settings := simulated(t, 3000, 18), metrics.DefaultSettings()
	root := checkSound(t, written(t, reportWith(t, log, settings)))
	root.one(t, "#requirements").mustSay(t, "No requirement is measured")
	root.one(t, "#week").mustNotSay(t, "requirement")

	root = checkSound(t, written(t, reportOn(t, log)))
	root.one(t, "#requirements").mustSay(t, "only against a target that you set", "went unsolved and", "too slow of")
	root.one(t, "#requirements").mustNotSay(t, "not met", "target 90%")
	root.one(t, "#week").mustNotSay(t, "requirement")

	settings.Requirements.Targets["solved-in-15-minutes"] = 1
	root = checkSound(t, written(t, reportWith(t, log, settings)))
	root.one(t, "#requirements").mustSay(t, "not met target 100%")
	root.one(t, "#week").mustSay(t, "0 of 1 requirement met")
}

func TestARequirementThatOnlyRepeatsSuccessSaysSo(t *testing.T) {
	root := parseHTML(t, written(t, reportOn(t, withTimes(t, []float32{5, 6, 7}))))
	root.one(t, "#requirements").mustSay(t, "just the success rate")
}

func TestOneCaseBlamesNoTask(t *testing.T) {
	root := parseHTML(t, written(t, reportOn(t, withTimes(t, []float32{5, 6, 7, 8, 9}, []float32{5000}))))
	root.one(t, "#requirements").mustSay(t, "1 took too long")
	root.one(t, "#requirements").mustNotSay(t, "Furthest below")
}
