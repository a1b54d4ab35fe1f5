// Package fixlist reads the findings table as a list of things to do, for the workbook and the digest.
package fixlist

import (
	"slices"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Item is a row of the findings table.
type Item struct {
	table.Row
	// New and Open are false for a finding that is gone or acknowledged.
	New, Open bool
}

// Of lists what is new, then what continues, then the rest, each in the table's order.
func Of(findings *table.Table) []Item {
	var fresh, continuing, settled []Item
	for _, row := range findings.All() {
		item := Item{Row: row, Open: schema.Status.At(row) != schema.Gone && !row.Has(schema.Acknowledged)}
		switch item.New = item.Open && schema.Status.At(row) == schema.New; {
		case item.New:
			fresh = append(fresh, item)
		case item.Open:
			continuing = append(continuing, item)
		default:
			settled = append(settled, item)
		}
	}
	return slices.Concat(fresh, continuing, settled)
}

// Lead returns the first open items, and how many more there are. None is new in a log without dates, which has no earlier week.
func Lead(findings *table.Table, dated bool, most int) (items []Item, more int) {
	open := slices.DeleteFunc(Of(findings), func(item Item) bool { return !item.Open })
	for i := range open {
		open[i].New = open[i].New && dated
	}
	return open[:min(most, len(open))], max(0, len(open)-most)
}

// String is the item in one line.
func (i Item) String() string {
	subject := schema.Subject.At(i.Row)
	if i.New {
		subject += " (new)"
	}
	return subject + ": " + schema.Evidence.At(i.Row) + " " + schema.Action.At(i.Row)
}
