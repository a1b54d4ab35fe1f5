package estimate

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// taskError is the variance of a difficulty, in two parts.
type taskError struct {
	// local holds against the tasks taken with it. It is a multiple of 1/information, so that a refit can rescale it.
	local float64
	// shared is the rest, which moves such tasks together.
	shared float64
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
	selection := f.selectionVariances(l, covariance)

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
		result[index] = taskError{local: own * f.information[index], shared: sampling - own + slope*slope*spreadVariance + selection[i]}
	}
	return result
}

// selectionVariances is the square of how far each difficulty, in the order of f.attempted, would move with the revised
// abilities. That shows how the tasks move against one another, but hardly which stays put, so the square is averaged
// over the two ways to anchor a scale: on the mean task and on the mean response.
func (f *fit) selectionVariances(l *linking, covariance *mat.SymDense) []float64 {
	direction, _ := l.response(covariance, byRevision)
	shifts, weights := make([]float64, len(f.attempted)), make([]float64, len(f.attempted))
	for i, task := range f.attempted {
		shifts[i], weights[i] = l.project(direction, &l.tasks[task]), float64(f.responses[task])
	}
	meanTask, meanResponse := stat.Mean(shifts, nil), stat.Mean(shifts, weights)
	variances := make([]float64, len(shifts))
	for i, shift := range shifts {
		variances[i] = ((shift-meanTask)*(shift-meanTask) + (shift-meanResponse)*(shift-meanResponse)) / 2
	}
	return variances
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
	pull, moves := mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	for i := range n {
		pull.SetVec(i, -l.at(i, column))
	}
	moves.MulVec(covariance, pull)
	return moves, l.at(column, column) - mat.Dot(pull, moves)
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
