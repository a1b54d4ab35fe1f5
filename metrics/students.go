package metrics

import (
	"context"
	"math"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// studentsTable has a row for each student, in the order of their first attempts. No other table holds their ids.
func (f *figures) studentsTable() *table.Table {
	n := len(f.byStudent)
	next := table.Map(orElse(f.mastery.NextTask, n, history.None), func(task int32) string { return history.At(f.tasks, int(task)).ID })
	reasons := make([]string, n)
	for _, suspect := range f.findings.Suspects.Students {
		reasons[suspect.Student] = suspect.Reason
	}
	return f.explain(schema.StudentsTable.New(
		schema.Student.Sharing(f.log.Students),
		attemptsColumn(f.byStudent), solvedColumn(f.byStudent),
		schema.Ability.Means("The difficulty at which the student has an even chance. The average student is near 0.").
			With(table.Map(f.calibration.Ability, fourDecimals)),
		table.Logits("ability_se", "Ability error", "The standard error of the ability.", table.Map(f.calibration.AbilitySE, fourDecimals)),
		f.levelColumn(schema.Level.Means("The level where the tutor has the student; empty once all are mastered."),
			table.Map(orElse(f.mastery.Level, n, history.None), widen)),
		f.phaseColumn(schema.Phase.Means("The first phase that the student has not mastered."),
			table.Map(orElse(f.mastery.Phase, n, history.None), widen)),
		table.Text("next_task", "Next task", "The id of the task that the tutor would offer next.", next),
		table.Ratio("level_skill", "Level skill", "The mean of the student's skills in that level's phases.",
			table.Map(orElse(f.mastery.LevelSkill, n, math.NaN()), fourDecimals)),
		table.Ratio("phase_skill", "Phase skill", "How far the student has come in that phase; 100% masters it.",
			table.Map(orElse(f.mastery.PhaseSkill, n, math.NaN()), fourDecimals)),
		successColumn(f.byStudent),
		schema.LastDay.Means("The last day on which the student was active.").
			With(table.Map(f.activity.stays, func(s stay) arrow.Date32 { return s.last })),
		table.Text("weakest_concepts", "Weakest concepts",
			"Up to three concepts in which the student clearly does worse than their ability and the tasks predict, the weakest first.",
			orElse(f.weakest, n, "")),
		schema.Group.Means("The group of the student's latest attempt that has one.").With(f.studentGroups()),
		table.Text("suspect", "Unusual pace", "Why the account may not be a student working the tasks out; empty for most. It is a reason to look, and proves nothing.", reasons),
	).Add(f.studentRatingColumns()...).Where(table.Map(f.byStudent, wasAttempted)).Add(f.topicColumns()...), "")
}

// weakestConcepts lists each student's, as text.
func (s *source) weakestConcepts(ctx context.Context) ([]string, error) {
	const mostListed = 3
	concepts := s.log.ConceptMap()
	if concepts == nil {
		return nil, nil
	}
	lists := make([]string, s.log.Students.Len())
	err := estimate.Standings(ctx, s.log, func(student int32, standings []estimate.Standing) {
		weak := estimate.Weakest(standings)
		names := table.Map(weak[:min(len(weak), mostListed)], func(w estimate.Standing) string { return concepts.Names[w.Concept] })
		lists[student] = strings.Join(names, history.ListSeparator)
	})
	return lists, err
}

// fourDecimals is far finer than any estimate's error, and short numbers make the workbook quicker to write.
func fourDecimals(value float64) float64 { return roundedTo(value, 1e4) }

// roundedTo keeps whole multiples of one part in so many. Adding zero turns -0 into 0.
func roundedTo(value, parts float64) float64 { return math.Round(value*parts)/parts + 0 }

// wrightTable sets the students' abilities beside the tasks' difficulties.
func (f *figures) wrightTable() *table.Table {
	const width = 0.25
	type bin struct{ students, tasks int }
	var all [2 * logitRange / width]bin
	for _, ability := range f.calibration.Ability {
		if !math.IsNaN(ability) {
			all[logitBin(ability, len(all))].students++
		}
	}
	for _, difficulty := range f.calibration.Difficulty {
		if !math.IsNaN(difficulty) {
			all[logitBin(difficulty, len(all))].tasks++
		}
	}
	from, to := occupied(all[:])
	bins := all[from:to]
	edges := func(first int) []float64 {
		return each(len(bins), func(i int) float64 { return float64(first+i)*width - logitRange })
	}
	return f.explain(schema.WrightTable.New(
		schema.FromLogits.With(edges(from)),
		schema.ToLogits.With(edges(from+1)),
		schema.Students.Means("Students whose ability is in the bin.").With(table.Map(bins, func(b bin) int { return b.students })),
		schema.Tasks.Means("Tasks whose difficulty is in the bin.").With(table.Map(bins, func(b bin) int { return b.tasks })),
	), "")
}

// logitRange bounds histograms of logits on both sides. What lies beyond falls into the outermost bins.
const logitRange = 32

func logitBin(logits float64, bins int) int {
	return min(max(int(math.Floor(logits*float64(bins)/(2*logitRange)))+bins/2, 0), bins-1)
}
