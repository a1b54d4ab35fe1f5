package ingest

import (
	"context"
	"maps"
	"math"
	"slices"

	"example.com/pipeline/ingest/internal/decode"
	"example.com/pipeline/ingest/internal/value"
)

// Rows after the body of a log are isolated if a week lies before them, no day of theirs has a class, and they are few.
const (
	isolatingDays = 7
	leastClass    = 5
	// They have under a fifth of the rows of the fullest week, and in a log of few students no more than fewRows. In a log
	// of a class or more, one student's one sitting may be of any length.
	weekPerIsolated = 5
	fewRows         = 10
)

// holdBack reads again the files with rows after the body of the log, which would otherwise become the as-of date.
func (r *reader) holdBack(ctx context.Context) error {
	dated := r.withDates()
	end := endOfBody(dated)
	for _, in := range dated {
		if in.decoded.Last >= end && in.settings.LatestDate == nil {
			in.assumed.HeldFrom = end
		}
	}
	return r.decodeAgain(ctx)
}

// endOfBody is the midnight after which the files have only isolated rows, or the greatest instant if they have none.
func endOfBody(inputs []*input) int64 {
	byDay, byWeek, everyone := map[int32][]*decode.Day{}, map[int32]int{}, map[int32]bool{}
	fullestWeek := 0
	for _, in := range inputs {
		for number, day := range in.decoded.Days {
			byDay[number], byWeek[number/7] = append(byDay[number], day), byWeek[number/7]+day.Rows
			fullestWeek = max(fullestWeek, byWeek[number/7])
			addStudents(everyone, day)
		}
	}
	mostRows := fullestWeek / weekPerIsolated
	if len(everyone) < decode.ListedStudents {
		mostRows = min(mostRows, fewRows*len(inputs))
	}
	days := slices.Sorted(maps.Keys(byDay))
	end, rows, students := int64(math.MaxInt64), 0, map[int32]bool{}
	for i := len(days) - 1; i > 0; i-- {
		ofDay := map[int32]bool{}
		for _, day := range byDay[days[i]] {
			rows += day.Rows
			addStudents(ofDay, day)
			addStudents(students, day)
		}
		isOneSitting := len(students) == 1 && days[len(days)-1]-days[i] <= 1 && len(everyone) >= leastClass
		if (rows > mostRows && !isOneSitting) || len(ofDay) >= leastClass || len(students) >= decode.ListedStudents {
			break
		}
		if days[i]-days[i-1] >= isolatingDays {
			end = int64(days[i-1]+1) * value.Day
		}
	}
	return end
}

// addStudents stops at as many as a day lists.
func addStudents(students map[int32]bool, day *decode.Day) {
	for _, student := range day.Students {
		if len(students) < decode.ListedStudents {
			students[student] = true
		}
	}
}
