// Package refusal holds the error for input that cannot be read right.
package refusal

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/pipeline/table"
)

// Refusal says where the input is wrong, why, and what mends it.
type Refusal struct {
	File   string // "" where no one file is at fault
	Line   int    // 0 where no one line is
	Cause  string
	Remedy string
	// Entry is settings to paste, or "".
	Entry string
}

// Error gives the place and the cause on one line, the remedy on a second, and then any entry.
func (r *Refusal) Error() string {
	text := r.Cause
	switch {
	case r.Line > 0:
		text = fmt.Sprintf("%s, line %d: %s", Printable(r.File), r.Line, text)
	case r.File != "":
		text = Printable(r.File) + ": " + text
	}
	if r.Remedy != "" {
		text += "\n" + r.Remedy
	}
	if r.Entry != "" {
		text += "\n\n" + r.Entry
	}
	return text
}

// Is reports whether err is a refusal, rather than a failure of the machine.
func Is(err error) bool {
	_, refused := errors.AsType[*Refusal](err)
	return refused
}

// Printable escapes a name that would break a line of a message or drive the terminal.
func Printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// Quote shows a cell in a message, cut short if it is long.
func Quote(cell string) string { return fmt.Sprintf("%.60q", cell) }

// List shows the first names of a header in a message.
func List(names []string) string {
	const shown = 40
	quoted := table.Map(names[:min(len(names), shown)], Quote)
	if len(names) > shown {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-shown))
	}
	return strings.Join(quoted, ", ")
}
