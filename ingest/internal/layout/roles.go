// Package layout decides from a table's header what it is and which column fills which role.
package layout

import (
	"slices"
	"strings"
	"unicode"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// Role is what a column of attempts means.
type Role string

// The roles beside those of history.Attributes.
const (
	ID      Role = "id"
	Student Role = "student"
	Task    Role = "task"
	Solved  Role = "solved"
	Start   Role = "start"
	End     Role = "end"
	Time    Role = "time"
)

// SpareStart stands in for a missing start. Only presets have it.
const SpareStart Role = "spare start"

// Roles lists the roles that the settings can give, and Required those that every file of attempts has.
var (
	Roles    = append([]Role{ID, Student, Task, Solved, Start, End, Time}, Attributes...)
	Required = []Role{Student, Task, Solved}
)

// Attributes lists the roles of history.Attributes, in their order.
var Attributes = table.Map(history.Attributes, func(d history.Declaration) Role { return Role(d.Role) })

// Given is the user's word on the columns: a name, several joined by "+", or "" for a role to leave unfilled.
type Given map[Role]string

// Header is a table's column names, as written and as compared.
type Header struct {
	Names []string
	keys  []string
}

// NewHeader prepares the names for comparing.
func NewHeader(names []string) Header {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = Key(name)
	}
	return Header{names, keys}
}

// Key is a name without its case, spacing and punctuation.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Signature is the same for headers that differ only in spelling or order.
func (h Header) Signature() string {
	keys := slices.DeleteFunc(slices.Clone(h.keys), func(key string) bool { return key == "" })
	slices.Sort(keys)
	return strings.Join(keys, ",")
}

// Resembles reports whether the header could be the other with up to half of its columns renamed.
func (h Header) Resembles(other Header) bool {
	theirs := map[string]bool{}
	for _, key := range other.keys {
		theirs[key] = key != ""
	}
	shared := len(h.where(func(column int) bool { return theirs[h.keys[column]] }))
	return shared >= 3 && len(h.keys) >= len(other.keys) && 2*shared >= len(h.keys)
}

// First is the column with the earliest of the keys, which are separated by spaces, or -1.
func (h Header) First(keys string) int {
	for key := range strings.FieldsSeq(keys) {
		if column := slices.Index(h.keys, key); column >= 0 {
			return column
		}
	}
	return -1
}

// named lists the columns of a name: those spelled just so, or else those spelled alike.
func (h Header) named(name string) []int {
	if exact := h.where(func(column int) bool { return h.Names[column] == name }); exact != nil {
		return exact
	}
	key := Key(name)
	return h.where(func(column int) bool { return key != "" && h.keys[column] == key })
}

func (h Header) where(matches func(column int) bool) []int {
	var columns []int
	for column := range h.Names {
		if matches(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// Find returns the column of a name, or the columns of several names joined by "+". It is nil unless all are there.
// Where the header repeats one of the names, twins holds those columns.
func (h Header) Find(names string) (columns, twins []int) {
	parts := []string{names}
	if !slices.Contains(h.Names, names) {
		parts = strings.Split(names, "+")
	}
	for _, part := range parts {
		found := h.named(strings.TrimSpace(part))
		if found == nil {
			return nil, nil
		}
		if len(found) > 1 {
			twins = found
		}
		columns = append(columns, found[0])
	}
	return columns, twins
}

// Pick returns the names of some columns.
func (h Header) Pick(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = h.Names[column]
	}
	return names
}
