package value

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Numbers reads numbers with a decimal point or comma, and with or without marks between the thousands.
type Numbers struct {
	// Comma is whether 1,234 has a decimal comma and 1.234 is over a thousand. Other shapes speak for themselves.
	Comma bool
	Seen  NumberEvidence
}

// NumberEvidence counts the shapes that a column's numbers had.
type NumberEvidence struct {
	Whole                    int // 12
	Point, Comma             int // 12.5 and 12,5, which show the decimal mark
	UnsurePoint, UnsureComma int // 1.234 and 1,234
}

// exactDigits is how many digits a float64 always holds.
const exactDigits = 15

// Parse reads a trimmed cell. Only finite numbers count.
func (n *Numbers) Parse(cell string) (float64, bool) {
	whole, digits := leadingNumber(cell)
	if digits == 0 || len(cell) > exactDigits {
		return n.parseRare(cell)
	}
	if digits == len(cell) {
		n.Seen.Whole++
		return float64(whole), true
	}
	mark := cell[digits]
	fraction, places := leadingNumber(cell[digits+1:])
	if (mark != '.' && mark != ',') || digits+1+places != len(cell) {
		return n.parseRare(cell)
	}
	scale := math.Pow10(places)
	unmarked := float64(whole)*scale + float64(fraction)
	unsure := places == 3 && digits <= 3 && cell[0] != '0'
	n.Seen.count(mark, unsure)
	if unsure && n.Comma != (mark == ',') {
		return unmarked, true
	}
	return unmarked / scale, true
}

func (e *NumberEvidence) count(mark byte, unsure bool) {
	switch {
	case unsure && mark == ',':
		e.UnsureComma++
	case unsure:
		e.UnsurePoint++
	case mark == ',':
		e.Comma++
	default:
		e.Point++
	}
}

var (
	groupedWithPoint = regexp.MustCompile(`^[-+]?\d{1,3}([,'’ \x{a0}\x{202f}]\d{3})+(\.\d*)?$`)
	groupedWithComma = regexp.MustCompile(`^[-+]?\d{1,3}([.'’ \x{a0}\x{202f}]\d{3})+(,\d*)?$`)
)

// parseRare reads signs, exponents, long fractions and grouped thousands.
func (n *Numbers) parseRare(cell string) (float64, bool) {
	if usual := narrow(cell); usual != cell {
		return n.Parse(usual)
	}
	if cell == "" || strings.ContainsAny(cell, "xX_nN") { // ParseFloat takes 0x1p2, 1_000, nan and inf
		return 0, false
	}
	mark := byte('.')
	if strings.Contains(cell, ",") {
		mark = ','
	}
	number, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err == nil {
		if isDigit(cell[0]) && strings.IndexByte(cell, mark) >= 0 {
			n.Seen.count(mark, false)
		}
		return number, true
	}
	switch {
	case groupedWithPoint.MatchString(cell):
		mark = '.'
	case groupedWithComma.MatchString(cell):
		mark = ','
	default:
		return 0, false
	}
	if strings.ContainsAny(cell, ".,") {
		n.Seen.count(mark, false)
	}
	number, err = strconv.ParseFloat(withoutGroupMarks(cell, mark), 64)
	return number, err == nil
}

func withoutGroupMarks(cell string, decimalMark byte) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == rune(decimalMark):
			return '.'
		case r == '-' || ('0' <= r && r <= '9'):
			return r
		}
		return -1
	}, cell)
}
