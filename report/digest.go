package report

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"example.com/pipeline/report/internal/clip"
	"example.com/pipeline/report/internal/fixlist"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const digestFindings = 5

// WriteDigest writes the week in a few lines of plain text, for a mail or a chat. The first line can serve as its subject.
func (r Report) WriteDigest(out io.Writer) error {
	if err := schema.Check(r.Tables); err != nil {
		return err
	}
	summary := schema.SummaryTable.In(r.Tables).Row(0)
	count := func(key table.Key[int], noun string) string {
		n := key.At(summary)
		return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
	}
	dated, extent := summary.Has(schema.AsOf), "In all"
	heading := clip.Name(r.Title)
	if asOf := summary.Table.Of(schema.AsOf).Text(0); schema.IsTerm(r.Tables) {
		heading += ", " + summary.Table.Of(schema.PeriodFrom).Text(0) + " to " + asOf
		extent = "In the period"
	} else if asOf != "" {
		heading += ", week to " + asOf
	}
	heading += ": " + count(schema.Findings, "finding")
	if fresh := schema.NewFindings.At(summary); fresh > 0 && dated {
		heading += fmt.Sprintf(", %d new", fresh)
	}
	totals := []string{fmt.Sprintf("%s: %s by %s on %s, %s solved.", extent,
		count(schema.Attempts, "attempt"), count(schema.Students, "student"), count(schema.TasksAttempted, "task"),
		amount(schema.SuccessRatio.At(summary), schema.AsRatio))}
	if schema.Findings.At(summary) == 0 { // which says little if little could be tested
		totals = append(totals, humanize.Comma(int64(schema.TasksTested.At(summary)))+" of "+count(schema.Tasks, "task")+" had enough data to be tested.")
	}
	if met, judged := schema.RequirementsMet(r.Tables); judged > 0 {
		totals = append(totals, fmt.Sprintf("Requirements met: %d of %d.", met, judged))
	}
	if schema.Rejected.At(summary) > 0 {
		totals = append(totals, count(schema.Rejected, "row")+" could not be used: see tables/rejected.csv.")
	}
	var paragraphs []string
	for _, lines := range [][]string{{heading}, weekLines(r.Tables), findingLines(schema.FindingsTable.In(clip.Tables(r.Tables)), dated), totals} {
		if len(lines) > 0 {
			paragraphs = append(paragraphs, strings.Join(table.Map(lines, OneLine), "\n"))
		}
	}
	_, err := io.WriteString(out, strings.Join(paragraphs, "\n\n")+"\n")
	return err
}

func weekLines(tables table.Set) []string {
	var lines []string
	usually, whose := "usually ", "the week's"
	if schema.IsTerm(tables) {
		usually, whose = "the period before had ", "its"
	}
	for _, row := range schema.ThisWeekTable.In(tables).All() {
		if !row.Has(schema.ThisWeek) || !schema.IsWorthShowing(schema.Measure.At(row), tables) {
			continue
		}
		unit := schema.Unit.At(row)
		var notes []string
		if change := schema.Change.At(row); change == schema.Up || change == schema.Down {
			notes = append(notes, string(change))
		}
		if row.Has(schema.UsualWeek) {
			notes = append(notes, usually+amount(schema.UsualWeek.At(row), unit))
		}
		if row.Has(schema.Expected) {
			notes = append(notes, whose+" tasks predict "+amount(schema.Expected.At(row), unit))
		}
		line := schema.MeasureLabel.At(row) + ": " + amount(schema.ThisWeek.At(row), unit)
		if len(notes) > 0 {
			line += " (" + strings.Join(notes, "; ") + ")"
		}
		lines = append(lines, line)
	}
	if dominance := schema.SummaryTable.In(tables).Of(schema.WeekDominance).Text(0); dominance != "" {
		lines = append(lines, dominance)
	}
	return lines
}

func findingLines(findings *table.Table, dated bool) []string {
	items, more := fixlist.Lead(findings, dated, digestFindings)
	if len(items) == 0 {
		return nil
	}
	lines := append([]string{"To fix:"}, table.Map(items, func(item fixlist.Item) string { return "- " + item.String() })...)
	if more > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more in the report.", more))
	}
	return lines
}

func amount(value float64, unit schema.MeasureUnit) string {
	switch unit {
	case schema.AsRatio:
		return fmt.Sprintf("%.0f%%", 100*value)
	case schema.AsHours:
		return humanize.CommafWithDigits(math.Round(10*value)/10, 1)
	}
	return humanize.Comma(int64(math.Round(value)))
}
