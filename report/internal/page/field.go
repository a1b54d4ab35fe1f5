package page

import (
	"example.com/pipeline/table"
)

// The classes that align a field. Numbers, the most common cells, need none.
const (
	textClass = "t"
	barClass  = "bar"
)

// field is a column of a grid.
type field struct {
	// Head is the heading, Sub a small line under it, and Tip its tooltip.
	Head, Sub, Tip string
	Class          string

	column table.Column
	// fill makes a row's cell in c, which the caller reuses so that cells cost no allocation.
	fill    func(c *cell, row int)
	defined func(row int) bool // or nil, to keep the field even when blank
}

// show makes a field of a column, formatted by its kind.
func show(t *table.Table, key table.AnyKey, head string) field { return showColumn(t.Of(key), head) }

func showColumn(column table.Column, head string) field {
	f := field{Head: head, Tip: column.Meaning, column: column, defined: func(row int) bool { return !column.IsNull(row) }}
	if column.Kind == table.KindText {
		f.Class = textClass
	}
	class, numeric := f.Class, column.Kind != table.KindText
	f.fill = func(c *cell, row int) {
		*c = cell{text: format(column, row), class: class, value: column.Float(row), numeric: numeric}
	}
	return f
}

// with returns the field with a change to each of its cells.
func (f field) with(change func(c *cell, row int)) field {
	fill := f.fill
	f.fill = func(c *cell, row int) {
		fill(c, row)
		change(c, row)
	}
	return f
}

func (f field) sub(line string) field {
	f.Sub = line
	return f
}

// verbatim shows labels and line numbers without separators.
func (f field) verbatim() field {
	return f.with(func(c *cell, row int) { c.text = f.column.Text(row) })
}

func (f field) decimals(places int) field {
	return f.with(func(c *cell, _ int) { c.text = formatDecimal(c.value, places) })
}

// plusMinus follows each value with its standard error.
func (f field) plusMinus(errors table.Column, places int) field {
	return f.with(func(c *cell, row int) {
		if !errors.IsNull(row) {
			c.aside = "± " + formatDecimal(errors.Float(row), places)
		}
	})
}

// barred draws a bar beside each value, full at most.
func (f field) barred(most float64) field {
	f.Class = barClass
	return f.with(func(c *cell, _ int) { c.class, c.bar = barClass, min(c.value/most, 1) })
}
