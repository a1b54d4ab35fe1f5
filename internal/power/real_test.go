package power

import (
	"slices"
	"strings"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/testutil"
)

func read(t *testing.T, path, catalogue string) *history.Log {
	request := ingest.Request{Paths: []string{path}, Settings: ingest.DefaultSettings(), Scratch: t.TempDir()}
	request.Settings.Catalogue = catalogue
	return must(ingest.Read(t.Context(), request)).Log
}

// has reports whether a finding has all that is given; of the evidence, a part.
func has(rows []found, want found) bool {
	fits := func(got, want string) bool { return want == "" || got == want }
	return slices.ContainsFunc(rows, func(f found) bool {
		return fits(f.kind, want.kind) && fits(f.name, want.name) && fits(f.level, want.level) && fits(f.status, want.status) &&
			fits(f.concept, want.concept) &&
			strings.Contains(f.evidence, want.evidence) && strings.Contains(f.action, want.action)
	})
}

func check(t *testing.T, rows, wanted, unwanted []found) {
	t.Helper()
	for _, want := range wanted {
		if !has(rows, want) {
			t.Errorf("no finding like %+v", want)
		}
	}
	for _, trap := range unwanted {
		if has(rows, trap) {
			t.Errorf("a finding like %+v", trap)
		}
	}
}

func TestRoboMissionShowsWhatItsAuthorSaw(t *testing.T) {
	rows := withStatus(t, read(t, testutil.Shared(t, "data/robomission/exports"), ""))
	check(t, rows, []found{
		{kind: "level-order", level: "7"},
		{kind: "uneven-phase", level: "2", evidence: "shot, shooting and wormhole-demo", action: "tunnel"},
		{kind: "misplaced", name: "clean-your-path", evidence: "harder", action: "last phase"},
	}, []found{
		{kind: "misplaced", level: "2"}, {kind: "slow", level: "2"}, {kind: "changed"}, {name: "plus"},
		{name: "slalom-position-testing"}, {action: "has its concepts"},
	})
	if len(rows) > 15 {
		t.Errorf("%d findings are too many to read", len(rows))
	}
}

func TestTheLaterPhasesMendLevelsTwoAndThree(t *testing.T) {
	log := read(t, testutil.Shared(t, "data/robomission/exports"), testutil.Shared(t, "data/robomission/catalogue-2018-10"))
	check(t, open(t, log), []found{{kind: "level-order", level: "7"}}, []found{{level: "2"}, {level: "3"}})
}

func TestOtherSystemsLogsRaiseFewAlarms(t *testing.T) {
	for _, name := range []string{"stepik.zip", "lsat.csv", "pisa2018.csv", "datashop-student-step.txt"} {
		isKnownStep := func(f found) bool {
			return f.kind == "changed" && slices.Contains([]string{"32795", "31979", "33994"}, f.task)
		}
		if rows := slices.DeleteFunc(open(t, read(t, testutil.Shared(t, "data/other/"+name), "")), isKnownStep); len(rows) > 2 {
			t.Errorf("%s: %+v", name, rows)
		}
	}
}
