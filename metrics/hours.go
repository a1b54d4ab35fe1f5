package metrics

import (
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const dayHours = 24

// hoursTable counts the attempts by the weekday and hour in which they began.
func (s *source) hoursTable() *table.Table {
	var counts []int
	reason := noDates
	if s.Dated {
		reason = "The exports have no times of day."
		if s.log.HasClock {
			counts = s.countHours()
		}
	}
	return s.explain(schema.HoursTable.New(
		schema.Weekday.With(each(len(counts), func(i int) int { return i/dayHours + 1 })),
		schema.Hour.With(each(len(counts), func(i int) int { return i % dayHours })),
		schema.Attempts.Means("Attempts that began in that hour, over all weeks.").With(counts),
	), reason)
}

// countHours relies on the starts being in order: it asks the time zone once for each hour with attempts. Searching for an
// hour's end would leap through a column that lies in the scratch folder, and bring all of it into memory at once.
func (s *source) countHours() []int {
	counts := make([]int, weekDays*dayHours)
	for starts := s.attempts.Start; len(starts) > 0; {
		local := time.UnixMicro(int64(starts[0])).In(s.log.Zone)
		hour, minute, second := local.Clock()
		nextHour := arrow.Timestamp(local.Unix()+int64(secondsPerHour-minute*60-second)) * microseconds
		inHour := 1
		for inHour < len(starts) && starts[inHour] < nextHour {
			inHour++
		}
		sinceMonday := (int(local.Weekday()) + weekDays - 1) % weekDays
		counts[sinceMonday*dayHours+hour] += inHour
		starts = starts[inHour:]
	}
	return counts
}
