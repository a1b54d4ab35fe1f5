package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/pipeline/table"
)

// mostTicks is as many labels as fit side by side on a phone.
const mostTicks = 6

// ticks labels a range, in at most about so many steps.
func (s Scale) ticks(low, high, steps float64) []Tick {
	switch s {
	case Hidden:
		return nil
	case Duration:
		return durationTicks(low, high)
	case Dates:
		return dateTicks(low, high)
	}
	step := roundStep((high - low) / steps)
	if s == Count {
		step = max(step, 1)
	}
	// A round number a little beyond the data frames it; one far beyond would waste the room.
	const reach = 0.4
	first, last := math.Ceil(low/step-reach), math.Floor(high/step+reach)
	var ticks []Tick
	for i := first; i <= last; i++ {
		ticks = append(ticks, Tick{Value: i * step, Label: s.label(i*step, step)})
	}
	return ticks
}

// roundStep is the least of 1, 2, 5, 10 and so on that is no less than step.
func roundStep(step float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(step))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= step*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

func (s Scale) label(value, step float64) string {
	suffix := ""
	switch {
	case s == Percent:
		value, suffix = value*100, "%"
	case value == 0:
	case step >= 1e6 && step < 1e10:
		value, suffix = value/1e6, "M"
	case step >= 1e3 && step < 1e10:
		value, suffix = value/1e3, "k"
	}
	if value == 0 {
		return "0" + suffix // and never "-0"
	}
	return strings.Replace(strconv.FormatFloat(value, 'g', 10, 64), "-", "−", 1) + suffix
}

// durationLadders are the durations to label, from fine to coarse.
var durationLadders = [][]float64{
	{0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 18000, 36000, 86400},
	{0.1, 0.3, 1, 3, 10, 30, 60, 180, 600, 1800, 3600, 10800, 36000, 86400},
	{0.01, 0.1, 1, 10, 60, 600, 3600, 86400, 864000},
	{0.01, 1, 60, 3600, 86400, 8640000},
}

func durationTicks(low, high float64) []Tick {
	// A round duration a little above the data frames it.
	const reach = 1.2
	var ticks []Tick
	for _, ladder := range durationLadders {
		ticks = ticks[:0]
		for _, seconds := range ladder {
			if seconds >= low && seconds <= high*reach {
				ticks = append(ticks, durationTick(seconds))
			}
		}
		// Neighbours on a ladder are at least twice apart, and a label needs about an eighth of the axis.
		if len(ticks) <= mostTicks && !crowded(ticks, math.Log(high/low)/8) {
			break
		}
	}
	if len(ticks) < 2 {
		return slices.CompactFunc([]Tick{durationTick(low), durationTick(high)}, func(a, b Tick) bool { return a.Label == b.Label })
	}
	return ticks
}

func crowded(ticks []Tick, logGap float64) bool {
	for i := 1; i < len(ticks); i++ {
		if math.Log(ticks[i].Value/ticks[i-1].Value) < logGap {
			return true
		}
	}
	return false
}

func durationTick(seconds float64) Tick {
	return Tick{Value: seconds, Label: table.FormatDuration(seconds)}
}

const secondsPerDay = 24 * 60 * 60

// dateTicks labels days, Mondays, months or years, whichever is the finest that fits.
func dateTicks(low, high float64) []Tick {
	const firstMonday, mostDates = 4, mostTicks - 1
	var ticks []Tick
	for _, days := range []float64{1, 2, 7, 14} {
		if high-low < days*mostDates {
			for day := firstMonday + math.Ceil((low-firstMonday)/days)*days; day <= high; day += days {
				ticks = append(ticks, Tick{Value: day, Label: dateOf(day).Format("2 Jan")})
			}
			return ticks
		}
	}
	months := 12 * int(roundStep(max(1, (high-low)/365/mostDates)))
	for _, step := range []int{6, 3, 2, 1} {
		if high-low < 30.5*float64(step*mostDates) {
			months = step
		}
	}
	for date := time.Date(dateOf(low).Year(), 1, 1, 0, 0, 0, 0, time.UTC); !date.After(dateOf(high)); date = date.AddDate(0, months, 0) {
		layout := "Jan"
		if date.Month() == time.January {
			layout = "2006"
		}
		if day := float64(date.Unix() / secondsPerDay); day >= low {
			ticks = append(ticks, Tick{Value: day, Label: date.Format(layout)})
		}
	}
	return ticks
}

func dateOf(day float64) time.Time { return time.Unix(int64(day*secondsPerDay), 0).UTC() }
