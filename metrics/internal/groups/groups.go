// Package groups compares the log's groups: each as a whole with a reference, and each at every task.
package groups

import (
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
)

// Input is what is known of a log, and the thresholds as in the settings of findings.
type Input struct {
	Calibration *estimate.Calibration
	Times       *contrast.Times
	Exits       contrast.Exits
	MinStudents int
}

// Comparison is a log's groups, which go by their indexes in its dictionary.
type Comparison struct {
	Names     []string
	Reference int
	// Cells has each task and group with enough students, task by task.
	Cells []Cell

	Input
	attempts history.Values
	membership
	overlaps []overlap
}

// Compare sets the groups against each other at each task. It is nil with fewer than two. The reference may be empty.
func Compare(log *history.Log, reference string, in Input) *Comparison {
	c := &Comparison{Names: log.Dictionaries[history.Group], Input: in, attempts: log.Attempts.Values()}
	if len(c.Names) < 2 || c.attempts.Attributes[history.Group] == nil {
		return nil
	}
	c.membership = newMembership(&c.attempts, len(in.Calibration.Ability), len(c.Names))
	present := 0
	for group, members := range c.byGroup {
		present += min(1, len(members))
		if len(members) > len(c.byGroup[c.Reference]) {
			c.Reference = group
		}
	}
	if present < 2 {
		return nil
	}
	// A selection may lack the group that was named.
	if named := slices.Index(c.Names, reference); named >= 0 && len(c.byGroup[named]) > 0 {
		c.Reference = named
	}
	c.compareAtTasks()
	return c
}

// CheckReference says what is wrong with the name of a reference, if anything. A log without groups has no use for one.
func CheckReference(log *history.Log, name string) (complaint string) {
	known := log.Dictionaries[history.Group]
	if name == "" || len(known) == 0 || slices.Contains(known, name) {
		return ""
	}
	return fmt.Sprintf("settings: reference_group is %q, and no attempt is in that group.\n%s", name, log.SomeGroups())
}

// member is a student in a group.
type member struct {
	student, group int32
	// began is the day of the first attempt there. Those who begin together may be a class.
	began arrow.Date32
}

// membership numbers the members. A student's first membership has the student's own index, so most logs need no other.
type membership struct {
	members []member
	byGroup [][]int32
	// further finds the memberships after a student's first, and of has each attempt's, where there are any such.
	further map[[2]int32]int32
	of      []int32
}

// newMembership gives the attempts without a group to one more, after the last.
func newMembership(a *history.Values, students, groups int) membership {
	m := membership{
		members: slices.Repeat([]member{{group: history.None}}, students), byGroup: make([][]int32, groups),
		further: map[[2]int32]int32{}, of: a.Student,
	}
	for i, group := range a.Attributes[history.Group] {
		if group == history.None {
			group = int32(groups)
		}
		student := a.Student[i]
		if m.members[student].group == group {
			continue
		}
		index, known := m.find(student, group)
		if !known {
			index = m.join(member{student, group, history.At(a.Day, min(i, len(a.Day)-1))})
		}
		if index != student {
			if &m.of[0] == &a.Student[0] {
				m.of = slices.Clone(a.Student)
			}
			m.of[i] = index
		}
	}
	return m
}

func (m *membership) find(student, group int32) (index int32, known bool) {
	if m.members[student].group == group {
		return student, true
	}
	index, known = m.further[[2]int32{student, group}]
	return index, known
}

func (m *membership) join(who member) (index int32) {
	if index = who.student; m.members[index].group == history.None {
		m.members[index] = who
	} else {
		index, m.members = int32(len(m.members)), append(m.members, who)
		m.further[[2]int32{who.student, who.group}] = index
	}
	if int(who.group) < len(m.byGroup) {
		m.byGroup[who.group] = append(m.byGroup[who.group], index)
	}
	return index
}

// cohorts puts each student with their first group.
func (c *Comparison) cohorts() contrast.Cohorts {
	cohorts := contrast.Cohorts{Count: len(c.Names) + 1, Of: make([]int32, len(c.Calibration.Ability))}
	for student := range cohorts.Of {
		cohorts.Of[student] = max(0, c.members[student].group)
	}
	return cohorts
}
