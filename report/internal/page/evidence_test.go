package page

import (
	"slices"
	"strings"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

func faulty(t *testing.T, faults ...string) *history.Log {
	options := simulate.DefaultOptions()
	options.Attempts, options.Tasks, options.Faults = 40_000, 81, faults
	log, _, err := simulate.Generate(options)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func findingsOfKind(t *testing.T, report Report, kind schema.FindingKind) []table.Row {
	t.Helper()
	found := slices.DeleteFunc(schema.FindingsTable.In(report.Tables).All(), func(r table.Row) bool {
		return schema.Kind.At(r) != kind || schema.Status.At(r) == schema.Gone
	})
	if len(found) == 0 {
		t.Fatalf("no finding is %s", kind)
	}
	return found
}

// quotedBetween is the part of a finding's sentence after one phrase and before another.
func quotedBetween(finding table.Row, before, after string) string {
	_, rest, _ := strings.Cut(schema.Evidence.At(finding), before)
	quoted, _, _ := strings.Cut(rest, after)
	return quoted
}

func (e element) mustLinkTo(t *testing.T, target element) {
	t.Helper()
	if !slices.ContainsFunc(e.all("a"), func(link element) bool { return link.attribute("href") == "#"+target.attribute("id") }) {
		t.Errorf("%s has no link to %s", e.attribute("id"), target.attribute("id"))
	}
}

// entryOf is the entry in What to fix that has a finding.
func entryOf(t *testing.T, root element, finding table.Row) element {
	entries := root.one(t, "#findings").all("article")
	return entries[slices.IndexFunc(entries, func(e element) bool { return strings.Contains(e.text(), schema.Evidence.At(finding)) })]
}

func TestATasksDetailsShowWhatItsFindingQuotes(t *testing.T) {
	report := reportOn(t, faulty(t, "misplaced", "slow"))
	root := checkSound(t, written(t, report))
	for _, f := range findingsOfKind(t, report, schema.Misplaced) {
		details := root.one(t, "#task-"+schema.Task.At(f))
		details.one(t, "dl").mustSay(t, "At the first try"+quotedBetween(f, "success is ", " (")+"Usual for its peers"+quotedBetween(f, "), where ", " would"))
		details.all("figure")[0].mustSay(t, "Difficulty against its level", "this task", "its peers' mean")
		details.mustSay(t, "usual for its peers")
		details.mustLinkTo(t, entryOf(t, root, f))
	}
	for _, f := range findingsOfKind(t, report, schema.Slow) {
		details := root.one(t, "#task-"+schema.Task.At(f))
		details.mustSay(t, "Time against its level", "Typical solve"+quotedBetween(f, "takes ", " (")+"Usual for its peers"+quotedBetween(f, "against ", " on "))
	}
}

func TestATaskWithoutALevelIsShownAmongItsConcept(t *testing.T) {
	log := simulated(t, 3000, 18)
	log.Catalogue.Levels, log.Catalogue.Phases = nil, nil
	for i := range log.Catalogue.Tasks {
		log.Catalogue.Tasks[i].Level, log.Catalogue.Tasks[i].Phase, log.Catalogue.Tasks[i].GameConcepts = history.None, history.None, nil
	}
	nameConcepts(log, func(task int) string { return []string{"a, b", "a", "b"}[task%3] })
	if got := newSource(reportOn(t, log)).companyOf(3, "a, b"); got.name != "its concept" || !slices.Equal(got.rows, []int{0, 3, 6, 9, 12, 15}) {
		t.Errorf("got %+v", got)
	}
}

func TestLevelsOutOfOrderAreShownSideBySide(t *testing.T) {
	log := faulty(t)
	for i, task := range log.Catalogue.Tasks {
		if task.Level == 2 || task.Level == 3 {
			log.Catalogue.Tasks[i].Level, log.Catalogue.Tasks[i].Phase = 5-task.Level, history.None
		}
	}
	report := reportOn(t, log)
	root := checkSound(t, written(t, report))
	f := findingsOfKind(t, report, schema.LevelOrder)[0]
	panel, entry := root.one(t, "#level-"+schema.Level.At(f)), entryOf(t, root, f)
	entry.mustLinkTo(t, panel)
	panel.mustLinkTo(t, entry)
	if dots := len(panel.one(t, "figure").all("circle")); dots != 18 {
		t.Errorf("%d tasks are drawn, want those of both levels", dots)
	}
	this, next, _ := strings.Cut(quotedBetween(f, "success is ", "."), " against ")
	next, _, _ = strings.Cut(next, ",")
	panel.all("table")[0].mustSay(t, this, next)
	panel.all("table")[1].mustSay(t, "Difficulty", "First try")

	named := 0
	for _, task := range log.Catalogue.Tasks {
		if action := schema.Action.At(f); strings.Contains(action, task.Name+" and") || strings.Contains(action, task.Name+";") {
			root.one(t, "#task-"+task.ID).mustLinkTo(t, entry)
			named++
		}
	}
	if named != 2 {
		t.Errorf("%d tasks are named in %q", named, schema.Action.At(f))
	}
}

func TestEveryTaskThatIsNamedHasDetails(t *testing.T) {
	root := checkSound(t, written(t, reportOn(t, simulated(t, 20_000, 600))))
	details, named := root.one(t, "#details"), 0
	for _, id := range []string{"#week", "#findings", "#requirements", "#fit"} {
		for _, link := range root.one(t, id).all("a") {
			if to := link.attribute("href"); strings.HasPrefix(to, "#task-") && link.all("circle") == nil {
				details.one(t, to)
				named++
			}
		}
	}
	if named < 15 {
		t.Errorf("only %d tasks are named", named)
	}
}
