package estimate

import (
	"context"
	"math"

	"example.com/pipeline/history"
)

// Fit statistics judge a response by the forecast that the student's other responses give. Leaving a response out
// divides the posterior by its likelihood; for a normal posterior, the log odds of success then come to
// mean − b − variance/2 if it was solved and mean − b + variance/2 if it was not.

// Discrimination is fitted to bands of those log odds, so that it takes one pass over the log.
const (
	bandCount      = 16
	bandsPerSpread = 2.5
)

type band struct {
	responses, solved uint32
	ability           float64 // the sum of the left-out abilities
}

type itemSums struct {
	squares, variances, standardised float64 // of the residuals
	bands                            [bandCount]band
}

func (f *fit) addItemFit(ctx context.Context, c *Calibration) {
	f.shareOdds()
	sums := make([]itemSums, f.log.tasks) // too large for each shard to have its own
	for student, ability := range f.abilities {
		if student%studentsPerCheck == 0 && ctx.Err() != nil {
			return
		}
		f.addResiduals(sums, f.shards[0].tasks, ability, f.records.Of(student))
	}
	nan, tasks := math.NaN(), f.log.tasks
	c.Infit, c.Outfit = filled(tasks, nan), filled(tasks, nan)
	c.Discrimination, c.DiscriminationSE = filled(tasks, nan), filled(tasks, nan)
	for _, task := range f.attempted {
		total := &sums[task]
		c.Infit[task] = total.squares / total.variances
		c.Outfit[task] = total.standardised / float64(f.responses[task])
		if f.failures[task] > 0 && f.failures[task] < f.responses[task] {
			c.Discrimination[task], c.DiscriminationSE[task] = discrimination(total.bands[:], f.difficulty[task])
		}
	}
}

func (f *fit) addResiduals(sums []itemSums, tasks []taskSums, ability posterior, record []history.Response) {
	// An ability with one response left out takes only two values, by that response's outcome.
	var leftOut, inverseOdds [2]float64
	var bands [2]int
	for solved, sign := range [2]float64{0.5, -0.5} {
		leftOut[solved] = clamp(ability.mean+sign*ability.sd*ability.sd, maxEstimate)
		inverseOdds[solved] = exp(-leftOut[solved])
		bands[solved] = min(max(int(leftOut[solved]/f.spread*bandsPerSpread+bandCount/2), 0), bandCount-1)
	}
	for _, response := range record {
		solved, task := response.Solved(), &sums[response.Task()]
		against := tasks[response.Task()].odds * inverseOdds[solved]
		success := chance(against)
		chances := [2]float64{against * success, success}
		miss := chances[1-solved]
		task.squares += miss * miss
		task.variances += chances[0] * chances[1]
		task.standardised += miss / chances[solved]
		if len(record) == 1 {
			return // no other response says anything of the ability
		}
		band := &task.bands[bands[solved]]
		band.responses++
		band.solved += uint32(solved)
		band.ability += leftOut[solved]
	}
}

const (
	// slopePrecision is that of the discrimination's prior around 1, which keeps it finite when ability splits the
	// outcomes cleanly.
	slopePrecision = 1.0 / 4
	maxSlopeSteps  = 40
	slopeTolerance = 1e-3
	// slopeDamping shortens the longest step allowed with each one taken.
	slopeDamping = 0.2
)

// discrimination is the slope of a logistic regression of success on the bands' abilities, by Newton's method.
func discrimination(bands []band, difficulty float64) (slope, standardError float64) {
	type point struct{ ability, responses, solved float64 }
	points := make([]point, 0, bandCount)
	for _, band := range bands {
		if n := float64(band.responses); n > 0 {
			points = append(points, point{ability: band.ability / n, responses: n, solved: float64(band.solved)})
		}
	}
	if len(points) < 2 {
		return math.NaN(), math.NaN()
	}
	slope, intercept := 1.0, -difficulty
	for steps := range maxSlopeSteps {
		var residual, weight, moment float64
		slopeResidual, slopeWeight := (1-slope)*slopePrecision, slopePrecision
		for _, p := range points {
			success := chance(exp(-clamp(intercept+slope*p.ability, maxEstimate)))
			r, w := p.solved-p.responses*success, p.responses*success*(1-success)
			residual, weight, moment = residual+r, weight+w, moment+w*p.ability
			slopeResidual, slopeWeight = slopeResidual+r*p.ability, slopeWeight+w*p.ability*p.ability
		}
		centre := moment / weight
		information := slopeWeight - moment*centre
		slopeStep, interceptStep := (slopeResidual-residual*centre)/information, residual/weight
		length := max(math.Abs(slopeStep), math.Abs(interceptStep))
		share := min(1, 1/(1+slopeDamping*float64(steps))/length)
		slope, intercept = slope+share*slopeStep, intercept+share*(interceptStep-slopeStep*centre)
		standardError = 1 / math.Sqrt(information)
		if length < slopeTolerance {
			break
		}
	}
	return slope, standardError
}
