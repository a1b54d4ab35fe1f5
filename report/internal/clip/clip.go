// Package clip shortens users' text for the views that people read, so that no name can swell a page or a mail.
//
// A clipped text keeps its start and its end, and closes with a hash of the whole. Equal texts stay equal and others stay
// apart, so clipped tables still join by their ids.
package clip

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/zeebo/xxh3"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// The most characters of a name or an id, and of any other text.
const (
	mostName  = 160
	mostProse = 1000
)

// nameKeys are the columns that hold names and ids, in any built-in table.
var nameKeys = []table.AnyKey{schema.Task, schema.Name, schema.Level, schema.Phase, schema.Group, schema.Concept, schema.TopicName, schema.File}

// Name clips a name or a title.
func Name(name string) string { return To(name, mostName) }

func prose(text string) string { return To(text, mostProse) }

// To clips text to at most so many characters. It counts them as Excel does, in UTF-16.
func To(text string, most int) string {
	if len(text) <= most {
		return text
	}
	units := utf16.Encode([]rune(text))
	if len(units) <= most {
		return text
	}
	const hashBits, keptEnd = 40, 40
	mark := fmt.Sprintf(" #%010x", xxh3.HashString(text)>>(64-hashBits))
	start, end := units[:most-keptEnd-len(mark)-1], units[len(units)-keptEnd:]
	return wholeCharacters(start) + "…" + wholeCharacters(end) + mark
}

// wholeCharacters drops the half of a character that a cut has left at either end.
func wholeCharacters(units []uint16) string {
	return strings.Trim(string(utf16.Decode(units)), "\uFFFD")
}

// Tables returns built-in tables with their text clipped. A name is also clipped where a sentence quotes it, which leaves
// the rest of the sentence whole.
func Tables(tables table.Set) table.Set {
	var pairs []string
	for _, name := range longNames(tables) {
		pairs = append(pairs, name, Name(name))
	}
	quoted := strings.NewReplacer(pairs...)
	return table.Map(tables, func(t *table.Table) *table.Table {
		clipped := *t
		clipped.Columns = table.Map(t.Columns, func(column table.Column) table.Column {
			if holdsNames(column) {
				return withCells(column, Name)
			}
			return withCells(column, func(text string) string { return prose(quoted.Replace(text)) })
		})
		return &clipped
	})
}

// Section returns a user's section with its text clipped. That includes the columns' names, which a pivot takes from the data.
func Section(section table.Section) table.Section {
	section.Title, section.About, section.Error = Name(section.Title), prose(section.About), prose(section.Error)
	if chart := section.Chart; chart != nil {
		section.Chart = &table.Chart{Kind: chart.Kind, X: Name(chart.X), Y: table.Map(chart.Y, Name)}
	}
	if section.Table != nil {
		clipped := *section.Table
		clipped.Columns = table.Map(clipped.Columns, func(column table.Column) table.Column {
			column.Name, column.Title = Name(column.Name), Name(column.Title)
			return withCells(column, prose)
		})
		section.Table = &clipped
	}
	return section
}

func holdsNames(column table.Column) bool {
	return slices.ContainsFunc(nameKeys, func(key table.AnyKey) bool { return key.Name() == column.Name })
}

// longNames lists the names that may need clipping. The longest come first, since one may begin with another.
func longNames(tables table.Set) []string {
	var names []string
	seen := map[string]bool{}
	for _, t := range tables {
		for _, column := range t.Columns {
			if !holdsNames(column) {
				continue
			}
			for _, row := range longRows(column) {
				if name := column.Text(row); !seen[name] {
					seen[name], names = true, append(names, name)
				}
			}
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return names
}

// longRows are those whose text has more bytes than a name may have characters. No other can need clipping.
func longRows(column table.Column) (rows []int) {
	texts, isText := column.Values.(*array.String)
	if !isText || texts.Len() == 0 {
		return nil
	}
	offsets := texts.ValueOffsets()
	for row, end := range offsets[1:] {
		if end-offsets[row] > mostName {
			rows = append(rows, row)
		}
	}
	return rows
}

// withCells clips a column's long cells. A column without any is shared, not copied.
func withCells(column table.Column, clip func(string) string) table.Column {
	long := longRows(column)
	if long == nil {
		return column
	}
	texts := column.Texts()
	for _, row := range long {
		texts[row] = clip(texts[row])
	}
	return table.Text(column.Name, column.Title, column.Meaning, texts)
}
