package metrics

import (
	"math"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// againstRow sets a group's first tries in a topic against the others' at the same tasks.
type againstRow struct {
	topic
	tally.Outcomes
	students int
	// excess has, by the group's students, how far their success stands above the others'.
	excess contrast.Clusters
	// luckSquares sums, over the other students, the square of what each one's luck adds to that yardstick.
	luckSquares float64
}

func (r againstRow) othersRatio() float64 { return r.Ratio() - r.excess.Mean() }

func (r againstRow) margin(significance float64) float64 {
	variance := r.excess.Variance(r.othersRatio()) + r.luckSquares/square(r.excess.Size)
	return contrast.CriticalT(significance, r.excess.Freedom()) * math.Sqrt(variance)
}

// againstEveryoneTable has rows only in a report on chosen groups.
func (f *figures) againstEveryoneTable() *table.Table {
	const significance = 0.05
	var rows []againstRow
	reason := "It is for a report with --group."
	if len(f.log.Scope.Groups) > 0 {
		rows, reason = f.againstEveryone(), "No other student tried the same tasks."
	}
	standing := func(r againstRow) schema.Direction {
		margin := r.margin(significance)
		if r.kind != schema.AllTasks {
			margin = r.margin(significance / float64(len(rows)-1))
		}
		return direction(r.excess.Mean(), margin, margin)
	}
	return f.explain(schema.AgainstEveryoneTable.New(
		schema.TopicKind.With(table.Map(rows, func(r againstRow) schema.Topic { return r.kind })),
		schema.TopicName.With(table.Map(rows, func(r againstRow) string { return r.name })),
		schema.Students.Means("The group's students with a first try in it.").With(table.Map(rows, func(r againstRow) int { return r.students })),
		schema.Attempts.Titled("First tries").Means("Their first tries, at tasks that others have tried too.").
			With(table.Map(rows, func(r againstRow) int { return int(r.Attempts) })),
		schema.FirstTryRatio.With(table.Map(rows, againstRow.Ratio)),
		schema.OthersRatio.With(table.Map(rows, againstRow.othersRatio)),
		schema.Difference.With(table.Map(rows, func(r againstRow) float64 { return r.excess.Mean() })),
		schema.DifferenceMargin.With(table.Map(rows, func(r againstRow) float64 { return r.margin(significance) })),
		schema.Standing.With(table.Map(rows, standing)),
	), reason)
}

// inTopic is what one student brings to a row.
type inTopic struct {
	own  trials
	luck float64
	met  bool
}

func (f *figures) againstEveryone() []againstRow {
	everyone := newSource(f.everyone, f.settings)
	a, topics, isOwn := &everyone.attempts, everyone.topics(), f.everyone.Having(history.Group, f.log.Scope.Groups...)
	others := make([]tally.Outcomes, len(f.tasks))
	for i, task := range a.Task {
		if a.IsFirstTry(i) && !isOwn(i) {
			others[task].Add(a.Solved[i])
		}
	}
	rows := table.Map(topics.all, func(t topic) againstRow { return againstRow{topic: t} })
	sums := make([]inTopic, len(rows))
	var met []int
	for student := range f.byStudent {
		for _, row := range f.everyone.Attempts.OfStudent(student) {
			i := int(row)
			own, yardstick, solved := f.byTask[a.Task[i]].First, others[a.Task[i]], float64(a.Solved[i])
			if own.Attempts == 0 || yardstick.Attempts == 0 || !a.IsFirstTry(i) {
				continue
			}
			topics.each(i, func(topic int) {
				if !sums[topic].met {
					sums[topic].met, met = true, append(met, topic)
				}
				if isOwn(i) {
					sums[topic].own.add(trials{1, solved, yardstick.Ratio()})
					rows[topic].Add(a.Solved[i])
				} else {
					sums[topic].luck += share(own.Attempts, yardstick.Attempts) * (solved - yardstick.Ratio())
				}
			})
		}
		for _, topic := range met {
			rows[topic].addStudent(sums[topic])
			sums[topic] = inTopic{}
		}
		met = met[:0]
	}
	return slices.DeleteFunc(rows, func(r againstRow) bool { return r.Attempts == 0 })
}

func (r *againstRow) addStudent(student inTopic) {
	r.luckSquares += square(student.luck)
	if own := student.own; own.n > 0 {
		r.students++
		r.excess.Add(own.n, own.successes-own.expected)
	}
}
