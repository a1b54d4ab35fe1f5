package metrics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

type groupRow struct {
	tally.Outcomes
	name       string
	students   int
	success    contrast.Clusters
	ability    contrast.Clusters
	medianTime float64
}

// groupsTable breaks the log down by the attempts' group. A student counts in every group where they made an attempt.
func (f *figures) groupsTable() *table.Table {
	names, rowOf := f.groupRows()
	groups := f.attempts.Attributes[history.Group]
	byGroup := grouping.New(len(names), len(groups), func(i int) (int, uint32) { return rowOf[groups[i]+1], uint32(i) })
	var rows []groupRow
	if len(names) > 0 {
		pass := groupPass{figures: f, byStudent: make([]tally.Outcomes, f.log.Students.Len())}
		rows = each(len(names), func(row int) groupRow { return pass.measure(names[row], byGroup.Of(row)) })
	}
	interval := func(side int, ends func(groupRow) [2]float64) []float64 {
		return table.Map(rows, func(r groupRow) float64 { return ends(r)[side] })
	}
	return f.explain(schema.GroupsTable.New(
		schema.Group.With(table.Map(rows, func(r groupRow) string { return r.name })),
		schema.Students.Means("Students with an attempt in the group.").With(table.Map(rows, func(r groupRow) int { return r.students })),
		attemptsColumn(rows), successColumn(rows),
		schema.SuccessLow.With(interval(0, groupRow.successInterval)),
		schema.SuccessHigh.With(interval(1, groupRow.successInterval)),
		schema.MedianTime.With(table.Map(rows, func(r groupRow) float64 { return r.medianTime })),
		schema.Ability.With(table.Map(rows, func(r groupRow) float64 { return r.ability.Mean() })),
		schema.AbilityLow.With(interval(0, groupRow.abilityInterval)),
		schema.AbilityHigh.With(interval(1, groupRow.abilityInterval)),
	), "The exports have no group column.")
}

// groupRows names the rows: the largest groups in the order of their names, then the other groups together, then the
// attempts without one. rowOf goes by the group's index plus one, so that None has a place.
func (s *source) groupRows() (names []string, rowOf []int) {
	groups := s.log.Dictionaries[history.Group]
	sizes := make([]int, 1+len(groups))
	for _, group := range s.attempts.Attributes[history.Group] {
		sizes[group+1]++
	}
	own := slices.DeleteFunc(indexes(len(groups)), func(group int) bool { return sizes[group+1] == 0 })
	others := max(len(own)-s.settings.MaxGroups, 0)
	if others > 0 {
		slices.SortFunc(own, func(a, b int) int { return cmp.Or(sizes[b+1]-sizes[a+1], a-b) })
		own = own[:s.settings.MaxGroups]
		slices.Sort(own)
	}
	if len(own) == 0 {
		return nil, filled(len(sizes), grouping.Skip)
	}
	rowOf = filled(len(sizes), len(own))
	for row, group := range own {
		names, rowOf[group+1] = append(names, groups[group]), row
	}
	if others > 0 {
		names = append(names, fmt.Sprintf("(other groups: %d)", others))
	}
	if sizes[history.None+1] > 0 {
		names, rowOf[history.None+1] = append(names, "(no group)"), len(names)
	}
	return names, rowOf
}

type groupPass struct {
	*figures
	byStudent []tally.Outcomes // all zero between groups
	members   []int32
	medians   grouping.Medians
}

// measure overwrites the rows with their times, which saves an array as long as the group.
func (p *groupPass) measure(name string, rows []uint32) groupRow {
	a, row, times := &p.attempts, groupRow{name: name}, rows[:0]
	p.members = p.members[:0]
	for _, i := range rows {
		student := &p.byStudent[a.Student[i]]
		if student.Attempts == 0 {
			p.members = append(p.members, a.Student[i])
		}
		student.Add(a.Solved[i])
		if seconds, known := p.time(int(i)); known && a.Solved[i] == 1 {
			times = append(times, grouping.TimeValue(seconds))
		}
	}
	for _, member := range p.members {
		student := p.byStudent[member]
		row.Merge(student)
		row.success.Add(float64(student.Attempts), float64(student.Solved))
		if ability := p.calibration.Ability[member]; !math.IsNaN(ability) {
			row.ability.Add(1, ability)
		}
		p.byStudent[member] = tally.Outcomes{}
	}
	row.students, row.medianTime = len(p.members), p.medians.Time(times)
	return row
}

// successInterval is Wilson's, at the number of independent attempts that the group's are worth.
func (r groupRow) successInterval() [2]float64 {
	if r.students < 2 {
		return [2]float64{math.NaN(), math.NaN()}
	}
	ratio := r.Ratio()
	// Where all outcomes are alike, nothing shows that a student's second attempt tells more than the first.
	effectiveSize := float64(r.students)
	if r.Solved > 0 && r.Solved < r.Attempts {
		effectiveSize = max(ratio*(1-ratio)/r.success.Variance(ratio), 1)
	}
	spread := square(margin95(1/effectiveSize, max(r.success.Freedom(), 1)))
	centre, half := ratio+spread/2, math.Sqrt(spread*(ratio*(1-ratio)+spread/4))
	return [2]float64{min(max((centre-half)/(1+spread), 0), ratio), max(min((centre+half)/(1+spread), 1), ratio)}
}

func (r groupRow) abilityInterval() [2]float64 {
	half := margin95(r.ability.Variance(0), r.ability.Freedom())
	return [2]float64{r.ability.Mean() - half, r.ability.Mean() + half}
}
