package history

import "github.com/apache/arrow-go/v18/arrow"

// Monday returns the Monday of a day's week.
func Monday(day arrow.Date32) arrow.Date32 {
	const firstMondayOf1970 = 4
	return day - ((day-firstMondayOf1970)%7+7)%7
}
