package files

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"example.com/pipeline/report/fixlist"
	"example.com/pipeline/table"
)

const digestFindings = 5

// WriteDigest writes the week in a few lines of plain text, for a mail or a chat. The first line can serve as its subject.
func WriteDigest(out io.Writer, title string, tables table.Set) error {
	summary := tables.Get("summary")
	count := func(column, noun string) string {
		n := summary.Col(column).Int(0)
		return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
	}
	heading := title
	if asOf := summary.Col("as_of").Text(0); asOf != "" {
		heading += ", week to " + asOf
	}
	heading += ": " + count("findings", "finding")
	if fresh := summary.Col("new_findings").Int(0); fresh > 0 {
		heading += fmt.Sprintf(", %d new", fresh)
	}
	totals := []string{fmt.Sprintf("In all: %s by %s on %s, %s solved.",
		count("attempts", "attempt"), count("students", "student"), count("tasks_attempted", "task"),
		amount(summary.Col("success_ratio").Float(0), "ratio"))}
	totals = append(totals, requirementLines(tables.Get("requirements"))...)
	if summary.Col("rejected").Int(0) > 0 {
		totals = append(totals, count("rejected", "row")+" could not be read: see tables/rejected.csv.")
	}
	var paragraphs []string
	for _, lines := range [][]string{{heading}, weekLines(tables), findingLines(tables.Get("findings")), totals} {
		if len(lines) > 0 {
			paragraphs = append(paragraphs, strings.Join(table.Map(lines, OneLine), "\n"))
		}
	}
	_, err := io.WriteString(out, strings.Join(paragraphs, "\n\n")+"\n")
	return err
}

func weekLines(tables table.Set) []string {
	week, retries := tables.Get("this_week"), tables.ShowsRetries()
	var lines []string
	for row := range week.Rows() {
		// Where few students retry, these two only repeat the success ratio.
		measure := week.Col("measure").Text(row)
		repeats := (measure == "first_try_ratio" || measure == "eventual_ratio") && !retries
		if week.Col("value").IsNull(row) || repeats {
			continue
		}
		unit := week.Col("unit").Text(row)
		var notes []string
		if change := week.Col("change").Text(row); change == "up" || change == "down" {
			notes = append(notes, change)
		}
		if usual := week.Col("usual"); !usual.IsNull(row) {
			notes = append(notes, "usually "+amount(usual.Float(row), unit))
		}
		if expected := week.Col("expected"); !expected.IsNull(row) {
			notes = append(notes, "the week's tasks predict "+amount(expected.Float(row), unit))
		}
		line := week.Col("label").Text(row) + ": " + amount(week.Col("value").Float(row), unit)
		if len(notes) > 0 {
			line += " (" + strings.Join(notes, "; ") + ")"
		}
		lines = append(lines, line)
	}
	if dominance := tables.Get("summary").Col("week_dominance").Text(0); dominance != "" {
		lines = append(lines, dominance)
	}
	return lines
}

func findingLines(findings *table.Table) []string {
	items, more := fixlist.Lead(findings, digestFindings)
	if len(items) == 0 {
		return nil
	}
	lines := append([]string{"To fix:"}, table.Map(items, func(item fixlist.Item) string { return "- " + item.String() })...)
	if more > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more in the report.", more))
	}
	return lines
}

func requirementLines(requirements *table.Table) []string {
	verdicts := map[string]int{}
	for row := range requirements.Rows() {
		verdicts[requirements.Col("verdict").Text(row)]++
	}
	judged := verdicts["met"] + verdicts["not met"]
	if judged == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Requirements met: %d of %d.", verdicts["met"], judged)}
}

func amount(value float64, unit string) string {
	switch unit {
	case "ratio":
		return fmt.Sprintf("%.0f%%", 100*value)
	case "hours":
		return humanize.CommafWithDigits(math.Round(10*value)/10, 1)
	}
	return humanize.Comma(int64(math.Round(value)))
}
