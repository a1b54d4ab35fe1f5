package estimate

import (
	"context"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"example.com/pipeline/history"
)

// The errors of the difficulties come from their information matrix with the abilities integrated out. That is tasks ×
// tasks, so past maxGroups tasks it is built for coarser directions: groups of tasks moving together, and two trends
// within the groups. What is left, a task's move against its group, hardly involves other tasks.
const (
	maxGroups    = 128
	coarseGroups = 48
)

// The directions that follow the groups in the matrix.
const (
	byDifficulty = iota // the trends
	byPopularity
	logSpread
	byRetries // the abilities moving as their revisions have them
	bySpeed
	extraDirections

	trends = logSpread
)

// linkedTask is a task's place in the matrix, and its own entries in the full one.
type linkedTask struct {
	odds  float64
	trend [trends]float64
	group int
	// given is the information with the abilities given, and lost what their uncertainty takes from it.
	given, lost float64
	// leverage is how far the abilities move in all for a logit of this task.
	leverage float64
}

// linking is the information matrix over the groups and the extra directions. Only its upper triangle is filled.
type linking struct {
	tasks  []linkedTask
	groups int
	matrix blas64.General
	// spreadLimit is the most information that the records can hold on logSpread. Records of one response hold none,
	// where the matrix is left with the error of its approximations.
	spreadLimit float64

	// Scratch space for one student: the information in each group, and the row of the nonzero directions.
	byGroup    [maxGroups]float64
	row        [maxGroups + extraDirections]float64
	directions [maxGroups + extraDirections]int
}

func (l *linking) add(i, j int, value float64) { l.matrix.Data[i*l.matrix.Stride+j] += value }
func (l *linking) at(i, j int) float64         { return l.matrix.Data[i*l.matrix.Stride+j] }

// measureLinking takes one pass over the log. It is given the revisions of the abilities.
func (f *fit) measureLinking(ctx context.Context, retries, speed []float64) *linking {
	var parts [shardCount]*linking
	for i := range parts {
		parts[i] = f.newLinking()
	}
	precision := 1 / (f.spread * f.spread)
	f.eachRecord(ctx, func(shard, student int, record []history.Response) {
		parts[shard].addRecord(record, f.abilities[student], precision, retries[student], speed[student])
	})
	l := parts[0]
	for _, part := range parts[1:] {
		floats.Add(l.matrix.Data, part.matrix.Data)
		l.spreadLimit += part.spreadLimit
		for _, task := range f.attempted {
			l.tasks[task].given += part.tasks[task].given
			l.tasks[task].lost += part.tasks[task].lost
			l.tasks[task].leverage += part.tasks[task].leverage
		}
	}
	for _, task := range f.attempted {
		l.addTask(&l.tasks[task], f.priorPrecision(task))
	}
	f.freePriorCentre(l)
	return l
}

// freePriorCentre lets the centre of the difficulties' prior follow them, as an ability follows its tasks.
func (f *fit) freePriorCentre(l *linking) {
	var present [maxGroups / 64]uint64
	var extras [extraDirections]float64
	for _, index := range f.attempted {
		task, prior := &l.tasks[index], f.priorPrecision(index)
		l.byGroup[task.group] += prior
		present[task.group/64] |= 1 << (task.group % 64)
		floats.AddScaled(extras[:trends], prior, task.trend[:])
	}
	_, precision := f.priorCentre()
	l.subtractOuter(l.gatherRow(present, extras), 1/precision)
}

func (f *fit) newLinking() *linking {
	l := &linking{tasks: make([]linkedTask, f.log.tasks), groups: len(f.attempted)}
	if l.groups > maxGroups {
		l.groups = coarseGroups
	}
	size := l.groups + extraDirections
	l.matrix = blas64.General{Rows: size, Cols: size, Stride: size, Data: make([]float64, size*size)}
	for group := range l.groups {
		members := f.linkOrder[group*len(f.attempted)/l.groups : (group+1)*len(f.attempted)/l.groups]
		var mean [trends]float64
		for _, task := range members {
			trend := [trends]float64{byDifficulty: f.difficulty[task], byPopularity: math.Log(float64(f.responses[task]))}
			l.tasks[task] = linkedTask{odds: exp(f.difficulty[task]), trend: trend, group: group}
			floats.AddScaled(mean[:], 1/float64(len(members)), trend[:])
		}
		for _, task := range members {
			floats.Sub(l.tasks[task].trend[:], mean[:])
		}
	}
	return l
}

// addRecord adds what a student's ability contributes: the prior's own entries, less the outer product of the
// directions in which the ability can follow.
func (l *linking) addRecord(record []history.Response, ability posterior, precision, retries, speed float64) {
	oddsHigh, oddsLow := exp(ability.mean+ability.sd), exp(ability.mean-ability.sd)
	variance := ability.sd * ability.sd
	var present [maxGroups / 64]uint64
	var information, difficultyTrend, popularityTrend float64
	for _, response := range record {
		task := &l.tasks[response.Task()]
		_, weight := meanAtNodes(task.odds, oddsHigh, oddsLow)
		task.given += weight
		task.leverage += weight * variance
		task.lost += weight * weight * variance
		group := uint(task.group) % maxGroups
		l.byGroup[group] += weight
		present[group/64] |= 1 << (group % 64)
		information += weight
		difficultyTrend += weight * task.trend[byDifficulty]
		popularityTrend += weight * task.trend[byPopularity]
	}
	priorGradient := ability.mean * precision
	extras := [extraDirections]float64{difficultyTrend, popularityTrend, 2 * priorGradient, retries * (information + precision), speed * (information + precision)}
	l.subtractOuter(l.gatherRow(present, extras), 1/(information+precision))

	unknown := variance * precision
	l.add(l.groups+logSpread, l.groups+logSpread, 2*(ability.mean*priorGradient+unknown-unknown*unknown))
	if len(record) > 1 {
		l.spreadLimit += 2 * (1 - unknown) * (1 - unknown)
	}
}

// gatherRow moves the student's nonzero entries into row and directions, in order, and returns how many there are.
func (l *linking) gatherRow(present [maxGroups / 64]uint64, extras [extraDirections]float64) (n int) {
	for word, groups := range present {
		for ; groups != 0; groups &= groups - 1 {
			group := word*64 + bits.TrailingZeros64(groups)
			l.directions[n], l.row[n], l.byGroup[group] = group, l.byGroup[group], 0
			n++
		}
	}
	for extra, value := range extras {
		l.directions[n], l.row[n] = l.groups+extra, value
		n++
	}
	return n
}

func (l *linking) subtractOuter(n int, scale float64) {
	for i, direction := range l.directions[:n] {
		subtractAt(l.matrix.Data[direction*l.matrix.Stride:], l.directions[i:n], 0, l.row[i]*scale, l.row[i:n])
	}
}

func (l *linking) addTask(task *linkedTask, prior float64) {
	task.given += prior
	l.add(task.group, task.group, task.given)
	for a, trend := range task.trend {
		l.add(task.group, l.groups+a, task.given*trend)
		for b := a; b < trends; b++ {
			l.add(l.groups+a, l.groups+b, task.given*trend*task.trend[b])
		}
	}
}
