package xlsx

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// XML has no form for control characters. Excel's is _xHHHH_, so text that looks like it must be escaped as well.
var (
	leadingEscape = regexp.MustCompile(`^_x[[:xdigit:]]{4}_`)
	escapes       = regexp.MustCompile(`(_x[[:xdigit:]]{4}_)+`)
)

// NeedsEscape reports whether the character r, with which text begins, must be written as _xHHHH_.
func NeedsEscape(r rune, text string) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF || r == '_' && leadingEscape.MatchString(text)
}

// AppendEscape adds a character as _xHHHH_.
func AppendEscape(line []byte, r rune) []byte { return fmt.Appendf(line, "_x%04X_", r) }

// Escape is for text that goes through excelize, which writes it as it is given.
func Escape(text string) string {
	var escaped []byte
	for i, r := range text {
		if NeedsEscape(r, text[i:]) {
			escaped = AppendEscape(escaped, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return string(escaped)
}

// Unescape undoes the escapes, each of which is a unit of UTF-16.
func Unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_xHHHH_"):] {
			unit, _ := strconv.ParseUint(run[len("_x"):len("_xHHHH")], 16, 16) // the pattern has seen to it
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
