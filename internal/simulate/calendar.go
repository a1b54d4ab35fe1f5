package simulate

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
)

const (
	secondsPerHour = 3600
	secondsPerDay  = 24 * secondsPerHour
	classSize      = 24
)

// day is the plan for one day of the log.
type day struct {
	date arrow.Date32
	// share is the part of the remaining attempts that falls on this day. It is 1 on the last, and 0 in a missing week.
	share   float64
	classes int
}

// newCalendar spreads the traffic and the school classes over the days.
func newCalendar(o Options, random *rand.Rand) []day {
	start, _ := time.Parse(time.DateOnly, o.Start) // Validate has read it
	days := make([]day, 7*o.Weeks)
	var schoolDays []int
	later := 0.0
	for i := len(days) - 1; i >= 0; i-- {
		date := start.AddDate(0, 0, i)
		days[i].date = arrow.Date32FromTime(date)
		if i/7 == missingWeek(o) {
			continue
		}
		weight := math.Exp(0.12 * random.NormFloat64())
		if weekday := date.Weekday(); weekday == time.Saturday || weekday == time.Sunday {
			weight *= 0.6
		} else {
			schoolDays = append(schoolDays, i)
		}
		later += weight
		days[i].share = weight / later
	}
	for range int(o.Classes * float64(o.Students) / classSize) {
		days[schoolDays[random.IntN(len(schoolDays))]].classes++
	}
	return days
}

// visitStart draws the second of the day at which someone sits down on their own: mostly in the afternoon.
func visitStart(random *rand.Rand) int {
	hour := 6 + 8*(random.Float64()+math.Sqrt(random.Float64()))
	return int(hour * secondsPerHour)
}

// lessonStart draws the second of the day at which a lesson begins.
func lessonStart(random *rand.Rand) int { return (8 + random.IntN(6)) * secondsPerHour }

// daysAway draws how long a student stays away between visits.
func daysAway(random *rand.Rand) int {
	if random.Float64() < 0.2 {
		return 7
	}
	return 1 + int(2.5*random.ExpFloat64())
}
