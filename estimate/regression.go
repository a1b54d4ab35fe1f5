package estimate

import (
	"context"
	"math"

	"example.com/pipeline/table"
)

// regression is a logistic regression on sparse predictors, with a normal term for each student. It is fitted by the Laplace
// approximation of the marginal likelihood, as lme4's glmer does.
type regression struct {
	// students holds the observations, student by student. Those with the same predictors share a row.
	students   [][]observation
	rows       []designRow
	predictors []predictor
	// priorSD is that of each coefficient's normal prior around 0.
	priorSD []float64
	// The first coefficients get errors, in blocks of blockSize that are taken to be independent. The rest are nuisances.
	reported, blockSize int

	terms        []regressionTerm // by coefficient
	coefficients []float64
	abilities    []float64 // the mode of each student's term
	logSpread    float64   // of the abilities
}

// regressionTerm says what a coefficient is of: a concept's factor, or a task's effect.
type regressionTerm struct{ index, factor int32 }

// solution is where one regression ended, and another may start.
type solution struct {
	coefficients map[regressionTerm]float64
	logSpread    float64
}

func (r *regression) solution() solution {
	s := solution{make(map[regressionTerm]float64, len(r.terms)), r.logSpread}
	for i, term := range r.terms {
		s.coefficients[term] = r.coefficients[i]
	}
	return s
}

// observation is one outcome.
type observation struct {
	row    int32
	solved float32
}

// designRow has the predictors from one index up to, but without, another.
type designRow struct {
	from, to int32
	offset   float32
}

func (r *regression) predictorsOf(row designRow) []predictor { return r.predictors[row.from:row.to] }

type predictor struct {
	coefficient int32
	value       float32
}

const (
	// A regression has converged when no coefficient would move by more than this share of its standard error.
	regressionTolerance = 0.04
	maxRegressionPasses = 100
	// maxRegressionStep is the furthest that one step trusts the curvature, in standard deviations of a coefficient's prior.
	maxRegressionStep = 0.5
	// logSpreadPriorSD keeps the spread of a few students' abilities off 0.
	logSpreadPriorSD = 1.0
	// maxPredicted bounds the log odds, well inside the range of exp.
	maxPredicted = 25
)

// solve fits the coefficients from a start, which may be empty, and returns the standard errors of the reported ones.
func (r *regression) solve(ctx context.Context, start solution) ([]float64, error) {
	r.coefficients = table.Map(r.terms, func(term regressionTerm) float64 { return start.coefficients[term] })
	if start.coefficients != nil {
		r.logSpread = start.logSpread
	}
	var search quasiNewton
	var curvature *curvature
	for pass := 1; ; pass++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// The curvature costs several passes and soon changes little, so it is renewed at passes 1, 8 and 32.
		var renewed *curvatureSums
		if pass == 1 || pass == 8 || pass == 32 {
			renewed = r.newCurvatureSums()
		}
		gradient := r.gradient(renewed)
		if renewed != nil {
			curvature = renewed.factorise()
		}
		step := search.next(gradient, curvature.solve)
		converged := hasConverged(step, curvature.diagonal, regressionTolerance)
		r.takeStep(step)
		if converged || pass == maxRegressionPasses {
			break
		}
	}
	final := r.newCurvatureSums()
	r.gradient(final)
	return final.factorise().standardErrors(), nil
}

// takeStep shortens a step as a whole until no part of it is too long, and applies it.
func (r *regression) takeStep(step []float64) {
	last := len(r.coefficients)
	longest := math.Abs(step[last]) / logSpreadPriorSD
	for i, sd := range r.priorSD[:r.reported] {
		longest = max(longest, math.Abs(step[i])/sd)
	}
	share := min(1, maxRegressionStep/longest)
	for i := range r.coefficients {
		step[i] = clamp(share*step[i], maxStep)
		r.coefficients[i] += step[i]
	}
	step[last] *= share
	r.logSpread += step[last]
}

// logOdds is a row's prediction without the student's term.
func (r *regression) logOdds(row designRow) float64 {
	sum := float64(row.offset)
	for _, p := range r.predictorsOf(row) {
		sum += r.coefficients[p.coefficient] * float64(p.value)
	}
	return clamp(sum, maxPredicted)
}

// gradient settles the abilities, and returns the gradient of the log posterior: by coefficient, and then for logSpread. It
// adds the curvature to sums, unless that is nil.
func (r *regression) gradient(sums *curvatureSums) []float64 {
	last, precision := len(r.coefficients), math.Exp(-2*r.logSpread)
	gradient := make([]float64, last+1)
	type rowSums struct{ against, residual, weight float64 }
	rows := table.Map(r.rows, func(row designRow) rowSums { return rowSums{against: exp(-r.logOdds(row))} })
	var against, chances []float64
	for student, record := range r.students {
		against, chances = against[:0], chances[:0]
		solved := 0.0
		for _, o := range record {
			against, chances = append(against, rows[o.row].against), append(chances, 0)
			solved += float64(o.solved)
		}
		mode := settleMode(r.abilities[student], solved, precision, against, chances)
		r.abilities[student] = mode.ability

		// Beside the residual, each observation moves the Laplace term, −log(information + precision) / 2.
		variance := 1 / (mode.information + precision)
		for i, o := range record {
			p := chances[i]
			weight := p * (1 - p)
			rows[o.row].residual += float64(o.solved) - p - weight*(mode.lastStep+variance/2*(1-2*p-mode.skew*variance))
			rows[o.row].weight += weight
		}
		gradient[last] += mode.ability*precision*(mode.ability-mode.skew*variance*variance) - mode.information*variance
		if sums != nil {
			sums.addStudent(record, chances, mode.information, variance)
		}
	}
	for i, row := range r.rows {
		for _, x := range r.predictorsOf(row) {
			gradient[x.coefficient] += rows[i].residual * float64(x.value)
		}
		if sums != nil {
			sums.addRow(r.predictorsOf(row), rows[i].weight)
		}
	}
	for i, sd := range r.priorSD {
		gradient[i] -= r.coefficients[i] / (sd * sd)
	}
	gradient[last] -= r.logSpread / (logSpreadPriorSD * logSpreadPriorSD)
	return gradient
}

// abilityMode is the most likely ability of a student, with their record's information there and its derivative, skew.
type abilityMode struct {
	ability, information, skew float64
	// lastStep was taken after the chances were computed. It is short enough to carry into them by their derivatives.
	lastStep float64
}

// settleMode takes Newton steps from an ability, given each observation's odds against success at ability 0, and fills chances.
func settleMode(ability, solved, precision float64, against, chances []float64) (mode abilityMode) {
	const shortStep = 0.01
	for steps := range maxStudentSteps {
		mode = abilityMode{}
		weakness, expected := exp(-ability), 0.0
		for i, odds := range against {
			p := chance(odds * weakness)
			weight := p * (1 - p)
			chances[i] = p
			expected += p
			mode.information += weight
			mode.skew += weight * (1 - 2*p)
		}
		mode.lastStep = clamp((solved-expected-ability*precision)/(mode.information+precision), trustRadius/(1+trustDecay*float64(steps)))
		ability = clamp(ability+mode.lastStep, maxPredicted)
		if math.Abs(mode.lastStep) < shortStep {
			break
		}
	}
	mode.ability = ability
	return mode
}
