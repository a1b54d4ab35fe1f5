package layout

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/pipeline/table"
)

// Header is a table's column names, as written and as compared.
type Header struct {
	Names []string
	keys  []string
}

// NewHeader prepares the names for comparing.
func NewHeader(names []string) Header { return Header{names, table.Map(names, Key)} }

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
	keys := table.Filter(h.keys, func(key string) bool { return key != "" })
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

var numberedName = regexp.MustCompile(`^(.*\S)\s*#([1-9]\d{0,3})$`)

// named lists the columns of a name: those spelled just so, or else the one that NAME#2 counts to, or else those
// spelled alike.
func (h Header) named(name string) []int {
	if exact := h.where(func(column int) bool { return h.Names[column] == name }); exact != nil {
		return exact
	}
	if parts := numberedName.FindStringSubmatch(name); parts != nil {
		twins := h.named(parts[1])
		if place, _ := strconv.Atoi(parts[2]); len(twins) > 0 && place <= len(twins) {
			return twins[place-1 : place]
		}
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

// Pick returns the names by which the settings select some columns: where a name is repeated, NAME#1 and NAME#2.
func (h Header) Pick(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = h.Names[column]
		if twins := h.named(names[i]); len(twins) > 1 {
			names[i] += "#" + strconv.Itoa(slices.Index(twins, column)+1)
		}
	}
	return names
}
