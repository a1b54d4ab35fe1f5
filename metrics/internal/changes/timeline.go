package changes

import (
	"math"
	"sort"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/metrics/internal/contrast"
)

// span is the days from one up to, but without, another.
type span struct{ from, to arrow.Date32 }

const (
	dawn  arrow.Date32 = math.MinInt32 / 2
	never arrow.Date32 = math.MaxInt32 / 2
)

// around is the days that are compared.
type around struct{ before, after span }

func (s span) splitAt(day arrow.Date32) around { return around{span{s.from, day}, span{day, s.to}} }

func (s span) contains(day arrow.Date32) bool { return s.from <= day && day < s.to }

// timeline is a task's running sums, kept at some of its days, so that those of any span are a subtraction.
type timeline struct {
	total contrast.Sums
	// A cut is due once a day reaches due.
	due arrow.Date32
	// cutAt is the count at the last cut, which would be a cache miss to look up for each task and day.
	cutAt float64
	cuts  []cut
}

// cut is a day with observations, and the sums of all before it.
type cut struct {
	day    arrow.Date32
	before contrast.Sums
}

// cut begins a new piece with a day. The next is due by the first of some days that must be exact.
func (t *timeline) cut(day arrow.Date32, exact []arrow.Date32) {
	t.cuts, t.cutAt, t.due = append(t.cuts, cut{day, t.total}), t.total.Count, never
	for _, next := range exact {
		if next > day {
			t.due = min(t.due, next)
		}
	}
}

// cutFrom is the index of the first cut on or after a day.
func (t *timeline) cutFrom(day arrow.Date32) int {
	switch day {
	case dawn:
		return 0
	case never:
		return len(t.cuts)
	}
	return sort.Search(len(t.cuts), func(i int) bool { return t.cuts[i].day >= day })
}

func (t *timeline) beforeCut(i int) *contrast.Sums {
	if i == len(t.cuts) {
		return &t.total
	}
	return &t.cuts[i].before
}

func (t *timeline) within(days span) contrast.Sums {
	return t.beforeCut(t.cutFrom(max(days.from, days.to))).Minus(*t.beforeCut(t.cutFrom(days.from)))
}

func (t *timeline) sides(days around) Sides {
	return Sides{t.within(days.before), t.within(days.after)}
}

// piece is the sums from one cut to the next.
func (t *timeline) piece(i int) contrast.Sums { return t.beforeCut(i + 1).Minus(t.cuts[i].before) }

func (t *timeline) scatter(days span) (pieces contrast.Clusters) {
	for i, end := t.cutFrom(days.from), t.cutFrom(days.to); i < end; i++ {
		from, to := t.beforeCut(i), t.beforeCut(i+1)
		pieces.Add(to.Weight-from.Weight, to.Residual-from.Residual)
	}
	return pieces
}

// severalDays is the concentration of two even days.
const severalDays = 0.5
