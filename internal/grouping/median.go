package grouping

import (
	"math"
	"strconv"
)

// Medians finds medians without reordering the values. The zero value is ready, and reuses its memory between calls.
type Medians struct{ selector[uint32] }

// TimeValue turns a time of zero or more seconds into a value that sorts as the time does.
func TimeValue(seconds float32) uint32 {
	const signOfNegativeZero = 1 << 31
	return math.Float32bits(seconds) &^ signOfNegativeZero
}

// Time returns the median of values made by TimeValue, or NaN of none. It is the decimal that was exported (164.497,
// not 164.49699401855469), or the mean of the middle two.
func (m *Medians) Time(parts ...[]uint32) float64 {
	low, high, found := m.middle(parts)
	if !found {
		return math.NaN()
	}
	if low == high {
		return decimal(low)
	}
	return Tidy((decimal(low) + decimal(high)) / 2)
}

// Count returns the median of whole numbers, or NaN of none.
func (m *Medians) Count(parts ...[]uint32) float64 {
	low, high, found := m.middle(parts)
	if !found {
		return math.NaN()
	}
	return (float64(low) + float64(high)) / 2
}

// Median is the middle of some figures, or the mean of the middle two. NaN counts as the lowest, and none give NaN.
func Median(figures []float64) float64 {
	// Setting the sign of a positive number, and flipping every bit of a negative one, makes their bits sort as they do.
	const sign = 1 << 63
	keys := make([]uint64, len(figures))
	for i, figure := range figures {
		if bits := math.Float64bits(figure); !math.IsNaN(figure) {
			keys[i] = bits ^ (uint64(int64(bits)>>63) | sign)
		}
	}
	figureOf := func(key uint64) float64 { return math.Float64frombits(key ^ (uint64(int64(^key)>>63) | sign)) }
	low, high, _ := (&selector[uint64]{candidates: keys}).middle([][]uint64{keys})
	return (figureOf(low) + figureOf(high)) / 2
}

// MedianOrZero is Median, and 0 of no figures.
func MedianOrZero(figures []float64) float64 {
	if len(figures) == 0 {
		return 0
	}
	return Median(figures)
}

// Tidy drops the last digits, where arithmetic on short decimals leaves its rounding: 0.15000000000000002 is 0.15.
func Tidy(value float64) float64 { return reread(value, 12, 64) }

func decimal(value uint32) float64 { return reread(float64(math.Float32frombits(value)), -1, 32) }

func reread(value float64, digits, size int) float64 {
	if halves := 2 * value; halves == math.Trunc(halves) && math.Abs(value) < 1e6 { // short already, as most times are
		return value
	}
	var buffer [32]byte
	// What AppendFloat wrote always parses.
	parsed, _ := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], value, 'g', digits, size)), 64)
	return parsed
}
