// Package value holds the rules that turn a cell into an id, an outcome, a number or an instant. They are the same for
// CSV, Excel and Parquet, and allocate nothing for ordinary cells.
package value

import (
	"cmp"
	"strings"

	"golang.org/x/text/width"
)

// Trim removes the white space around a cell.
func Trim(cell string) string {
	if n := len(cell); n > 0 && isVisibleASCII(cell[0]) && isVisibleASCII(cell[n-1]) {
		return cell
	}
	return strings.TrimSpace(cell)
}

// narrow gives a cell that was typed with full-width digits or marks, as East Asian keyboards do, the usual ones.
func narrow(cell string) string {
	const fullWidthPrefix = "\xef\xbc" // of U+FF00 to U+FF3F, in UTF-8
	if !strings.Contains(cell, fullWidthPrefix) {
		return cell
	}
	return width.Fold.String(cell)
}

// IsMissing reports whether a trimmed cell is one of the usual ways to write "no value".
func IsMissing(cell string) bool {
	if len(cell) > 4 {
		return false
	}
	switch strings.ToLower(cell) {
	case "", ".", "-", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", `\n`:
		return true
	}
	return false
}

// CompareNatural orders texts with their runs of digits taken as numbers, so that week-9 comes before week-10.
func CompareNatural(a, b string) int {
	if m, isNatural := Natural(a); isNatural {
		if n, isNatural := Natural(b); isNatural {
			return cmp.Compare(m, n)
		}
	}
	x, y := a, b
	for x != "" && y != "" {
		n, m := digitRun(x), digitRun(y)
		if n == 0 || m == 0 {
			if x[0] != y[0] {
				return cmp.Compare(x[0], y[0])
			}
			x, y = x[1:], y[1:]
			continue
		}
		p, q := strings.TrimLeft(x[:n], "0"), strings.TrimLeft(y[:m], "0")
		if order := cmp.Or(cmp.Compare(len(p), len(q)), strings.Compare(p, q)); order != 0 {
			return order
		}
		x, y = x[n:], y[m:]
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
}

func isVisibleASCII(c byte) bool { return c > ' ' && c < 0x7f }
func isDigit(c byte) bool        { return c-'0' < 10 }
func isLetter(c byte) bool       { return (c|0x20)-'a' < 26 }

func digitRun(text string) int {
	_, digits := leadingNumber(text)
	return digits
}

// maxDigits is how many digits always fit an int64, and naturalLimit the least number that has more.
const maxDigits, naturalLimit = 18, 1e18

// leadingNumber reads the digits that text begins with. The number is meaningless beyond maxDigits.
func leadingNumber(text string) (number int64, digits int) {
	for digits < len(text) && isDigit(text[digits]) {
		number = number*10 + int64(text[digits]-'0')
		digits++
	}
	return number, digits
}
