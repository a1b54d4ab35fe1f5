package findings

import (
	"context"
	"slices"

	"example.com/pipeline/metrics/internal/changes"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

// followTasks finds the changes. A task that has changed is from then on judged as it is meant to be, not by its whole history.
func (s *survey) followTasks(ctx context.Context) (err error) {
	s.changes, err = changes.Find(ctx, changes.Input{
		Log: s.log, Calibration: s.calibration, Times: s.times, Exits: s.exits, AsOf: s.asOf, Tested: s.tested, Usual: s.usualEases(),
		Rules: changes.Rules{
			MinStudents: s.MinStudents, RecentDays: s.RecentDays, Significance: s.Significance,
			MinGap: s.MinGap, ChangeRatio: s.ChangeRatio, Declared: s.Declared,
		},
	})
	if err != nil {
		return err
	}
	success := s.changes.Measures[changes.Success]
	for _, task := range s.tested {
		if settled, changed := s.changes.Settled(changes.Success, task); changed && settled.Count > 0 {
			now, ever := success.Level(settled), success.Level(s.changes.Whole(changes.Success, task))
			s.difficulties[task].Value -= now.Value - ever.Value
			s.difficulties[task].Variance += max(0, now.Variance-ever.Variance)
		}
	}
	return nil
}

// usualEases gives how much easier each task would be if it were like the rest of its level, or without levels like all tasks.
func (s *survey) usualEases() func(task int) contrast.Estimate {
	const leastSpread = 0.1 // logits; an estimate of 0 would be too sure
	peers := s.byLevel
	if len(peers) == 0 {
		peers = [][]int{s.linked(s.tested)}
	}
	var all []reading
	for _, tasks := range peers {
		all = append(all, departures(table.Map(tasks, s.difficulty), s.MinGap)...)
	}
	usual := slices.Repeat([]contrast.Estimate{contrast.Unknown()}, len(s.Tasks))
	if spread := max(leastSpread, spreadOf(all)); len(all) >= contrast.LeastForSpread {
		for _, d := range all {
			usual[d.task] = contrast.Estimate{Value: d.Value, Variance: spread*spread + d.Variance - s.difficulty(d.task).Variance}
		}
	}
	return func(task int) contrast.Estimate { return usual[task] }
}
