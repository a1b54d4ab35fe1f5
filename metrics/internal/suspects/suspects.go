// Package suspects finds the accounts whose pace is not that of someone working the tasks out: scripts, guessers, testers and
// those who had the answers. It cannot tell which, so its reasons only say what the log shows.
package suspects

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

// Result is empty for a log without times or a clock.
type Result struct {
	// Students is in the order of their indexes.
	Students []Suspect
	// RapidShare is of each task's timed first tries, and NaN where it is not known. It is nil without times, since the gap
	// before an attempt may as well be the time of the task before.
	RapidShare []float64
}

// Suspect is an account to look at.
type Suspect struct {
	Student int
	Sign    Sign
	Reason  string
}

// Sign is what an account is marked for.
type Sign int

// The signs.
const (
	RightAndQuick Sign = iota
	Rapid
	Signs // their number
)

const (
	// An account is right and quick from so many timed first tries, such a share of them solved, and so many times the usual pace.
	leastTries, leastSuccess, leastPace = 20, 0.8, 8
	// One that makes half of its first tries, or of all attempts, rapidly is marked from so many.
	leastRapidFirstTries, leastRapidAttempts = 6, 30
)

// record is a student's timed attempts at the tasks whose usual time is known. Of one who was never quick it only counts them.
type record struct {
	attempts, rapid, firstTries, firstRapid int32
	// These count all first tries, as a reader would.
	tried, solved int32
	// haste sums how far the logarithms of the first tries' times lie below the usual.
	haste float64
}

// Find reads a log of so many students. Where it has only a clock, the gaps between attempts stand in for the times.
func Find(log *history.Log, students int, times *contrast.Times, idleSeconds float64) (result Result) {
	a := log.Attempts.Values()
	if a.Time == nil {
		if a.Start == nil || !log.HasClock {
			return result
		}
		a.Time = gaps(&a, students)
		times = contrast.NewTimes(&a, students, len(times.Usual), idleSeconds)
	}
	limits := rapidLimits(times)
	records, byTask := make([]record, students), make([]struct{ firstTries, rapid int32 }, len(limits))
	// Only an account with some attempt at leastPace can be marked, and few have any.
	quickest, isQuick := table.Map(times.Usual, func(usual float64) float32 { return float32(math.Exp(usual) / leastPace) }), make([]bool, students)
	who, what, tries, seconds := a.Student, a.Task, a.Tries, a.Time
	attempts := make([]int32, students) // apart from the records, so that they fit the processor's cache
	for i := range times.Timed.All() {
		if task := what[i]; limits[task] > 0 {
			attempts[who[i]]++
			byTask[task].firstTries += int32(tries[i] & history.FirstTry)
			if seconds[i] <= quickest[task] {
				isQuick[who[i]] = true
			}
		}
	}
	for student, count := range attempts {
		records[student].attempts = count
	}
	for i, student := range who {
		if !isQuick[student] {
			continue
		}
		r, task, first := &records[student], what[i], int32(tries[i]&history.FirstTry)
		r.tried, r.solved = r.tried+first, r.solved+first*int32(a.Solved[i])
		if !times.Timed.Has(i) || limits[task] == 0 {
			continue
		}
		r.firstTries += first
		r.haste += float64(first) * (times.Usual[task] - times.Log(i))
		if seconds[i] <= limits[task] {
			r.rapid, r.firstRapid = r.rapid+1, r.firstRapid+first
			byTask[task].rapid += first
		}
	}
	for task := 0; log.Attempts.Time != nil && task < len(byTask); task++ {
		result.RapidShare = append(result.RapidShare, float64(byTask[task].rapid)/float64(byTask[task].firstTries))
	}
	result.Students = mark(records)
	return result
}

func mark(records []record) (marked []Suspect) {
	const rapidly = "%s of %s timed %s took a tenth of the usual time or less"
	count := func(n int32) string { return humanize.Comma(int64(n)) }
	retriesTell := !areRetriesUsuallyRapid(records)
	for student, r := range records {
		switch {
		case r.isMostlyRapid() && (retriesTell || r.startsRapidly()):
			marked = append(marked, Suspect{student, Rapid, fmt.Sprintf(rapidly, count(r.rapid), count(r.attempts), "attempts")})
		case r.firstTries >= leastTries && float64(r.solved) >= leastSuccess*float64(r.tried) && r.pace() >= leastPace:
			marked = append(marked, Suspect{student, RightAndQuick,
				fmt.Sprintf("%s of %s first tries were right, at about %.0f times the usual pace", count(r.solved), count(r.tried), r.pace())})
		case r.startsRapidly():
			marked = append(marked, Suspect{student, Rapid, fmt.Sprintf(rapidly, count(r.firstRapid), count(r.firstTries), "first tries")})
		}
	}
	return marked
}

func (r record) pace() float64 { return math.Exp(r.haste / float64(r.firstTries)) }

func (r record) isMostlyRapid() bool { return r.rapid >= leastRapidAttempts && 2*r.rapid >= r.attempts }

func (r record) startsRapidly() bool {
	return r.firstRapid >= leastRapidFirstTries && 2*r.firstRapid >= r.firstTries
}

// areRetriesUsuallyRapid tells a drill, such as flash cards, in which rapid retries are the aim.
func areRetriesUsuallyRapid(records []record) bool {
	const few, usualShare = 3, 0.1
	busy, rapid := 0, 0
	for _, r := range records {
		if r.attempts >= leastRapidAttempts {
			busy++
		}
		if r.isMostlyRapid() {
			rapid++
		}
	}
	return rapid > few && float64(rapid) > usualShare*float64(busy)
}
