package contrast

import (
	"math"

	"example.com/pipeline/estimate"
)

// Ability is a student's, as the other responses show it. Judging a response by an ability that it helped to estimate would
// make every task look discriminating, and hide a part of any difference.
type Ability struct {
	// Without goes by the outcome of the response that is left out, and odds is e to that.
	Without, odds [2]float32
	// Doubt is the variance.
	Doubt float32
}

// NewAbility takes the mean and the standard deviation of the posterior.
func NewAbility(mean, standardError float64) Ability {
	doubt := standardError * standardError
	ability := Ability{Doubt: float32(doubt)}
	for outcome, without := range [2]float64{mean + doubt/2, mean - doubt/2} {
		ability.Without[outcome], ability.odds[outcome] = float32(without), float32(math.Exp(without))
	}
	return ability
}

// Abilities goes by student.
func Abilities(c *estimate.Calibration) []Ability {
	abilities := make([]Ability, len(c.Ability))
	for student, mean := range c.Ability {
		abilities[student] = NewAbility(mean, c.AbilitySE[student])
	}
	return abilities
}

// Chance is that of a solve by the other responses, when this one had the given outcome. Ease is e^-difficulty.
func (a *Ability) Chance(ease float64, outcome uint8) float64 {
	odds := float64(a.odds[outcome]) * ease
	return odds / (1 + odds)
}

// Eases gives e^-difficulty, by task.
func Eases(c *estimate.Calibration) []float64 {
	eases := make([]float64, len(c.Difficulty))
	for task, difficulty := range c.Difficulty {
		eases[task] = math.Exp(-difficulty)
	}
	return eases
}

// Reliability is the part of a student's ability that comes from their responses, and not from the prior.
func Reliability(c *estimate.Calibration, student int) float64 {
	const least = 1e-3
	return max(least, 1-c.AbilitySE[student]*c.AbilitySE[student]/(c.AbilitySD*c.AbilitySD))
}

// Cohorts divides the students into sets that may differ as a whole, such as groups or each week's newcomers.
type Cohorts struct {
	Count int
	// Of goes by student, and is below Count.
	Of []int32
}

// means estimates each cohort's mean from its students' own estimates, which are shrunk towards 0 by their reliabilities.
func (c Cohorts) means(shrunk func(student int) (value, reliability float64)) []float64 {
	// Cohorts are taken to vary half as much as students, so a mean is shrunk as if by four average ones.
	const averageStudents = 4
	means, weights := make([]float64, c.Count), make([]float64, c.Count)
	for student, cohort := range c.Of {
		if value, reliability := shrunk(student); !math.IsNaN(value + reliability) {
			means[cohort] += value
			weights[cohort] += reliability
		}
	}
	for cohort := range means {
		means[cohort] /= weights[cohort] + averageStudents
	}
	return means
}

// Abilities draws each student towards their cohort, where the calibration draws them towards everyone. Otherwise a weak
// cohort would seem to find every task hard.
func (c Cohorts) Abilities(calibration *estimate.Calibration) []Ability {
	means := c.means(func(student int) (float64, float64) {
		return calibration.Ability[student], Reliability(calibration, student)
	})
	abilities := make([]Ability, len(c.Of))
	for student, cohort := range c.Of {
		own := calibration.Ability[student] + (1-Reliability(calibration, student))*means[cohort]
		if math.IsNaN(own) {
			abilities[student] = NewAbility(means[cohort], 0)
			continue
		}
		abilities[student] = NewAbility(own, calibration.AbilitySE[student])
	}
	return abilities
}
