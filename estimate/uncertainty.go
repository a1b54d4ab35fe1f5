package estimate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// taskError is the variance of a difficulty, in two parts, and its bias.
type taskError struct {
	// local holds against the tasks taken with it. It is a multiple of 1/information, so that a refit can rescale it.
	local float64
	// shared is the rest, which moves such tasks together.
	shared float64
	// bias is how far selection on speed has moved the fitted difficulty.
	bias float64
}

// taskErrors returns the variance of each difficulty, by task.
func (f *fit) taskErrors(ctx context.Context) []taskError {
	result := filled(f.log.tasks, taskError{local: 1})
	if len(f.attempted) == 0 {
		return result
	}
	l := f.measureLinking(ctx)
	covariance := l.covariance()
	spread, spreadInformation := l.response(covariance, logSpread)
	spreadVariance := 1 / (min(max(spreadInformation, 0), l.spreadLimit) + 2*spreadPriorStudents)
	biases, selection := f.selectionErrors(l, covariance)

	groupGiven := make([]float64, l.groups)
	for _, index := range f.attempted {
		groupGiven[l.tasks[index].group] += l.tasks[index].given
	}
	for i, index := range f.attempted {
		task, set := &l.tasks[index], f.setInformation[f.taskSet[index]]
		own := 1 / max(task.given-task.lost, f.priorPrecision(index))
		// Moving with the group and moving with the linked set each give a floor; small sets can share a group.
		sampling := max(own,
			l.variance(covariance, task)+own*(1-task.given/groupGiven[task.group]),
			1/set.free+own*(1-f.information[index]/set.given))
		slope := l.project(spread, task)
		result[index] = taskError{
			local: own * f.information[index], shared: sampling - own + slope*slope*spreadVariance + selection[i], bias: biases[i],
		}
	}
	return result
}

// shifts is how far each difficulty, in the order of f.attempted, would move with a revision of the abilities, while
// the mean ability of each linked set stays at 0.
func (f *fit) shifts(l *linking, covariance *mat.SymDense, revision int) []float64 {
	direction, _ := l.response(covariance, revision)
	shifts, moved, leverage := make([]float64, len(f.attempted)), make([]float64, f.sets), make([]float64, f.sets)
	for i, index := range f.attempted {
		task, set := &l.tasks[index], f.taskSet[index]
		shifts[i] = l.project(direction, task)
		moved[set] += shifts[i] * task.leverage
		leverage[set] += task.leverage
	}
	for i, index := range f.attempted {
		shifts[i] -= moved[f.taskSet[index]] / leverage[f.taskSet[index]]
	}
	return shifts
}

// leastBias is the root mean square, in logits, below which biases are not worth a pass and count as 0.
const leastBias = 0.02

// selectionErrors gives each difficulty's bias from selection on speed, and the variance that selection leaves after that is
// taken off: the square of what retries would change. That shows how the tasks move against one another
// better than which stays put, so its square is averaged over a second anchor, the mean task.
func (f *fit) selectionErrors(l *linking, covariance *mat.SymDense) (biases, variances []float64) {
	biases, doubts := f.shifts(l, covariance, bySpeed), f.shifts(l, covariance, byRetries)
	meanTask := stat.Mean(doubts, nil)
	variances = make([]float64, len(doubts))
	for i, doubt := range doubts {
		variances[i] = (doubt*doubt + (doubt-meanTask)*(doubt-meanTask)) / 2
	}
	if floats.Dot(biases, biases) < leastBias*leastBias*float64(len(biases)) {
		clear(biases)
	}
	floats.Scale(-1, biases)
	return biases, variances
}

// removeBiases corrects the difficulties of a solved fit, and lets the abilities follow.
func (f *fit) removeBiases(ctx context.Context, taskErrors []taskError) {
	if !slices.ContainsFunc(taskErrors, func(e taskError) bool { return e.bias != 0 }) {
		return
	}
	for _, task := range f.attempted {
		f.difficulty[task] = clamp(f.difficulty[task]-taskErrors[task].bias, maxEstimate)
	}
	f.pass(ctx)
}

// covariance inverts the part of the matrix that is about difficulties. It is zero if that is singular.
func (l *linking) covariance() *mat.SymDense {
	n := l.groups + trends
	information, covariance := mat.NewSymDense(n, nil), mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			information.SetSym(i, j, l.at(i, j))
		}
		// A trend is empty where every task is its own group.
		information.SetSym(i, i, l.at(i, i)+1e-6)
	}
	var factors mat.Cholesky
	if !factors.Factorize(information) || factors.InverseTo(covariance) != nil {
		covariance.Zero()
	}
	return covariance
}

// response returns how far each direction moves for a unit of one of the prior's parameters, and the information on
// that parameter that is left once they have moved.
func (l *linking) response(covariance *mat.SymDense, parameter int) (moves *mat.VecDense, information float64) {
	n, column := l.groups+trends, l.groups+parameter
	gradient, moves := mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	for i := range n {
		gradient.SetVec(i, -l.at(i, column))
	}
	moves.MulVec(covariance, gradient)
	return moves, l.at(column, column) - mat.Dot(gradient, moves)
}

// project turns the moves of the directions into a task's.
func (l *linking) project(moves *mat.VecDense, task *linkedTask) float64 {
	move := moves.AtVec(task.group)
	for a, trend := range task.trend {
		move += trend * moves.AtVec(l.groups+a)
	}
	return move
}

// variance is that of the part of a task's difficulty that the directions carry.
func (l *linking) variance(covariance *mat.SymDense, task *linkedTask) float64 {
	variance := covariance.At(task.group, task.group)
	for a, trend := range task.trend {
		variance += 2 * trend * covariance.At(task.group, l.groups+a)
		for b, other := range task.trend {
			variance += trend * other * covariance.At(l.groups+a, l.groups+b)
		}
	}
	return math.Max(variance, 0)
}
