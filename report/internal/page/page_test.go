package page

import (
	"context"
	"errors"
	"io"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/google/go-cmp/cmp"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

var leftover = regexp.MustCompile(`NaN|\bInf\b|%!|ZgotmplZ|<no value>`)

// checkSound parses a page, and checks that every link lands and that no undefined value shows through.
func checkSound(t *testing.T, page string) element {
	t.Helper()
	if at := leftover.FindStringIndex(page); at != nil {
		t.Errorf("the page has %s", page[max(at[0]-100, 0):at[1]])
	}
	root, ids := parseHTML(t, page), map[string]bool{}
	for node := range root.Descendants() {
		if id := (element{node}).attribute("id"); id != "" {
			if ids["#"+id] {
				t.Errorf("the id %s is used twice", id)
			}
			ids["#"+id] = true
		}
	}
	for _, link := range root.all("a") {
		if to := link.attribute("href"); !ids[to] && to != "report.xlsx" && !strings.HasPrefix(to, "tables/") {
			t.Errorf("the link %q to %q lands nowhere", link.text(), to)
		}
	}
	return root
}

func TestUsersTextStaysText(t *testing.T) {
	root := checkSound(t, written(t, awkwardReport(t)))
	if scripts := len(root.all("script")); scripts != 2 {
		t.Errorf("%d scripts, want only the page's own 2", scripts)
	}
	for _, id := range []string{"#learning", "#levels", "#tasks", "#details", "#groups", "#own-feedback"} {
		section := root.one(t, id)
		section.mustSay(t, awkwardNames...)
		if id != "#details" && id != "#learning" {
			section.all("figure")[0].mustSay(t, awkwardNames...)
		}
	}
	root.one(t, "#own-feedback").mustSay(t, "Feedback <b>", "2018")
	if files := table.Map(root.one(t, "#own-feedback").all("a"), func(link element) string { return link.attribute("href") }); !slices.Equal(files, []string{"tables/feedback.csv", "tables/feedback.parquet"}) {
		t.Errorf("the section links to %q", files)
	}
	root.one(t, "#own-not+run").mustSay(t, "not run.sql", "no column <nothing>")
}

func TestNoStudentIsNamed(t *testing.T) {
	log := simulated(t, 3000, 18)
	ids := make([]string, log.Students.Len())
	for i := range ids {
		ids[i] = "pupil-" + log.Students.Value(i)
	}
	log.Students = table.Text("", "", "", ids).Values.(*array.String)
	if strings.Contains(written(t, reportOn(t, log)), "pupil-") {
		t.Error("the page names a student")
	}
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	report := awkwardReport(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	many := written(t, report)
	runtime.GOMAXPROCS(1)
	if written(t, report) != many {
		t.Error("the pages differ")
	}
}

func TestBareLogSaysWhatItLacks(t *testing.T) {
	log := simulated(t, 3000, 18)
	v := log.Attempts.Values()
	log.Attempts, log.HasClock, log.Dictionaries = history.NewAttempts(history.Values{Student: v.Student, Task: v.Task, Solved: v.Solved}), false, nil
	log.Catalogue.Levels, log.Catalogue.Phases = nil, nil
	for i, task := range log.Catalogue.Tasks {
		log.Catalogue.Tasks[i] = history.Task{ID: task.ID, Name: task.ID, Level: history.None, Phase: history.None}
	}
	report := reportOn(t, log)
	root := checkSound(t, written(t, report))
	for id, name := range map[string]string{"#week": "this_week", "#activity": "daily", "#levels": "levels", "#progress": "phases", "#groups": "groups", "#learning": "concepts"} {
		absent := report.Tables.Get(name).Absent
		if absent == "" {
			t.Fatalf("the table %s is not absent", name)
		}
		root.one(t, id).mustSay(t, absent)
	}
	root.one(t, "#week").mustSay(t, "3,000")
	root.one(t, "#findings").mustSay(t, "The hardest tasks")
}

func TestTinyLogs(t *testing.T) {
	log := simulated(t, 1, 1)
	checkSound(t, written(t, reportOn(t, log))).one(t, "#week").mustSay(t, "too early to say")
	log = log.Select(history.Period{}, func(int) bool { return false })
	checkSound(t, written(t, reportOn(t, log)))
}

func TestManyTasksStaySmall(t *testing.T) {
	page := written(t, reportOn(t, simulated(t, 200_000, 50_000)))
	if len(page) > 10e6 {
		t.Errorf("the page has %d bytes", len(page))
	}
	checkSound(t, page).one(t, "#tasks").mustSay(t, "2,000 of 50,000 tasks", "reach 48,000 more", "tables/tasks.csv")
}

// findingsTable makes the table from rows of "kind task status note", where "-" is empty.
func findingsTable(rows ...string) *table.Table {
	word := func(name string, place int) table.Column {
		return table.Text(name, "", "", table.Map(rows, func(row string) string { return strings.Trim(strings.Fields(row + " -")[place], "-") }))
	}
	blank := func(name string) table.Column { return table.Text(name, "", "", make([]string, len(rows))) }
	ids := make([]string, len(rows))
	for i := range ids {
		ids[i] = strconv.Itoa(i + 1)
	}
	return table.New("findings", "", "", word("kind", 0), word("task", 1), word("name", 1), word("status", 2), word("acknowledged", 3),
		schema.FindingID.With(ids), schema.Owner.With(make([]string, len(rows))), schema.Note.With(make([]string, len(rows))),
		schema.FixedOn.With(slices.Repeat([]arrow.Date32{table.Missing}, len(rows))),
		blank("concept"), blank("level"), blank("phase"), blank("severity"), blank("action"), table.Text("evidence", "", "", rows),
		table.Integer("students", "", "", make([]int, len(rows))), word("about", 0), word("subject", 1))
}

func TestFindingsMergeAndNewOnesLead(t *testing.T) {
	lists := newFindingLists(findingsTable(
		"slow a continuing", "misplaced b continuing", "data - continuing", "data - new", "changed b new",
		"dropout a new known", "slow c continuing", "dropout c gone",
	))
	evidence := func(entries []*entry) [][]string {
		return table.Map(entries, func(e *entry) []string { return table.Map(e.Findings, func(f finding) string { return f.Evidence }) })
	}
	want := [][][]string{
		{{"changed b new", "misplaced b continuing"}, {"data - new"}, {"slow a continuing"}, {"data - continuing"}, {"slow c continuing"}},
		{{"dropout a new known"}},
		{{"dropout c gone"}},
	}
	if diff := cmp.Diff(want, table.Map([][]*entry{lists.Open, lists.Acknowledged, lists.Gone}, evidence)); diff != "" {
		t.Error(diff)
	}
}

func TestFindingBeyondTheFeaturedLinksToItsRow(t *testing.T) {
	log := simulated(t, 20_000, 3000)
	report := reportOn(t, log)
	featured := groupBy(report.Tables.Get("featured_tasks"), schema.Task).rows
	var rows []string
	for _, task := range log.Catalogue.Tasks {
		if featured[task.ID] == nil {
			rows = append(rows, "slow "+task.ID+" new")
		}
	}
	report.Tables[slices.Index(report.Tables, report.Tables.Get("findings"))] = findingsTable(rows...)
	root, rowIDs := checkSound(t, written(t, report)), map[string]bool{}
	for _, row := range root.one(t, "#tasks").all("tr") {
		rowIDs["#"+row.attribute("id")] = true
	}
	section := root.one(t, "#findings")
	section.mustSay(t, "288 more open", "Another 2,600")
	for _, entry := range section.all("article") {
		if to := entry.one(t, "a").attribute("href"); !rowIDs[to] {
			t.Fatalf("%s links to %q", entry.text(), to)
		}
	}
}

func TestOwnCharts(t *testing.T) {
	rows := table.New("own", "", "", table.Date("day", "", "", []arrow.Date32{17540, table.Missing, 17532}),
		table.Text("word", "", "", []string{"a", "", "c"}), table.Number("n", "", "", []float64{1, math.NaN(), -0.00012}))
	for _, kind := range []table.ChartKind{table.LineChart, table.BarChart, table.ScatterChart} {
		for x, label := range map[string]string{"day": "Jan<", "word": ">c<", "n": ">n<"} {
			view := ownSection(table.Section{Table: rows, Chart: &table.Chart{Kind: kind, X: x, Y: []string{"n"}}}, time.UTC)
			if svg := string(view.Figure.SVG); !strings.Contains(svg, label) || !strings.Contains(svg, `blue"`) || leftover.MatchString(svg) {
				t.Errorf("%s by %s: %s", kind, x, svg)
			}
			if body := string(view.Table.Body()); !strings.Contains(body, ">-0.00012") {
				t.Errorf("a small number is lost in %s", body)
			}
		}
	}
}

func TestHeadlineClaimsOnlyClearChanges(t *testing.T) {
	week := table.New("this_week", "", "", table.Text("change", "", "", []string{"up", "down", "~", ""}),
		table.Number("usual", "", "", []float64{1, 1, 1, math.NaN()}))
	up, down, noise, alone := week.Row(0), week.Row(1), week.Row(2), week.Row(3)
	for want, got := range map[string]string{
		"A busier week than usual, and success fell":                 headline(up, down, false),
		"A quieter week than usual, with no clear change in success": headline(down, noise, false),
		"Success rose, with no clear change in activity":             headline(noise, up, false),
		"No clear change in activity or success":                     headline(noise, noise, false),
		"A busier period than the one before, and success fell":      headline(up, down, true),
		"Success fell, against the shorter period before":            headline(alone, down, true),
		"No whole earlier week to compare with":                      headline(alone, alone, false),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFormats(t *testing.T) {
	for _, c := range [][2]string{
		{table.FormatRatio(0.863), "86%"}, {table.FormatRatio(0.997), ">99%"}, {table.FormatRatio(0.002), "<1%"}, {table.FormatRatio(1), "100%"},
		{table.FormatRatio(math.NaN()), "–"}, {table.FormatAmount(0.01), "<0.1"}, {table.FormatDuration(4.24), "4.2 s"}, {table.FormatDuration(59.7), "1 min"}, {table.FormatDuration(3137), "52 min"},
		{table.FormatDuration(9000), "2.5 h"}, {formatDecimal(-0.004, 2), "0.00"}, {formatDecimal(-1.236, 2), "−1.24"}, {counted(1200, "task"), "1,200 tasks"},
		{labelled("Level", "7"), "Level 7"}, {labelled("Level", "Unit 3"), "Unit 3"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestCancelledWriteStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Write(ctx, io.Discard, reportOn(t, simulated(t, 100, 3))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkWrite(b *testing.B) {
	for name, size := range map[string][2]int{"81 tasks": {160_000, 81}, "50,000 tasks": {500_000, 50_000}} {
		b.Run(name, func(b *testing.B) {
			report := reportOn(b, simulated(b, size[0], size[1]))
			b.ReportAllocs()
			for b.Loop() {
				if err := Write(b.Context(), io.Discard, report); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
