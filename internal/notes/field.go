package notes

import (
	"slices"
	"strings"
	"unicode"

	"example.com/pipeline/table/schema"
)

// The fields of a note, by their columns' names.
var owner, text, fixedOn = schema.Owner.Name(), schema.Note.Name(), schema.FixedOn.Name()

// separators stand between what two people typed into one field. A date has none, and the one that is read later counts.
var separators = map[string]string{owner: ", ", text: "\n", fixedOn: ""}

// field is a finding's owner, note or day.
type field struct {
	Value string `json:"value"`
	// History is all that the field has ever held or been given, the oldest first.
	History []string `json:"history"`
}

// edit takes in that somebody saw one text in a cell and left another. If the field has moved on since, then what they never
// saw stays, and a text that is known already comes from an old copy of a workbook.
func (f *field) edit(saw, left, separator string) {
	around := func(text string) string { return separator + text + separator }
	switch {
	case alike(saw, f.Value):
		f.Value = left
	case f.knows(left):
	case saw != "" && separator != "" && strings.Contains(around(f.Value), around(saw)):
		before, after, _ := strings.Cut(around(f.Value), around(saw))
		f.Value = join(separator, strings.TrimPrefix(before, separator), left, strings.TrimSuffix(after, separator))
	default:
		f.Value = join(separator, f.Value, left)
	}
	f.remember(left)
	f.remember(f.Value)
}

// adopt takes in a text that a workbook was published with. It is news only if the workbook is from another output folder,
// or the ledger was lost.
func (f *field) adopt(published, separator string) {
	if published != "" && !f.knows(published) {
		f.edit("", published, separator)
	}
}

func (f *field) knows(text string) bool {
	return slices.ContainsFunc(f.History, func(known string) bool { return alike(known, text) })
}

func (f *field) remember(text string) {
	if text != "" && !slices.Contains(f.History, text) {
		f.History = append(f.History, text)
	}
}

// join puts together the distinct texts that are not empty. Without a separator it takes the last.
func join(separator string, texts ...string) string {
	var distinct []string
	for _, text := range texts {
		if text != "" && !slices.Contains(distinct, text) {
			distinct = append(distinct, text)
		}
	}
	if separator == "" && len(distinct) > 0 {
		return distinct[len(distinct)-1]
	}
	return strings.Join(distinct, separator)
}

// alike allows for what saving a workbook may do to a text: change its spaces and control characters, or cut it to fit a cell.
func alike(a, b string) bool {
	const compared = 16_000 // bytes, and less than half of a cell
	visible := func(text string) string {
		text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), "")
		return text[:min(len(text), compared)]
	}
	return a == b || visible(a) == visible(b)
}
