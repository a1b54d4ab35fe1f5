// Package logarithm takes the logarithms of times and counts, of which a report needs several for each attempt.
package logarithm

import "math"

// The leading bits of a mantissa choose an entry of the table, and a series covers the rest.
const (
	mantissaBits, exponentBias = 52, 1023
	restBits                   = mantissaBits - 8
)

var table = func() (entries [1 << (mantissaBits - restBits)]struct{ log, perUnit float64 }) {
	for i := range entries {
		mantissa := 1 + float64(i)/float64(len(entries))
		entries[i].log, entries[i].perUnit = math.Log(mantissa), 1/(mantissa*(1<<mantissaBits))
	}
	return entries
}()

// Of is the natural logarithm of a positive, finite number, to 12 decimals. Unlike math.Log it is inlined and has no branch.
func Of(x float64) float64 {
	bits := int64(math.Float64bits(x))
	entry := &table[uint8(bits>>restBits)]
	r := float64(bits&(1<<restBits-1)) * entry.perUnit
	return float64(bits>>mantissaBits-exponentBias)*math.Ln2 + entry.log + r + r*r*(r*(1.0/3-r*0.25)-0.5)
}
