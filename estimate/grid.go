package estimate

import "math"

// Two nodes misjudge the wide posterior of a short record by a little, and in an adaptive design that little is
// multiplied into the unit of the scale. Records up to this length are therefore integrated over a grid.
const shortRecord = 10

const (
	gridNodes   = 16
	gridSpacing = 0.6 // in spreads of ability
)

// grid is evenly spaced abilities, with the curves that every short record needs.
type grid struct {
	ability, prior [gridNodes]float64
	failure        [][gridNodes]float64 // by task
}

func (f *fit) layGrid() {
	g := &f.grid
	var odds [gridNodes]float64
	for k := range gridNodes {
		z := (float64(k) - (gridNodes-1)/2.0) * gridSpacing
		g.ability[k], g.prior[k], odds[k] = z*f.spread, exp(-z*z/2), exp(z*f.spread)
	}
	for _, task := range f.attempted {
		against := exp(f.difficulty[task])
		for k := range gridNodes {
			g.failure[task][k] = against / (against + odds[k])
		}
	}
}

// integrate returns the posterior after a short record, and adds the record to the tasks' sums.
func (g *grid) integrate(record []response, tasks []taskSums) posterior {
	weights := g.prior
	for _, response := range record {
		// The offset keeps a success possible where the chance of failure rounds to 1.
		failure, solved := &g.failure[response.task()], float64(response.solved())*(1+1e-15)
		for k := 0; k < gridNodes; k += 2 {
			weights[k] *= math.Abs(solved - failure[k])
			weights[k+1] *= math.Abs(solved - failure[k+1])
		}
	}
	var total, sum, squares float64
	for k, weight := range &weights {
		total += weight
		sum += weight * g.ability[k]
		squares += weight * g.ability[k] * g.ability[k]
	}
	share := 1 / total
	for _, response := range record {
		failure := &g.failure[response.task()]
		var even, odd float64
		for k := 0; k < gridNodes; k += 2 {
			even += weights[k] * failure[k]
			odd += weights[k+1] * failure[k+1]
		}
		task, expected := &tasks[response.task()], (even+odd)*share
		task.failures += 2 * expected
		task.information += 2 * expected * (1 - expected)
	}
	mean, spacing := sum*share, g.ability[1]-g.ability[0]
	// The grid cannot place an ability more finely than evenly between two nodes.
	return posterior{mean: mean, sd: math.Sqrt(max(squares*share-mean*mean, spacing*spacing/12))}
}
