package value

import (
	"regexp"
	"strconv"
	"strings"
)

// ID is the id that a cell holds, or "" for none. Ids are text, except that 12.0 is 12 and 1e+05 is 100000: a column of
// integers turns into floats on its way through pandas, R or Parquet.
func ID(cell string) string {
	cell = Trim(cell)
	switch cell {
	case `\N`, "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!": // a database's null, and a spreadsheet's errors
		return ""
	}
	if digits, ok := withoutExponent(cell); ok {
		return digits
	}
	if !strings.HasSuffix(cell, "0") {
		return cell
	}
	unsigned := strings.TrimPrefix(cell, "-")
	digits := digitRun(unsigned)
	if digits == 0 || (digits > 1 && unsigned[0] == '0') {
		return cell
	}
	fraction := unsigned[digits:]
	if fraction == ",0" || strings.TrimRight(fraction, "0") == "." {
		return cell[:len(cell)-len(fraction)]
	}
	return cell
}

var scientific = regexp.MustCompile(`^([1-9])(?:[.,](\d+))?e\+(\d\d)$`)

// withoutExponent spells out a whole number that has lost no digit to its exponent: it states them all or, as R writes
// round numbers, it is the shorter for the exponent. Excel's 1.23457E+14 is neither.
func withoutExponent(cell string) (digits string, ok bool) {
	if n := len(cell); n < len("1e+05") || cell[n-3] != '+' {
		return "", false
	}
	parts := scientific.FindStringSubmatch(cell)
	if parts == nil {
		return "", false
	}
	exponent, _ := leadingNumber(parts[3])
	length, significant := int(exponent)+1, parts[1]+strings.TrimRight(parts[2], "0")
	if len(significant) > length || length > exactDigits || (len(cell) > length && 1+len(parts[2]) < length) {
		return "", false
	}
	return significant + strings.Repeat("0", length-len(significant)), true
}

// Natural reads an id that is a non-negative integer in its one plain spelling: 7, but not 007 or +7.
func Natural(id string) (int64, bool) {
	number, digits := leadingNumber(id)
	return number, digits == len(id) && digits > 0 && digits <= maxDigits && (id[0] != '0' || digits == 1)
}

// Integer reads an id that is an int64 in its one plain spelling.
func Integer(id string) (int64, bool) {
	if number, ok := Natural(id); ok {
		return number, true
	}
	if unsigned := strings.TrimPrefix(id, "-"); digitRun(unsigned) != len(unsigned) {
		return 0, false
	}
	number, err := strconv.ParseInt(id, 10, 64)
	return number, err == nil && strconv.FormatInt(number, 10) == id
}

// NoID is the index of an empty id.
const NoID = -1

// smallIDs bounds the integers that are looked up in an array rather than a map.
const smallIDs = 1 << 23

// Dictionary numbers ids densely, in the order it meets them. The zero value is ready for use.
type Dictionary struct {
	ids     []string
	byText  map[string]int32
	byLarge map[int64]int32
	bySmall []int32 // index + 1
	latest  int32   // logs repeat the row before, which spares a hash
}

// IDs lists the ids by index.
func (d *Dictionary) IDs() []string { return d.ids }

// Index returns the index of the id in a cell, or NoID. It keeps no reference to the cell.
func (d *Dictionary) Index(cell string) int32 {
	if number, ok := Natural(cell); ok {
		return d.IndexInteger(number)
	}
	id := ID(cell)
	switch {
	case id == "":
		return NoID
	case id != cell:
		return d.Index(id)
	case len(d.ids) > 0 && d.ids[d.latest] == id:
		return d.latest
	}
	index, known := d.byText[id]
	if !known {
		if d.byText == nil {
			d.byText = map[string]int32{}
		}
		index = d.add(strings.Clone(id))
		d.byText[d.ids[index]] = index
	}
	d.latest = index
	return index
}

// IndexInteger is Index for a cell that is already a number.
func (d *Dictionary) IndexInteger(number int64) int32 {
	if uint64(number) < uint64(len(d.bySmall)) && d.bySmall[number] != 0 {
		return d.bySmall[number] - 1
	}
	return d.indexRareInteger(number)
}

func (d *Dictionary) indexRareInteger(number int64) int32 {
	switch {
	case number < 0 || number >= naturalLimit:
		return d.Index(strconv.FormatInt(number, 10))
	case number < smallIDs:
		d.bySmall = append(d.bySmall, make([]int32, max(0, int(number)+1-len(d.bySmall)))...)
		d.bySmall[number] = d.add(strconv.FormatInt(number, 10)) + 1
		return d.bySmall[number] - 1
	case d.byLarge == nil:
		d.byLarge = map[int64]int32{}
	}
	index, known := d.byLarge[number]
	if !known {
		index = d.add(strconv.FormatInt(number, 10))
		d.byLarge[number] = index
	}
	return index
}

func (d *Dictionary) add(id string) int32 {
	d.ids = append(d.ids, id)
	return int32(len(d.ids) - 1)
}
