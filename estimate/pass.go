package estimate

import (
	"context"
	"math"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/prefetch"
)

// The marginal likelihood integrates over each ability. Past a short record, a variational normal stands in for that,
// evaluated at its mean ± its standard deviation: two nodes, which cost one division a response and no exp.

// taskSums is what a shard's pass adds up for a task, over both nodes.
type taskSums struct {
	odds                  float64 // e^b, beside the sums so that a response touches one cache line
	failures, information float64 // expected
}

// term is a response's expected failures over both nodes, and its information at each.
type term struct{ failures, high, low float64 }

// studentSums is what a pass adds up over the students of a linked set.
type studentSums struct {
	squares  float64 // Σ mean²
	measured float64 // Σ (1 − variance / spread²): how many students' worth the responses say about abilities
}

// pass brings every ability up to date with the difficulties, and leaves the tasks' sums in the shards.
func (f *fit) pass(ctx context.Context) []studentSums {
	f.shareOdds()
	f.layGrid()
	precision := 1 / (f.spread * f.spread)
	var sums [shardCount][]studentSums
	var ahead [shardCount]*prefetch.Walk
	for i := range sums {
		ahead[i] = prefetch.NewWalk(f.records).ByTask(f.shards[i].tasks)
		sums[i] = make([]studentSums, f.sets, f.sets+cacheLinePadding)
	}
	f.eachStudent(ctx, func(shard, student int) {
		ahead[shard].At(student)
		s, ability := &f.shards[shard], &f.abilities[student]
		record := f.records.Of(student)
		if len(record) == 0 { // a selection may hold only a student's retries, which leaves the prior
			*ability = posterior{sd: f.spread}
			return
		}
		var missed float64
		if len(record) <= shortRecord {
			*ability = s.integrate(&f.grid, record, f.curves(s, record))
		} else {
			*ability, missed = s.settle(*ability, record, f.placeOdds, precision)
		}
		set := &sums[shard][f.taskSet[record[0].Task()]]
		set.squares += ability.mean * ability.mean
		set.measured += 1 - (ability.sd*ability.sd+missed)*precision
	})
	for _, part := range sums[1:] {
		for set := range part {
			sums[0][set].squares += part[set].squares
			sums[0][set].measured += part[set].measured
		}
	}
	f.passes++
	return sums[0]
}

// cacheLinePadding keeps what different cores write off one another's cache lines.
const cacheLinePadding = 8

// shareOdds readies the shards for a pass. The odds against a response are its task's times its place's, over e^ability.
func (f *fit) shareOdds() {
	var gain knotWeights
	if f.learns {
		gain = f.gain
	}
	for _, task := range f.attempted {
		fresh := taskSums{odds: exp(f.difficulty[task] + f.meanGain(task, &gain))}
		for i := range f.shards {
			f.shards[i].tasks[task] = fresh
		}
	}
	for k := range f.places {
		f.placeOdds[k] = exp(-f.places[k].on(&gain))
	}
	for i := range f.shards {
		clear(f.shards[i].placeFailures)
	}
}

// expected returns a task's failures and information, as of the last pass.
func (f *fit) expected(task int32) (failures, information float64) {
	for i := range f.shards {
		failures += f.shards[i].tasks[task].failures / 2
		information += f.shards[i].tasks[task].information / 2
	}
	return failures, information
}

const (
	// A Newton step up to linearStep is short enough to carry into the tasks' sums by their derivatives.
	linearStep      = 0.3
	maxStudentSteps = 50
	// A step is cut to trustRadius, which shrinks with each one so that the steps cannot cycle.
	trustRadius, trustDecay = 1.5, 0.1
)

