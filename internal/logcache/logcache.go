// Package logcache remembers math.Log of small whole numbers. Most systems export whole seconds, and taking their logarithms
// afresh is a tenth of the work of metrics.Tables.
package logcache

import "math"

var known = func() (logs [4096]float64) {
	for whole := range logs {
		logs[whole] = math.Log(float64(whole))
	}
	return logs
}()

// Log is exactly math.Log.
func Log(x float64) float64 {
	if whole := int(x); float64(whole) == x {
		return OfCount(whole)
	}
	return math.Log(x)
}

// OfCount is Log for what is known to be whole.
func OfCount(count int) float64 {
	if uint(count) < uint(len(known)) {
		return known[count]
	}
	return math.Log(float64(count))
}
