package metrics

import (
	"context"
	"math"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// times is the medians of each task's times and efforts, NaN where there are none, and the histogram of all times.
type times struct {
	// median is over a task's solved attempts.
	median []float64

	source            *source
	all, recent       []float64
	notIdle           []float64
	edits, executions []float64
	overall           float64
	histogram         timeHistogram
}

// A task's times lie side by side in these parts, so that each of its medians is over one stretch.
const (
	unsolvedPart = iota
	solvedPart
	recentlySolvedPart
	timeParts
)

func (s *source) measureTimes(ctx context.Context) (*times, error) {
	t := &times{source: s}
	t.measure(s.timesByTask())
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	t.edits, t.executions = s.medianCounts(s.attempts.Attributes[history.Edits]), s.medianCounts(s.attempts.Attributes[history.Executions])
	return t, ctx.Err()
}

func (s *source) timesByTask() grouping.Groups {
	a := &s.attempts
	return grouping.New(len(s.tasks)*timeParts, len(a.Time), func(i int) (int, uint32) {
		seconds, known := s.time(i)
		if !known {
			return grouping.Skip, 0
		}
		partIfSolved := solvedPart
		if s.isRecent(i) {
			partIfSolved = recentlySolvedPart
		}
		part := int(a.Solved[i]) * partIfSolved // or unsolvedPart, without a branch that outcomes would defeat
		return int(a.Task[i])*timeParts + part, grouping.TimeValue(seconds)
	})
}

func (t *times) measure(byTask grouping.Groups) {
	var medians grouping.Medians
	from := func(part int) [][]uint32 {
		return each(len(t.source.tasks), func(task int) []uint32 { return byTask.Span(task*timeParts+part, (task+1)*timeParts) })
	}
	median := func(values []uint32) float64 { return medians.Time(values) }
	solved := from(solvedPart)
	t.median, t.overall = table.Map(solved, median), medians.Time(solved...)
	t.all, t.recent = table.Map(from(unsolvedPart), median), table.Map(from(recentlySolvedPart), median)
	for group := range byTask.Len() {
		solved := uint8(min(group%timeParts, solvedPart))
		for _, value := range byTask.Of(group) {
			t.histogram.add(math.Float32frombits(value), solved)
		}
	}
	// This comes last, since it overwrites the times.
	longest := grouping.TimeValue(float32(t.source.settings.TimeCapSeconds))
	t.notIdle = each(len(solved), func(task int) float64 {
		kept := slices.DeleteFunc(solved[task], func(value uint32) bool { return value > longest })
		if len(kept) == len(solved[task]) {
			return t.median[task]
		}
		return median(kept)
	})
}

func (s *source) medianCounts(counts []int32) []float64 {
	byTask := grouping.New(len(s.tasks), len(counts), func(i int) (int, uint32) {
		if counts[i] == history.None {
			return grouping.Skip, 0
		}
		return int(s.attempts.Task[i]), uint32(counts[i])
	})
	var medians grouping.Medians
	return each(len(s.tasks), func(task int) float64 { return medians.Count(byTask.Of(task)) })
}

func (t *times) table() *table.Table {
	return t.source.explain(schema.TimesTable.New(timeBinColumns(t.histogram.bins())...), noTimes)
}

// timeHistogram has two bins for each doubling, over all that a float32 can hold.
type timeHistogram [2 * (doublingsBelowOne + doublingsAboveOne)]tally.Outcomes

const doublingsBelowOne, doublingsAboveOne = 149, 128

const oneSecondBin = 2 * doublingsBelowOne

func (h *timeHistogram) add(seconds float32, solved uint8) {
	if seconds > 0 {
		// The binary exponent of the square is twice the logarithm, rounded down.
		const mantissaBits, exponentBias = 52, 1023
		exponent := int(math.Float64bits(float64(seconds)*float64(seconds))>>mantissaBits) - exponentBias
		h[min(oneSecondBin+exponent, len(h)-1)].Add(solved)
	}
}

type timeBin struct {
	tally.Outcomes
	from, to float64
}

func (h *timeHistogram) bins() []timeBin {
	edge := func(bin int) float64 { return math.Exp2(float64(bin-oneSecondBin) / 2) }
	from, to := occupied(h[:])
	return each(to-from, func(i int) timeBin { return timeBin{h[from+i], edge(from + i), edge(from + i + 1)} })
}

// occupied returns the stretch from the first bin that is not empty to the last.
func occupied[Bin comparable](bins []Bin) (from, to int) {
	var empty Bin
	to = len(bins)
	for to > 0 && bins[to-1] == empty {
		to--
	}
	return max(slices.IndexFunc(bins, func(bin Bin) bool { return bin != empty }), 0), to
}

func timeBinColumns(bins []timeBin) []table.Column {
	return []table.Column{
		schema.FromSeconds.With(table.Map(bins, func(b timeBin) float64 { return b.from })),
		schema.ToSeconds.With(table.Map(bins, func(b timeBin) float64 { return b.to })),
		solvedColumn(bins), unsolvedColumn(bins),
	}
}