// settle takes Newton steps on the two nodes of an ability, nearly always one, and adds the record to the tasks' sums.
func (s *shard) settle(ability posterior, record []history.Response, placeOdds []float64, precision float64) (settled posterior, missed float64) {
	var stepHigh, stepLow float64
	for steps := range maxStudentSteps {
		high, low := s.evaluate(ability, record, placeOdds)
		missed = missedVariance(high, low, ability.sd, precision)
		// The entropy, log sd, holds the nodes apart, and the prior draws each to 0.
		apart := 1 / ability.sd
		coupling := apart * apart / 2
		high.gradient += apart - (ability.mean+ability.sd)*precision
		low.gradient -= apart + (ability.mean-ability.sd)*precision
		high.curvature += precision + coupling
		low.curvature += precision + coupling
		inverse := 1 / (high.curvature*low.curvature - coupling*coupling)
		stepHigh = (low.curvature*high.gradient + coupling*low.gradient) * inverse
		stepLow = (high.curvature*low.gradient + coupling*high.gradient) * inverse

		// The length also counts the relative change of the sd, which must stay positive.
		length := max(math.Abs(stepHigh), math.Abs(stepLow), math.Abs(stepHigh-stepLow)*apart)
		if limit := trustRadius / (1 + trustDecay*float64(steps)); length > limit {
			stepHigh, stepLow = stepHigh*limit/length, stepLow*limit/length
		}
		ability = posterior{mean: clamp(ability.mean+(stepHigh+stepLow)/2, maxEstimate), sd: ability.sd + (stepHigh-stepLow)/2}
		if length <= linearStep {
			break
		}
	}
	s.addTerms(record, stepHigh, stepLow)
	return ability, missed
}

// addTerms adds a record to the tasks' sums as it is after a step of the nodes.
func (s *shard) addTerms(record []history.Response, stepHigh, stepLow float64) {
	tasks, terms, placeFailures := s.tasks, s.terms[:len(record)], s.placeFailures[:len(record)]
	for k, response := range record {
		task, term := &tasks[response.Task()], &terms[k]
		failures := term.failures - term.high*stepHigh - term.low*stepLow
		placeFailures[k] += failures
		task.failures += failures
		task.information += term.high + term.low
	}
}

// missedVariance is the next term of the posterior's variance, past what two nodes give. They see the curvature between
// them, where a normal feels that at them, and a skewed posterior is wider still.
func missedVariance(high, low node, sd, precision float64) float64 {
	between := 1 / ((low.gradient-high.gradient)/(2*sd) + precision)
	at := 1 / ((high.curvature+low.curvature)/2 + precision)
	skew := (high.curvature - low.curvature) * at
	return at*(1+skew*skew/8) - between
}

// failureAtNodes is the chance of failing a task at each of two abilities, all given as odds.
func failureAtNodes(task, high, low float64) (atHigh, atLow float64) {
	shared := task / ((high + task) * (low + task))
	return shared * (low + task), shared * (high + task)
}

// meanAtNodes is the chance of failing a task and the information of the response, averaged over the two nodes.
func meanAtNodes(task, high, low float64) (failure, information float64) {
	atHigh, atLow := failureAtNodes(task, high, low)
	return (atHigh + atLow) / 2, (atHigh - atHigh*atHigh + atLow - atLow*atLow) / 2
}

// node is the gradient of a record's log likelihood at one ability, and its negated second derivative.
type node struct{ gradient, curvature float64 }

func (s *shard) evaluate(ability posterior, record []history.Response, placeOdds []float64) (high, low node) {
	oddsHigh, oddsLow := exp(ability.mean+ability.sd), exp(ability.mean-ability.sd)
	tasks, terms, placeOdds := s.tasks, s.terms[:len(record)], placeOdds[:len(record)]
	var solved uint32
	for k, response := range record {
		failHigh, failLow := failureAtNodes(tasks[response.Task()].odds*placeOdds[k], oddsHigh, oddsLow)
		informationHigh, informationLow := failHigh-failHigh*failHigh, failLow-failLow*failLow
		terms[k] = term{failures: failHigh + failLow, high: informationHigh, low: informationLow}
		high.gradient += failHigh
		low.gradient += failLow
		high.curvature += informationHigh
		low.curvature += informationLow
		solved += uint32(response.Solved())
	}
	failed := float64(len(record) - int(solved))
	high.gradient -= failed
	low.gradient -= failed
	return high, low
}
