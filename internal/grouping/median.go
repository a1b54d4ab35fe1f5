package grouping

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
)

// Medians finds medians without reordering the values. The zero value is ready, and reuses its memory between calls.
type Medians struct{ candidates []uint32 }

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

// Median is the middle of some figures, or the mean of the middle two. It sorts a copy, so it is not for the attempts.
func Median(figures []float64) float64 {
	sorted := slices.Clone(figures)
	slices.Sort(sorted)
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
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
	var buffer [32]byte
	// What AppendFloat wrote always parses.
	parsed, _ := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], value, 'g', digits, size)), 64)
	return parsed
}

// middle returns the two middle values, which are the same one for an odd count. Each round splits the range of the
// candidates into 256 bins and keeps the one that holds the middle, so there are at most four rounds.
func (m *Medians) middle(parts [][]uint32) (low, high uint32, found bool) {
	n, least, most := extent(parts)
	lowRank, highRank := (n-1)/2, n/2
	for least < most {
		shift := max(bits.Len32(most-least)-8, 0)
		var sizes [256]int32
		for _, part := range parts {
			for _, value := range part {
				sizes[uint8((value-least)>>shift)]++
			}
		}
		lowBin, below := binOfRank(&sizes, lowRank)
		highBin, _ := binOfRank(&sizes, highRank)
		if shift == 0 {
			return least + lowBin, least + highBin, true
		}
		parts = [][]uint32{m.keep(parts, least, shift, lowBin, highBin)}
		lowRank, highRank = lowRank-below, highRank-below
		if lowBin != highBin { // the middle lies between two bins
			slices.Sort(m.candidates)
			return m.candidates[lowRank], m.candidates[highRank], true
		}
		_, least, most = extent(parts)
	}
	return least, least, n > 0
}

func extent(parts [][]uint32) (n int, least, most uint32) {
	least = math.MaxUint32
	for _, part := range parts {
		n += len(part)
		for _, value := range part {
			least, most = min(least, value), max(most, value)
		}
	}
	return n, least, most
}

func binOfRank(sizes *[256]int32, rank int) (bin uint32, below int) {
	for below+int(sizes[bin]) <= rank {
		below += int(sizes[bin])
		bin++
	}
	return bin, below
}

// keep may read the candidates that it overwrites, since it never writes ahead of what it has read.
func (m *Medians) keep(parts [][]uint32, least uint32, shift int, lowBin, highBin uint32) []uint32 {
	kept := m.candidates[:0]
	for _, part := range parts {
		for _, value := range part {
			if (value-least)>>shift-lowBin <= highBin-lowBin {
				kept = append(kept, value)
			}
		}
	}
	m.candidates = kept
	return kept
}
