// Package schema declares the built-in tables, and those of their columns and values that code reads. The stage that makes
// a table and the views that show it use the same keys. A column that only goes into the files needs none.
package schema

import (
	"fmt"
	"slices"

	"example.com/pipeline/table"
)

// declared names the tables in the order of their declarations.
var declared []string

func declare(name, title, about string) table.ID {
	declared = append(declared, name)
	return table.ID{Name: name, Title: title, About: about}
}

// TableNames lists the built-in tables in the order in which they are shown.
func TableNames() []string { return slices.Clone(declared) }

// Sort puts built-in tables into that order.
func Sort(tables table.Set) {
	slices.SortFunc(tables, func(a, b *table.Table) int { return slices.Index(declared, a.Name) - slices.Index(declared, b.Name) })
}

// Check names the first built-in table that the set lacks. It may lack the settings.
func Check(tables table.Set) error {
	for _, name := range declared {
		if tables.Get(name) == nil && name != SettingsTable.Name {
			return fmt.Errorf("the table %s is missing", name)
		}
	}
	return nil
}

// ShowsRetries reports whether students retry often enough for first-try and eventual success to say more than the
// success ratio does. Every view of the tables goes by it.
func ShowsRetries(tables table.Set) bool {
	const leastRetryShare = 0.05
	return RetryShare.In(SummaryTable.In(tables)).At(0) >= leastRetryShare
}

// IsWorthShowing is false for a measure that would only repeat the success ratio.
func IsWorthShowing(measure string, tables table.Set) bool {
	return (measure != FirstTryRatio.Name() && measure != EventualRatio.Name()) || ShowsRetries(tables)
}

// RequirementsMet counts the requirements that are met, among those that could be judged.
func RequirementsMet(tables table.Set) (met, judged int) {
	verdicts := map[RequirementVerdict]int{}
	for _, row := range RequirementsTable.In(tables).All() {
		verdicts[Verdict.At(row)]++
	}
	return verdicts[Met], verdicts[Met] + verdicts[NotMet]
}

// IsTerm reports whether the tables are of a period from a chosen day, which then stands in the place of this week.
func IsTerm(tables table.Set) bool { return SummaryTable.In(tables).Row(0).Has(PeriodFrom) }

// IsOfGroups reports whether the tables are of some chosen groups.
func IsOfGroups(tables table.Set) bool { return SummaryTable.In(tables).Row(0).Has(ChosenGroups) }
