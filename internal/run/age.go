package run

import (
	"fmt"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
)

// checkAge refuses exports that have stopped arriving. It is the one place that reads the clock.
func (j Job) checkAge(attempts history.Attempts, now time.Time) error {
	allowed := j.Settings.MaxAgeDays
	if allowed == 0 || !j.isWeekly() {
		return nil
	}
	last := attempts.Calendar.LastDay
	if !attempts.Calendar.Dated {
		return &Failure{Code: Refused, Message: "the exports have no dates, so their age is unknown; remove max_age_days from the settings"}
	}
	today := arrow.Date32FromTime(time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC))
	age := int(today - last)
	if age < -1 {
		return &Failure{Code: Refused, Message: fmt.Sprintf("the exports end on %s, which is yet to come, so their age is unknown; "+
			"mend the clock that wrote it, or set latest_date", last.FormattedString())}
	}
	if age > allowed {
		return &Failure{Code: Refused, Message: fmt.Sprintf("the exports end on %s, %d days ago, and max_age_days is %d; check the job that exports them",
			last.FormattedString(), age, allowed)}
	}
	return nil
}
