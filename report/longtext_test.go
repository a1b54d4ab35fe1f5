package report_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/metrics"
	"example.com/pipeline/report"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// longText is 20 KB that differs from the others only in its middle.
func longText(kind string, i int) string {
	filler := strings.Repeat("~", 10_000)
	return fmt.Sprint(kind, filler, i, filler)
}

func reportWithLongText(t *testing.T) report.Report {
	options := simulate.DefaultOptions()
	options.Attempts, options.Tasks, options.Groups, options.Faults = 20_000, 27, 3, []string{simulate.Slow, simulate.Misplaced}
	log, _, err := simulate.Generate(options)
	if err != nil {
		t.Fatal(err)
	}
	for i := range log.Catalogue.Tasks {
		task := &log.Catalogue.Tasks[i]
		task.ID, task.Name, task.Concepts = longText("id", i), longText("task", i), []string{longText("concept", i%4)}
	}
	for i := range log.Catalogue.Levels {
		level := &log.Catalogue.Levels[i]
		level.Label, level.Name = longText("label", i), longText("level", i)
	}
	for i := range log.Catalogue.Phases {
		log.Catalogue.Phases[i].Label = longText("phase", i)
	}
	for i := range log.Dictionaries[history.Group] {
		log.Dictionaries[history.Group][i] = longText("group", i)
	}
	log.Files = append(log.Files, history.File{Name: longText("file", 0), Role: history.RoleAttempts, Rows: 10, Rejected: 10})
	tables, err := metrics.Tables(t.Context(), log, metrics.DefaultSettings(), nil)
	if err != nil {
		t.Fatal(err)
	}
	column := longText("column", 0)
	own := table.New("own", "", "", table.Text(column, "", "", []string{longText("cell", 0)}), table.Integer("n", "", "", []int{1}))
	return report.Report{Title: longText("title", 0), Tables: tables, Sections: []table.Section{
		{Name: "own", Title: longText("section", 0), Table: own, Chart: &table.Chart{Kind: table.BarChart, X: column, Y: []string{"n"}}},
		{Name: "broken", Error: longText("error", 0)},
	}}
}

func TestLongTextIsClippedForReadingAndWholeInTheTables(t *testing.T) {
	r := reportWithLongText(t)
	var page, digest, tasks strings.Builder
	for _, err := range []error{r.WritePage(t.Context(), &page), r.WriteDigest(&digest), report.NewCSV(&tasks).Write(schema.TasksTable.In(r.Tables))} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for view, text := range map[string]string{"page": page.String(), "digest": digest.String()} {
		if at := strings.Index(text, strings.Repeat("~", 1000)); at >= 0 {
			t.Errorf("the %s has long text after %q", view, text[max(at-100, 0):at])
		}
		if !strings.Contains(text, "the rest of level label~") {
			t.Errorf("the %s has lost the sentence around a quoted name", view)
		}
	}
	if details := strings.Count(page.String(), `<div id="task-`); details != 27 {
		t.Errorf("%d of 27 tasks are told apart", details)
	}
	if !strings.Contains(tasks.String(), longText("task", 26)) {
		t.Error("the table of tasks has lost a name")
	}
}
