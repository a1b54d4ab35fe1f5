package ingest

import (
	"testing"
	"time"
)

func TestADayIsReadAsPeopleTypeIt(t *testing.T) {
	for want, forms := range map[string][]string{
		"2025-03-04": {
			"2025-03-04", " 2025-3-4 ", "2025/03/04", "4.3.2025", "4. 3. 2025", "04.03.25", "4 March 2025", "4th of March 2025",
			"March 4th, 2025", "4-Mar-25", "Tue 4 Mar 2025", "20250304", "2025-03-04 17:30", "2025-03-04T00:00:00",
		},
		"2025-03-14": {"14/3/2025", "3/14/2025", "14-03-2025"},
		"2025-03-03": {"3/3/2025"},
		"":           {"", "3/4/2025", "next week", "done", "12", "2025", "4.3", "31.2.2025", "4 March"},
	} {
		for _, typed := range forms {
			if day, understood := ParseDay(typed); understood != (want != "") || understood && day.Format(time.DateOnly) != want {
				t.Errorf("%q: got %s, %v; want %q", typed, day, understood, want)
			}
		}
	}
}
