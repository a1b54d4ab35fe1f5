package estimate

import (
	"context"
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/internal/rowset"
	"example.com/pipeline/table"
)

// Replayed is what an updater made of a log.
type Replayed struct {
	Scores
	Ratings // the last
	// Weeks holds the weeks with attempts, in order; none without dates.
	Weeks []Week
}

// Week is the task ratings at the end of a week.
type Week struct {
	Monday arrow.Date32
	// Tasks lists those attempted in the week, ascending. Every replay of a log shares it, so callers must not change it.
	Tasks      []int32
	Difficulty []float64 // of Tasks
	// Mean and SD describe the ratings of all tasks attempted so far, and so show drift.
	Mean, SD float64
}

// blockLength is how many one-attempt batches go to an updater in a call: few enough that their forecasts stay in cache.
const blockLength = 2048

// Replay runs a model over a log in order, and scores its forecast of each attempt from the batches before it.
func Replay(ctx context.Context, model Model, log *Responses, settings Settings) (*Replayed, error) {
	return (&replay{log: log}).run(ctx, model, settings)
}

// Forecasts returns the forecast of each attempt that Replay scores.
func Forecasts(ctx context.Context, model Model, log *Responses, settings Settings) ([]float32, error) {
	r := &replay{log: log, kept: make([]float32, log.Len())}
	if _, err := r.run(ctx, model, settings); err != nil {
		return nil, err
	}
	return r.kept, nil
}

func (r *replay) run(ctx context.Context, model Model, settings Settings) (*Replayed, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	log := r.log
	r.updater, r.batch, r.seen = model.New(log.students, log.tasks, settings), settings.Batch, rowset.New(log.tasks)
	var result Replayed
	if len(log.weeks()) == 0 {
		r.batch = BatchAttempt
		if err := r.runUntil(ctx, log.Len()); err != nil {
			return nil, err
		}
	}
	for _, week := range log.weeks() {
		if err := r.runUntil(ctx, week.end); err != nil {
			return nil, err
		}
		result.Weeks = append(result.Weeks, r.closeWeek(week))
	}
	result.Scores = r.scorer.scores()
	result.Ratings = r.lastRatings()
	return &result, nil
}

type replay struct {
	log     *Responses
	updater Updater
	batch   Batch
	scorer  scorer
	next    int        // the first attempt not yet replayed
	seen    rowset.Set // the tasks attempted so far
	buffer  []float64  // for forecasts, and between weeks for ratings
	kept    []float32  // every forecast, unless it is nil
}

// runUntil replays up to the end of a week, or of a log without dates.
func (r *replay) runUntil(ctx context.Context, end int) error {
	for r.next < end {
		if err := ctx.Err(); err != nil {
			return err
		}
		to, batchSize := r.nextBlock(r.next, end)
		block, forecasts := r.log.attempts.slice(r.next, to), r.scratch(to-r.next)
		r.updater.Update(block, batchSize, forecasts)
		r.scorer.add(forecasts, block.Solved)
		if r.kept != nil {
			for i, forecast := range forecasts {
				r.kept[r.next+i] = float32(forecast)
			}
		}
		r.next = to
	}
	return nil
}

func (r *replay) nextBlock(from, end int) (to, batchSize int) {
	switch r.batch {
	case BatchWeek:
		return end, end - from
	case BatchDay:
		batchSize = dayLength(r.log.days()[from:end])
		return from + batchSize, batchSize
	default:
		return min(end, from+blockLength), 1
	}
}

func (r *replay) scratch(n int) []float64 {
	r.buffer = slices.Grow(r.buffer[:0], n)[:n]
	return r.buffer
}

func (r *replay) closeWeek(week logWeek) Week {
	for _, task := range week.tasks {
		r.seen.Add(int(task))
	}
	ratings := r.scratch(r.log.tasks)[:0]
	for task := range r.seen.All() {
		ratings = append(ratings, r.updater.Difficulty(int32(task)))
	}
	mean, variance := stat.PopMeanVariance(ratings, nil)
	return Week{Monday: week.monday, Tasks: week.tasks, Difficulty: table.Map(week.tasks, r.updater.Difficulty), Mean: mean, SD: math.Sqrt(max(variance, 0))}
}

func (r *replay) lastRatings() Ratings {
	attempted := r.log.attempted()
	byTask := func(value func(int32) float64) []float64 {
		return valuesWhere(r.log.tasks, func(task int) bool { return attempted[task] }, value)
	}
	byStudent := func(value func(int32) float64) []float64 {
		return valuesWhere(r.log.students, func(student int) bool { return len(r.log.records.Of(student)) > 0 }, value)
	}
	last := Ratings{Ability: byStudent(r.updater.Ability), Difficulty: byTask(r.updater.Difficulty)}
	if counter, counts := r.updater.(Counter); counts {
		last.StudentCount, last.TaskCount = byStudent(counter.StudentCount), byTask(counter.TaskCount)
	}
	return last
}

func valuesWhere(n int, defined func(int) bool, value func(int32) float64) []float64 {
	values := filled(n, math.NaN())
	for i := range values {
		if defined(i) {
			values[i] = value(int32(i))
		}
	}
	return values
}
