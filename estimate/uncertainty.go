package estimate

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"
)

// taskError is the variance of a difficulty, in two parts.
type taskError struct {
	// local holds against the tasks taken with it. It is a multiple of 1/information, so that a refit can rescale it.
	local float64
	// shared is the rest, which moves such tasks together.
	shared float64
}

// taskErrors returns the variance of each difficulty, by task, and the adjustment that the fit needs, if any.
func (f *fit) taskErrors(ctx context.Context) ([]taskError, *adjustment) {
	result := filled(f.log.tasks, taskError{local: 1})
	if len(f.attempted) == 0 {
		return result, nil
	}
	retries, credibility := f.revisionsByRetries(ctx)
	l := f.measureLinking(ctx, retries, f.revisionsBySpeed(ctx))
	covariance := l.covariance()
	adjustment, doubts := f.selectionErrors(l, covariance, credibility)

	groupGiven := make([]float64, l.groups)
	for _, index := range f.attempted {
		groupGiven[l.tasks[index].group] += l.tasks[index].given
	}
	for _, index := range f.attempted {
		task, set := &l.tasks[index], f.setInformation[f.taskSet[index]]
		own := 1 / max(task.given-task.lost, f.priorPrecision(index))
		// Moving with the group and moving with the linked set each give a floor; small sets can share a group.
		sampling := max(own,
			l.variance(covariance, task)+own*(1-task.given/groupGiven[task.group]),
			1/set.free+own*(1-f.information[index]/set.given))
		result[index] = taskError{local: own * f.information[index], shared: sampling - own + doubts[index]}
	}
	return result, adjustment
}

// covariance inverts the matrix over the directions that are estimated: the difficulties' and the spread. Its other
// entries are zero, as are those of the difficulties if their part is singular.
func (l *linking) covariance() *mat.SymDense {
	n := l.groups + trends
	information, covariance := mat.NewSymDense(n, nil), mat.NewSymDense(l.matrix.Rows, nil)
	for i := range n {
		for j := i; j < n; j++ {
			information.SetSym(i, j, l.at(i, j))
		}
		// A trend is empty where every task is its own group.
		information.SetSym(i, i, l.at(i, i)+1e-6)
	}
	var factors mat.Cholesky
	var inverse mat.SymDense
	if factors.Factorize(information) && factors.InverseTo(&inverse) == nil {
		covariance.CopySym(&inverse)
	}
	moves, spreadInformation := l.response(covariance, logSpread)
	moves.SetVec(l.groups+logSpread, 1)
	covariance.SymRankOne(covariance, 1/(min(max(spreadInformation, 0), l.spreadLimit)+2*spreadPriorStudents), moves)
	return covariance
}

// response returns how far the directions of a covariance move for a unit of a later one, and the information on that
// one that is left once they have moved.
func (l *linking) response(covariance *mat.SymDense, direction int) (moves *mat.VecDense, information float64) {
	column := l.groups + direction
	gradient, moves := mat.NewVecDense(l.matrix.Rows, nil), mat.NewVecDense(l.matrix.Rows, nil)
	for i := range column {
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
