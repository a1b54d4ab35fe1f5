package metrics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/internal/prefetch"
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
	rows := f.measureGroups()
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
		return nil, nil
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

func (f *figures) measureGroups() []groupRow {
	names, rowOf := f.groupRows()
	if len(names) == 0 {
		return nil
	}
	a, groups := &f.attempts, f.attempts.Attributes[history.Group]
	times := grouping.New(len(names), len(a.Time), func(i int) (int, uint32) {
		if seconds, known := f.time(i); known && a.Solved[i] == 1 {
			return rowOf[groups[i]+1], grouping.TimeValue(seconds)
		}
		return grouping.Skip, 0
	})
	var medians grouping.Medians
	rows := each(len(names), func(row int) groupRow { return groupRow{name: names[row], medianTime: medians.Time(times.Of(row))} })
	own, met := make([]tally.Outcomes, len(rows)), []int{} // of the student in hand
	records, ahead := f.log.Attempts.Records(), prefetch.NewGather(&f.log.Attempts).ByRow(groups)
	for student, ability := range f.calibration.Ability {
		ahead.At(student)
		record := records.Of(student)
		for k, i := range f.log.Attempts.OfStudent(student) {
			row := rowOf[groups[i]+1]
			if own[row].Add(record[k].Solved()); own[row].Attempts == 1 {
				met = append(met, row)
			}
		}
		for _, row := range met {
			rows[row].addStudent(own[row], ability)
			own[row] = tally.Outcomes{}
		}
		met = met[:0]
	}
	return rows
}

func (r *groupRow) addStudent(outcomes tally.Outcomes, ability float64) {
	r.students++
	r.Merge(outcomes)
	r.success.Add(float64(outcomes.Attempts), float64(outcomes.Solved))
	if !math.IsNaN(ability) {
		r.ability.Add(1, ability)
	}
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
