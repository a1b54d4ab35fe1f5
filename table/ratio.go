package table

import (
	"math"
	"strconv"
	"strings"
)

// FormatRatio writes whole percents, but never rounds to none or to all.
func FormatRatio(ratio float64) string {
	switch {
	case math.IsNaN(ratio):
		return Undefined
	case ratio > 0 && ratio <= 0.005:
		return "<1%"
	case ratio >= 0.995 && ratio < 1:
		return ">99%"
	case ratio > -0.005 && ratio <= 1:
		return percents[int(math.Round(ratio*100))]
	}
	return strings.Replace(strconv.FormatFloat(math.Round(ratio*100), 'f', 0, 64), "-", "−", 1) + "%"
}

// percents spares writing the same few texts for every task.
var percents = func() (texts [101]string) {
	for i := range texts {
		texts[i] = strconv.Itoa(i) + "%"
	}
	return texts
}()
