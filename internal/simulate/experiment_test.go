package simulate

import (
	"strconv"
	"strings"
	"testing"
)

func TestEveryUpdaterRecoversTheDifficulties(t *testing.T) {
	for _, students := range []int{100, 1000} {
		var out strings.Builder
		if err := Experiment(t.Context(), &out, options(func(o *Options) { o.Students = students })); err != nil {
			t.Fatal(err)
		}
		finished := 0
		for line := range strings.Lines(out.String()) {
			if fields := strings.Fields(line); fields[1] == "50" {
				finished++
				t.Log(students, fields)
				if r, _ := strconv.ParseFloat(fields[2], 64); r < 0.9 {
					t.Errorf("%d students: %s", students, line)
				}
			}
		}
		if finished != len(updaterNames()) {
			t.Errorf("%d updaters reached round 50", finished)
		}
	}
}
