package estimate

import (
	"context"
	"math"
	"sort"
	"sync"

	"gonum.org/v1/gonum/floats"

	"example.com/pipeline/history"
)

const (
	// difficultyPrecision is that of the prior of a task with only one kind of outcome: a normal of 3 logits.
	difficultyPrecision = 1.0 / 9
	// centrePrecision holds the centre of that prior near the log odds of failure, should all tasks be of that kind.
	centrePrecision = 4 * difficultyPrecision
	// spreadPriorStudents is the weight of the prior that abilities spread by one logit.
	spreadPriorStudents  = 4
	minSpread, maxSpread = 0.05, 6
	// maxEstimate keeps the odds finite whatever a step does; the priors keep real estimates well inside it.
	maxEstimate = 30
	// usualInformation is about that of one response.
	usualInformation = 0.2
)

// fit is a calibration under way.
type fit struct {
	log       *Responses
	selection Selection
	records   history.Records // the responses that the selection takes
	shards    [shardCount]shard
	design

	grid grid

	failureOdds    float64   // of the whole log, as a logarithm
	difficulty     []float64 // by task
	information    []float64 // by task, the prior's included, as of the last pass
	abilities      []posterior
	spread         float64
	shrinkage      float64          // the least precision of a difficulty's prior; 0 unless ratings feed back into the choice of tasks
	setInformation []setInformation // by linked set, as of the last pass

	learns                bool // whether passes count the gain, and steps fit it
	gain, knotInformation knotWeights
	placeOdds             []float64 // by place: e^−gain, as of the last pass

	search    quasiNewton
	passes    int
	warm      bool // started from another fit
	converged bool
}

// posterior describes what is known of an ability.
type posterior struct{ mean, sd float64 }

// shardCount is fixed, so that sums are added in the same order on any machine.
const shardCount = 4

// shard is a range of students, with the scratch space to work through them.
type shard struct {
	from, to int
	terms    []term
	tasks    []taskSums
	// By place in a record: the expected failures, over both nodes.
	placeFailures []float64
	curves        [shortRecord][gridNodes]float64
	weights       [gridNodes]float64
	_             [cacheLinePadding]float64
}

func newFit(log *Responses, selection Selection) *fit {
	f := &fit{
		log: log, selection: selection, records: log.records, spread: 1,
		difficulty: make([]float64, log.tasks), information: make([]float64, log.tasks),
		abilities: make([]posterior, log.students),
	}
	if selection == FirstAttempts {
		f.records = firstTriesOf(f.records)
	}
	f.cutShards()
	f.design = f.findDesign()
	floats.AddConst(1, f.knotInformation[:])
	f.placeOdds = make([]float64, len(f.places))
	var failures, responses float64
	for _, task := range f.attempted {
		failed, tried := float64(f.failures[task]), float64(f.responses[task])
		f.difficulty[task] = logOdds(failed, tried)
		failures, responses = failures+failed, responses+tried
	}
	f.failureOdds = logOdds(failures, responses)
	for student := range f.abilities {
		f.abilities[student].sd = 1 / math.Sqrt(1+usualInformation*float64(len(log.records.Of(student))))
	}
	return f
}

func logOdds(events, trials float64) float64 {
	return math.Log((events + 0.5) / (trials - events + 0.5))
}

// priorPrecision fades as a task gathers both outcomes. Little as the prior pulls one task, the pulls on thousands add
// up, and would bend a scale that only the students' prior holds straight.
func (f *fit) priorPrecision(task int32) float64 {
	rarer := min(f.failures[task], f.responses[task]-f.failures[task])
	return max(f.shrinkage, difficultyPrecision/(1+float64(rarer)/2))
}

// priorCentre returns the difficulties' mean by their priors' precisions, and the sum of those. Around that centre the
// pulls cancel, and leave the mean ability at 0.
func (f *fit) priorCentre() (centre, precision float64) {
	sum, precision := centrePrecision*f.failureOdds, centrePrecision
	for _, task := range f.attempted {
		sum += f.priorPrecision(task) * f.difficulty[task]
		precision += f.priorPrecision(task)
	}
	return sum / precision, precision
}

func (f *fit) startFrom(c *Calibration) {
	f.warm, f.shrinkage = true, c.shrinkage
	for _, task := range f.attempted {
		if !math.IsNaN(c.Difficulty[task]) {
			f.difficulty[task] = c.Difficulty[task]
		}
	}
	for student, ability := range c.Ability {
		if !math.IsNaN(ability) {
			f.abilities[student], f.spread = posterior{mean: ability, sd: c.AbilitySE[student]}, c.AbilitySD
		}
	}
	f.move(-1, c.adjustment)
	if c.gain != (knotWeights{}) {
		f.startLearning(c.gain)
	}
}

// cutShards gives each shard about as many attempts.
func (f *fit) cutShards() {
	starts, from := f.log.records.From, 0
	for i := range f.shards {
		limit := len(f.log.records.Responses) * (i + 1) / shardCount
		to := sort.Search(len(starts), func(student int) bool { return int(starts[student]) >= limit })
		longest := 0
		for student := from; student < to; student++ {
			longest = max(longest, len(f.log.records.Of(student)))
		}
		f.shards[i] = shard{
			from: from, to: to, terms: make([]term, longest),
			tasks: make([]taskSums, f.log.tasks), placeFailures: make([]float64, longest, longest+cacheLinePadding),
		}
		from = to
	}
}

// eachStudent visits the students, one goroutine a shard. It stops early if ctx is cancelled.
func (f *fit) eachStudent(ctx context.Context, visit func(shard, student int)) {
	var group sync.WaitGroup
	for i := range f.shards {
		group.Go(func() {
			for student := f.shards[i].from; student < f.shards[i].to; student++ {
				if student%studentsPerCheck == 0 && ctx.Err() != nil {
					return
				}
				visit(i, student)
			}
		})
	}
	group.Wait()
}

// eachRecord is eachStudent over those with responses.
func (f *fit) eachRecord(ctx context.Context, visit func(shard, student int, record []history.Response)) {
	f.eachStudent(ctx, func(shard, student int) {
		if record := f.records.Of(student); len(record) > 0 {
			visit(shard, student, record)
		}
	})
}
