package ingest

import (
	"context"
	"maps"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/table"
)

// Rows are stray if they are under strayShare of all, and over strayGap days from the rest.
const (
	strayShare = 0.01
	strayGap   = 366
)

// startDays calls each with the days on which the file's attempts start, some more than once.
func (in *input) startDays(each func(day int32, rows int)) {
	for _, block := range in.decoded.Blocks {
		for _, run := range block.Days {
			each(run.Day, int(run.Count))
		}
	}
	for _, day := range slices.Sorted(maps.Keys(in.decoded.RepeatsByDay)) {
		each(day, *in.decoded.RepeatsByDay[day])
	}
}

func (r *reader) withDates() []*input {
	return table.Filter(r.having(history.RoleAttempts), func(in *input) bool { return in.decoded.HasDates() })
}

// rejectStrays finds the span of the real dates, and reads again the files that go beyond it.
func (r *reader) rejectStrays(ctx context.Context) error {
	dated := r.withDates()
	rows := map[int32]int{}
	for _, in := range dated {
		in.startDays(func(day int32, count int) { rows[day] += count })
	}
	if len(rows) == 0 {
		return nil
	}
	days := slices.Sorted(maps.Keys(rows))
	first := firstRealDay(days, rows)
	slices.Reverse(days)
	last := firstRealDay(days, rows)
	for _, in := range dated {
		in.startDays(func(day int32, _ int) {
			if day < first && in.settings.EarliestDate == nil {
				in.assumed.From = int64(first) * value.Day
			} else if day > last && in.settings.LatestDate == nil {
				in.assumed.To = int64(last+1) * value.Day
			}
		})
		if endsTo := int64(last+1+strayGap) * value.Day; in.decoded.LastEnd >= endsTo && in.settings.LatestDate == nil {
			in.assumed.EndsTo = endsTo
		}
	}
	return r.decodeAgain(ctx)
}

// firstRealDay walks in from one end of the days, past every gap that has few enough rows behind it.
func firstRealDay(days []int32, rows map[int32]int) int32 {
	total := 0
	for _, count := range rows {
		total += count
	}
	first, behind := days[0], 0
	for i, day := range days[:len(days)-1] {
		if behind += rows[day]; float64(behind) >= strayShare*float64(total) {
			break
		}
		if next := days[i+1]; max(next-day, day-next) > strayGap {
			first = next
		}
	}
	return first
}
