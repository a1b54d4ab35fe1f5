package value

import "encoding/binary"

// Naturals reads a column in which every cell is a Natural, as ids and whole seconds mostly are, and reports false for any
// other. The cells lie end to end in text, between offsets that count from the first.
func Naturals(numbers []int64, text []byte, offsets []int32) (ok bool) {
	from := 0
	for row := range numbers {
		to := int(offsets[row+1] - offsets[0])
		if length := to - from; length >= 1 && length <= 8 && from+8 <= len(text) {
			numbers[row], ok = shortNatural(binary.LittleEndian.Uint64(text[from:]), length)
		} else {
			numbers[row], ok = Natural(string(text[from:to]))
		}
		if from = to; !ok {
			return false
		}
	}
	return true
}

// shortNatural reads the first bytes of a word all at once, since a loop's end at an uneven length can't be predicted.
func shortNatural(word uint64, length int) (int64, bool) {
	const eachByte = 0x0101010101010101
	digits := (word ^ '0'*eachByte) << ((64 - 8*length) & 63)
	ok := (digits|(digits+6*eachByte))&(0xf0*eachByte) == 0 && (byte(word) != '0' || length == 1)
	pairs := (digits*10 + digits>>8) & 0x00ff00ff00ff00ff
	fours := (pairs*100 + pairs>>16) & 0x0000ffff0000ffff
	return int64(uint32(fours*10_000 + fours>>32)), ok
}
