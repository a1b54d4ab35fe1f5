package report_test

import (
	"bytes"
	"io"
	"math"
	"strings"
	"testing"

	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/metrics"
	"example.com/pipeline/report"
)

func simulated(t *testing.T) report.Report {
	options := simulate.DefaultOptions()
	options.Attempts, options.Tasks = 2000, 18
	log, _, err := simulate.Generate(options)
	if err != nil {
		t.Fatal(err)
	}
	tables, err := metrics.Tables(t.Context(), log, metrics.DefaultSettings(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return report.Report{Title: "Practice", Tables: tables}
}

func TestThePageNeedsNoTableOfSettings(t *testing.T) {
	var page strings.Builder
	if err := simulated(t).WritePage(t.Context(), &page); err != nil || !strings.Contains(page.String(), "<title>Practice") {
		t.Errorf("got %.200q, %v", page.String(), err)
	}
}

func TestAMissingTableIsNamed(t *testing.T) {
	r := simulated(t)
	r.Tables = r.Tables[1:]
	for _, err := range []error{
		r.WritePage(t.Context(), io.Discard), r.WriteWorkbook(t.Context(), io.Discard), r.WriteSummary(io.Discard), r.WriteDigest(io.Discard),
	} {
		if err == nil || err.Error() != "the table summary is missing" {
			t.Errorf("got %v", err)
		}
	}
}

func TestASummaryReadsBackIntoTheIndex(t *testing.T) {
	var written, index bytes.Buffer
	if err := simulated(t).WriteSummary(&written); err != nil {
		t.Fatal(err)
	}
	summary, err := report.ParseSummary(written.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	err = report.WriteIndex(&index, "Practice", []report.IndexEntry{{Folder: "week", Summary: summary}})
	if err != nil || !strings.Contains(index.String(), "<td>2,000</td>") {
		t.Errorf("got %s, %v", index.String(), err)
	}
}

func TestIndex(t *testing.T) {
	var page strings.Builder
	err := report.WriteIndex(&page, "<script>", []report.IndexEntry{
		{Folder: "2018-03-09", Latest: true, AsOf: "2018-03-09", Attempts: 11117, SuccessRatio: 0.863},
		{Folder: "undated", SuccessRatio: math.NaN()},
	})
	if err != nil || strings.Contains(page.String(), "NaN") {
		t.Fatalf("got %s, %v", page.String(), err)
	}
	for _, want := range []string{
		"<h1>&lt;script&gt;</h1>", `9 Mar 2018</a> <span class="badge new">Latest`, "11,117", "86%",
		`<a href="undated/report.html">undated</a>`, `"undated/report.xlsx"`,
	} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the index lacks %s", want)
		}
	}
}
