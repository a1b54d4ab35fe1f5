package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Scale says what an axis measures, and so how it is spaced and labelled.
type Scale int

// The scales. Dates are days since 1970.
const (
	Number   Scale = iota
	Count          // whole numbers from zero
	Percent        // ratios from 0 to 1
	Duration       // seconds, spaced by their logarithm
	Dates
	Hidden // no labels
)

// Axis is one side of a chart. It spans the data and the values in Include.
type Axis struct {
	Title   string
	Scale   Scale
	Include []float64
	Ticks   []Tick   // in place of the scale's own
	Names   []string // of the places 0, 1, 2 and so on, where they are categories
}

// Tick is a labelled place on an axis.
type Tick = plot.Tick

// shows reports whether the axis has a place for the value: gonum/plot fails on NaN, and on zero under a logarithm.
func (a Axis) shows(value float64) bool {
	const year9999 = 2932896
	switch a.Scale {
	case Dates:
		return math.Abs(value) <= year9999
	case Duration:
		return value > 1e-100 && value < 1e100
	}
	return math.Abs(value) < 1e100
}

// extent is the range of the values that an axis shows.
type extent struct {
	axis      Axis
	low, high float64
}

func newExtent(axis Axis) extent { return extent{axis, math.Inf(1), math.Inf(-1)} }

func (e *extent) empty() bool { return e.low > e.high }

func (e *extent) add(values ...float64) {
	for _, value := range values {
		if e.axis.shows(value) {
			e.low, e.high = min(e.low, value), max(e.high, value)
		}
	}
}

// addPairs adds the points that both axes show.
func addPairs(x, y *extent, xs, ys []float64) {
	for i := range xs {
		if x.axis.shows(xs[i]) && y.axis.shows(ys[i]) {
			x.add(xs[i])
			y.add(ys[i])
		}
	}
}

// widen gives a narrow range some room, so that the axis has labels and does not magnify a trifle.
func (e *extent) widen() {
	const leastTimes, leastShare = 5, 0.1
	middle, room := (e.low+e.high)/2, max(1, math.Abs(e.low)/100)
	switch {
	case e.axis.Scale == Duration:
		middle = math.Sqrt(e.low * e.high)
		e.add(middle/math.Sqrt(leastTimes), middle*math.Sqrt(leastTimes))
	case e.axis.Scale == Percent:
		low := min(max(middle-leastShare/2, 0), 1-leastShare)
		e.add(low, low+leastShare)
	case e.high-e.low > 1e-9*room:
	case e.axis.Scale == Count:
		e.high += room
	case e.axis.Scale == Dates:
		e.add(middle-7, middle+7)
	default:
		e.low, e.high = e.low-room, e.high+room
	}
}

// fit sets up gonum's axis for the extent. A vertical axis is given the chart's height, and a horizontal one 0.
func (a Axis) fit(axis *plot.Axis, e extent, height vg.Length) {
	vertical, steps := height > 0, float64(mostTicks)
	if vertical {
		steps = min(max(float64(height)/40, 3), 8)
	}
	e.add(a.Include...)
	if a.Scale == Count {
		e.add(0)
	}
	e.widen()
	if vertical && a.Scale == Duration {
		e.add(e.low/1.2, e.high*1.2)
	}
	ticks := a.Ticks
	if ticks == nil {
		ticks = a.Scale.ticks(e.low, e.high, steps)
	}
	for _, tick := range ticks {
		e.add(tick.Value)
	}
	axis.Min, axis.Max = e.low, e.high
	if a.Scale == Duration {
		axis.Scale = plot.LogScale{}
	}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
	axis.Padding, axis.Tick.Length, axis.LineStyle = 0, 0, draw.LineStyle{}
	if vertical {
		axis.Padding = 5
		axis.Tick.Label = textStyle(plainText, draw.XRight, draw.YCenter)
		return
	}
	axis.Tick.Label = textStyle(plainText, draw.XCenter, draw.YTop)
	axis.Label.Text, axis.Label.TextStyle = a.Title, textStyle(axisTitle, draw.XCenter, draw.YBottom)
	if a.Scale != Hidden {
		axis.LineStyle = draw.LineStyle{Color: axisLine, Width: 1}
		axis.Tick.LineStyle, axis.Tick.Length = axis.LineStyle, 4
	}
}
