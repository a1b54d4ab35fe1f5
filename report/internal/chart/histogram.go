package chart

import "math"

// Sample is values whose distribution is to be drawn.
type Sample struct {
	Name   string
	Ink    Ink
	Values []float64
}

// Histogram draws how the samples spread along x, side by side in bins that are even on its scale.
func Histogram(x Axis, countTitle string, samples ...Sample) Chart {
	chart := Chart{X: x, Y: Axis{Title: countTitle, Scale: Count}}
	var shown []Sample
	all := newExtent(x)
	for _, sample := range samples {
		own := newExtent(x)
		if own.add(sample.Values...); !own.empty() {
			shown = append(shown, sample)
			all.add(own.low, own.high)
		}
	}
	bins := newBins(all)
	for i, sample := range shown {
		bars := Boxes{Name: sample.Name, Ink: sample.Ink}
		width := 0.9 / float64(len(shown))
		for bin, count := range bins.count(sample.Values) {
			left := float64(bin) + 0.05 + float64(i)*width
			bars.Boxes = append(bars.Boxes, Box{Left: bins.value(left), Right: bins.value(left + width), Top: count})
		}
		chart.Layers = append(chart.Layers, bars)
	}
	chart.X.Include = []float64{bins.value(0), bins.value(float64(bins.n))}
	return chart
}

// bins are n steps from first, in values or in their logarithms.
type bins struct {
	axis        Axis
	first, step float64
	n           int
}

func newBins(e extent) bins {
	const most = 16
	if e.empty() || e.axis.Scale == Percent {
		return bins{e.axis, 0, 0.1, 10}
	}
	e.widen()
	if e.axis.Scale == Duration {
		return bins{e.axis, math.Log(e.low), math.Log(e.high/e.low) / most, most}
	}
	step := roundStep((e.high - e.low) / most)
	if e.axis.Scale == Count {
		step = max(step, 1)
	}
	first := math.Floor(e.low/step) * step
	return bins{e.axis, first, step, int((e.high-first)/step) + 1}
}

func (b bins) value(place float64) float64 {
	if b.axis.Scale == Duration {
		return math.Exp(b.first + place*b.step)
	}
	return b.first + place*b.step
}

func (b bins) count(values []float64) []float64 {
	counts := make([]float64, b.n)
	for _, value := range values {
		if !b.axis.shows(value) {
			continue
		}
		if b.axis.Scale == Duration {
			value = math.Log(value)
		}
		// The slack keeps 0.3, which is a little under three steps of 0.1, in the bin that starts there.
		counts[min(max(int((value-b.first)/b.step+1e-9), 0), b.n-1)]++
	}
	return counts
}
