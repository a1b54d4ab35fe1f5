package estimate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/pipeline/history"
)

// Two nodes misjudge the wide posterior of a short record by a little, and in an adaptive design that little is
// multiplied into the unit of the scale. Records up to this length are therefore integrated over a grid.
const shortRecord = 10

const (
	gridNodes   = 16
	gridSpacing = 0.6 // in spreads of ability
)

// grid is evenly spaced abilities, with the curves that every short record needs.
type grid struct {
	prior, odds [gridNodes]float64
	powers      [3][gridNodes]float64 // of the abilities: 1, θ and θ²
	// leastVariance is that of an ability placed evenly between two nodes, which is as fine as the grid can tell.
	leastVariance float64
	failure       [][gridNodes]float64 // by task; nil where each response has its curve worked out
}

func (f *fit) layGrid() {
	g := &f.grid
	for k := range gridNodes {
		z := (float64(k) - (gridNodes-1)/2.0) * gridSpacing
		ability := z * f.spread
		g.powers[0][k], g.powers[1][k], g.powers[2][k] = 1, ability, ability*ability
		g.prior[k], g.odds[k] = exp(-z*z/2), exp(ability)
	}
	spacing := gridSpacing * f.spread
	g.leastVariance = spacing * spacing / 12
	// Where places count, responses share no curves. With many tasks, fetching a curve takes longer than making it.
	const mostShared = 8000
	if f.learns || f.log.tasks > mostShared {
		g.failure = nil
		return
	}
	g.failure = slices.Grow(g.failure[:0], f.log.tasks)[:f.log.tasks]
	for _, task := range f.attempted {
		g.fillCurve(&g.failure[task], exp(f.difficulty[task]))
	}
}

// fillCurve gives the chance of failure at each node.
func (g *grid) fillCurve(failure *[gridNodes]float64, against float64) {
	for k := range gridNodes {
		failure[k] = against / (against + g.odds[k])
	}
}

// curves returns each response's chances of failure.
func (f *fit) curves(s *shard, record []history.Response) (curves [shortRecord]*[gridNodes]float64) {
	for k, response := range record {
		if f.grid.failure != nil {
			curves[k] = &f.grid.failure[response.Task()]
		} else {
			curves[k] = &s.curves[k]
			f.grid.fillCurve(curves[k], s.tasks[response.Task()].odds*f.placeOdds[k])
		}
	}
	return curves
}

// integrate returns the posterior after a short record, and adds the record to the tasks' sums.
func (s *shard) integrate(g *grid, record []history.Response, curves [shortRecord]*[gridNodes]float64) posterior {
	weights := &s.weights
	*weights = g.prior
	for place, response := range record {
		// Each factor is the likelihood but for its sign, which all nodes share and the division by the total undoes.
		// The offset keeps a success possible where the chance of failure rounds to 1.
		failure, solved := curves[place], float64(response.Solved())*(1+1e-15)
		for k := 0; k <= gridNodes-4; k += 4 {
			weights[k] *= failure[k] - solved
			weights[k+1] *= failure[k+1] - solved
			weights[k+2] *= failure[k+2] - solved
			weights[k+3] *= failure[k+3] - solved
		}
	}
	share := 1 / floats.Dot(weights[:], g.powers[0][:])
	for place, response := range record {
		task, expected := &s.tasks[response.Task()], share*floats.Dot(weights[:], curves[place][:])
		s.placeFailures[place] += 2 * expected
		task.failures += 2 * expected
		task.information += 2 * expected * (1 - expected)
	}
	mean := share * floats.Dot(weights[:], g.powers[1][:])
	variance := share*floats.Dot(weights[:], g.powers[2][:]) - mean*mean
	return posterior{mean: mean, sd: math.Sqrt(max(variance, g.leastVariance))}
}
