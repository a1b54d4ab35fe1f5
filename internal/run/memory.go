package run

import "runtime/debug"

// LeastMemory is the smallest bound that leaves room for the program itself.
const LeastMemory = 250_000_000

// limitMemory gives Go its share of the bound, and returns DuckDB's.
func limitMemory(bound int64) int64 {
	if bound == 0 {
		return 0
	}
	debug.SetMemoryLimit(bound * 6 / 10)
	return bound / 4
}
