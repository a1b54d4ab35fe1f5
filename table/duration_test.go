package table

import "testing"

func TestDurationsTakeTheUnitThatTheyRoundTo(t *testing.T) {
	for seconds, want := range map[float64]string{
		0: "0 s", 0.01: "<0.1 s", 4.24: "4.2 s", 9.96: "10 s", 59.4: "59 s", 59.7: "1 min", 85: "1.4 min", 300: "5 min",
		3137: "52 min", 3580: "1 h", 5400: "1.5 h", 86000: "1 d", 864000: "10 d",
	} {
		if got := FormatDuration(seconds); got != want {
			t.Errorf("%g seconds read %q, want %q", seconds, got, want)
		}
	}
}
