package findings

import (
	"fmt"
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const (
	// usualWeeks is how many weeks on a side show what is usual for a gap or a quiet week.
	usualWeeks = 4
	// A gap is recent for this many times recent_days.
	recentGapSpan = 2
	// A week is quiet if the usual one is more than quietRatio times as busy, and has busyWeekFactor times min_students attempts.
	quietRatio, busyWeekFactor = 3, 5
)

// findDataTrouble looks for gaps, a quiet week, trouble with the files and a catalogue that does not fit. Attempts missing
// from the last weeks bend the whole report, so they count as affecting every student. Other losses affect those whose
// attempts they would be.
func findDataTrouble(s *survey, _ explained) []finding {
	var lulls []finding
	if len(s.log.Scope.Groups) == 0 { // a class has its own holidays, which say nothing of the exports
		lulls = slices.Concat(s.gaps(), s.quietWeek())
	}
	return slices.Concat(lulls, s.emptyExport(), s.cutFiles(), s.rejectedRows(), s.heldBackRows(), s.withdrawnRows(),
		s.reusedIDs(), s.unlistedTasks())
}

// studentsBehind estimates how many students make so many attempts.
func (s *survey) studentsBehind(attempts float64) int {
	return int(math.Ceil(float64(s.allStudents) * min(1, attempts/float64(s.log.Attempts.Len()))))
}

// gaps finds runs of days without attempts that the days around them make implausible.
func (s *survey) gaps() []finding {
	var findings []finding
	for from := 0; from < len(s.daily); from++ {
		to := from
		for to < len(s.daily) && s.daily[to] == 0 {
			to++
		}
		if chance, usual := s.chanceOfGap(from, to); to > from && chance*float64(len(s.daily)) < s.Significance {
			first, last := s.FirstDay+arrow.Date32(from), s.FirstDay+arrow.Date32(to-1)
			f := finding{
				subject: aboutData("gap from " + first.FormattedString()), severity: schema.Low, students: s.studentsBehind(usual),
				evidence: fmt.Sprintf("There are no attempts for %s, from %s to %s, where the weeks around suggest about %s.",
					plural(to-from, "day"), first.FormattedString(), last.FormattedString(), count(math.Round(usual))),
				action: "Look for a missing export or an outage; if it was a holiday, acknowledge this finding.",
			}
			if int(s.asOf-last) < recentGapSpan*s.RecentDays {
				f.severity, f.students = schema.High, s.allStudents
			}
			findings = append(findings, f)
		}
		from = to
	}
	return findings
}

// chanceOfGap judges each day of a gap by the same weekday in the four weeks on either side, so that a school's idle
// weekends are no gap. It also gives the attempts that those days would usually have.
func (s *survey) chanceOfGap(from, to int) (chance, usual float64) {
	chance = 1
	for day := from; day < to; day++ {
		var around []float64
		for week := 1; week <= usualWeeks; week++ {
			for _, other := range []int{from + (day-from)%7 - 7*week, to - 1 - (to-1-day)%7 + 7*week} {
				if other >= 0 && other < len(s.daily) {
					around = append(around, float64(s.daily[other]))
				}
			}
		}
		empty := table.Filter(around, func(attempts float64) bool { return attempts == 0 })
		chance *= (float64(len(empty)) + 0.5) / (float64(len(around)) + 0.5)
		usual += grouping.MedianOrZero(around)
	}
	if usual < float64(s.MinStudents) {
		return 1, usual
	}
	return chance, usual
}

// quietWeek sets the last seven days against the four weeks before.
func (s *survey) quietWeek() []finding {
	var weeks []float64
	for end := len(s.daily); end >= 7 && len(weeks) <= usualWeeks; end -= 7 {
		attempts := 0
		for _, n := range s.daily[end-7 : end] {
			attempts += n
		}
		weeks = append(weeks, float64(attempts))
	}
	if len(weeks) < 1+usualWeeks/2 {
		return nil
	}
	now, usual := weeks[0], grouping.MedianOrZero(weeks[1:])
	if usual < busyWeekFactor*float64(s.MinStudents) || quietRatio*now >= usual {
		return nil
	}
	return []finding{{
		subject: aboutData("quiet week"), severity: schema.Medium, students: s.allStudents,
		evidence: fmt.Sprintf("The 7 days to %s had %s, against %s in the median week of those before.",
			s.asOf.FormattedString(), plural(int(now), "attempt"), count(usual)),
		action: "Check that the newest export is complete; if it is, read this week's figures with care.",
	}}
}
