package findings

import (
	"strings"
	"testing"
)

func TestAFallAmongFewRecentStudentsIsALead(t *testing.T) {
	c := newCourse(true)
	c.settings.Significance = 0.0001
	c.tweak = func(a *try) {
		if a.day >= days-14 {
			if a.skip = a.student%20 != 0; a.task == 1 {
				a.logit -= 3
			}
		}
	}
	s := c.survey(t)
	if leads := s.slumps(); len(leads) > 0 {
		t.Errorf("a log with no other fault has the leads %+v", leads)
	}
	s.hasLeads, s.Significance = true, DefaultSettings().Significance
	if leads := s.slumps(); len(leads) != 1 || leads[0].task != 1 || !strings.Contains(leads[0].evidence, "(14 students)") {
		t.Errorf("the leads are %+v", leads)
	}
}
