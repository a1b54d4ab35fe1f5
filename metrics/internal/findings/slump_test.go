package findings

import (
	"strings"
	"testing"

	"example.com/pipeline/table/schema"
)

func TestFallsAmongFewRecentStudentsAreLeads(t *testing.T) {
	c := newCourse(true)
	c.tweak = func(a *try) {
		if a.day < days-14 {
			return
		}
		if a.skip = a.student%14 != 0; a.task%3 == 0 {
			a.logit -= 2.5
		}
	}
	leads := 0
	for _, row := range c.result(t).Table.All() {
		if evidence := schema.Evidence.At(row); schema.Kind.At(row) == schema.Changed && strings.HasSuffix(evidence, leadNote) {
			if leads++; !strings.Contains(" 0 3 6 9 12 15 18 21 24 ", " "+schema.Task.At(row)+" ") {
				t.Errorf("task %s did not change: %s", schema.Task.At(row), evidence)
			}
		}
	}
	if leads == 0 {
		t.Error("there is no lead")
	}
}
