package estimate

import "math"

type features [6]float64

func (x *features) dot(w *features) float64 {
	return (x[0]*w[0] + x[1]*w[1]) + (x[2]*w[2] + x[3]*w[3]) + (x[4]*w[4] + x[5]*w[5])
}

// set stores each feature in place. Assigning an array would build it first, and wait to copy it.
func (x *features) set(a, b, c, d, e, f float64) {
	x[0], x[1], x[2], x[3], x[4], x[5] = a, b, c, d, e, f
}

// add adds a multiple of y.
func (x *features) add(times float64, y *features) {
	x[0], x[1], x[2] = x[0]+times*y[0], x[1]+times*y[1], x[2]+times*y[2]
	x[3], x[4], x[5] = x[3]+times*y[3], x[4]+times*y[4], x[5]+times*y[5]
}

// correction is a logistic regression for each kind of try, fitted by gradient steps. Every attempt teaches all kinds
// as well as its own, so that a rare kind starts from what the others have learned.
type correction struct {
	weights, gradients [tryKinds]features
	seenOfKind         [tryKinds]float64
	pending            int // attempts since the last step
}

const (
	correctionBatch = 16 // the fewest attempts in a step
	correctionRate  = 0.045
	correctionDecay = 0.002
	maxWeight       = 4
)

func (c *correction) observe(kind int, x *features, residual float64) {
	c.gradients[kind].add(residual, x)
	c.seenOfKind[kind]++
	c.pending++
}

// correctionRateAfter falls with the attempts seen, and is at most 1/n for a step of n attempts.
func correctionRateAfter(seen float64, pending int) float64 {
	if rate := correctionRate / math.Sqrt(1+correctionDecay*seen); rate*float64(pending) <= 1 {
		return rate
	}
	return 1 / float64(pending)
}

func (c *correction) stepIfDue() {
	if c.pending >= correctionBatch {
		c.step()
	}
}

func (c *correction) step() {
	rate := func(seen float64) float64 { return correctionRateAfter(seen, c.pending) }
	var shared features
	sharedRate := rate(c.seenOfKind[firstTry] + c.seenOfKind[retryUnsolved] + c.seenOfKind[retrySolved])
	for k := range shared {
		shared[k] = sharedRate * (c.gradients[firstTry][k] + c.gradients[retryUnsolved][k] + c.gradients[retrySolved][k])
	}
	for kind := range c.weights {
		weights, ownRate := &c.weights[kind], rate(c.seenOfKind[kind])
		for k := range weights {
			weights[k] = clamp(weights[k]+shared[k]+ownRate*c.gradients[kind][k], maxWeight)
		}
	}
	c.gradients, c.pending = [tryKinds]features{}, 0
}
