package grouping

import (
	"math/bits"
	"slices"

	"example.com/pipeline/internal/rowset"
)

// selector finds the middle of some values in linear time. The zero value is ready, and reuses its memory between calls.
type selector[Value uint32 | uint64] struct{ candidates []Value }

// middle returns the two middle values, which are the same one for an odd count. Each round splits the range of the candidates
// into up to 256 bins, and keeps those that hold the middle.
func (s *selector[Value]) middle(parts [][]Value) (low, high Value, found bool) {
	const fewCandidates = 8
	n, least, most := extent(parts)
	for lowRank, highRank := (n-1)/2, n/2; least < most; n, least, most = extent(parts) {
		shift := max(bits.Len64(uint64(most-least))-min(bits.Len(uint(n)), 8), 0) & 63
		var sizes [256]int32
		for _, part := range parts {
			for _, value := range part {
				sizes[uint8((value-least)>>shift)]++
			}
		}
		lowBin, below := binOfRank(&sizes, 0, 0, lowRank)
		highBin, belowHigh := binOfRank(&sizes, lowBin, below, highRank)
		if shift == 0 {
			return least + Value(lowBin), least + Value(highBin), true
		}
		s.keep(parts, belowHigh+int(sizes[highBin])-below, least, shift, Value(lowBin), Value(highBin))
		parts, lowRank, highRank = [][]Value{s.candidates}, lowRank-below, highRank-below
		if lowBin != highBin || len(s.candidates) <= fewCandidates {
			slices.Sort(s.candidates)
			return s.candidates[lowRank], s.candidates[highRank], true
		}
	}
	return most, most, n > 0
}

func extent[Value uint32 | uint64](parts [][]Value) (n int, least, most Value) {
	least = ^Value(0)
	for _, part := range parts {
		n += len(part)
		for _, value := range part {
			least, most = min(least, value), max(most, value)
		}
	}
	return n, least, most
}

// binOfRank goes on from a bin that has so many values below it.
func binOfRank(sizes *[256]int32, bin uint8, below, rank int) (uint8, int) {
	for below+int(sizes[bin]) <= rank {
		below += int(sizes[bin])
		bin++
	}
	return bin, below
}

// keep gathers the n values in some bins. It writes every value and moves on after those, since a branch on that can't be
// predicted. It may read the candidates that it overwrites, since it never writes ahead of what it has read.
func (s *selector[Value]) keep(parts [][]Value, n int, least Value, shift int, lowBin, highBin Value) {
	kept, next := slices.Grow(s.candidates[:0], n+1)[:n+1], int32(0)
	for _, part := range parts {
		for _, value := range part {
			kept[next] = value
			next += rowset.OneIf((value-least)>>(shift&63)-lowBin <= highBin-lowBin)
		}
	}
	s.candidates = kept[:n]
}
