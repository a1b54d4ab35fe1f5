package groups

import (
	"iter"
	"math"
	"slices"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/internal/prefetch"
	"example.com/pipeline/internal/rowset"
	"example.com/pipeline/metrics/internal/contrast"
)

// Cell is a group's first tries at a task. Its effects are in logits, among students of the same ability, and beyond the
// group's effect on all tasks. Positive is easier for the group.
type Cell struct {
	Task, Group int
	Tries       contrast.Sums
	// Effect is against the reference's first tries, and AgainstOthers against those of all other groups. Either may be Unknown.
	Effect, AgainstOthers contrast.Estimate
	Reference             contrast.Sums
}

// The limits of the Educational Testing Service's classes, in logits.
const (
	Moderate = 0.43
	Large    = 0.64
)

// Class is A for a negligible effect, B for a moderate one and C for a large one.
func Class(effect contrast.Estimate) string {
	switch size := math.Abs(effect.Value); {
	case !(size >= max(Moderate, effect.Margin())):
		return "A"
	case size >= Large && size-Moderate > contrast.OneSided95*effect.SE():
		return "C"
	}
	return "B"
}

// atTask is the first tries at one task, of a group or of several.
type atTask struct {
	contrast.Sums
	// ability sums the students', by their weights.
	ability float64
}

func (t atTask) audience() float64 { return t.ability / t.Weight }

// compareAtTasks takes one task at a time, so that it needs sums only for each group, and not for each pair of the two.
func (c *Comparison) compareAtTasks() {
	eases := contrast.Eases(c.Calibration)
	type taker struct {
		contrast.Ability
		group int32
	}
	abilities, takers := c.cohorts().Abilities(c.Calibration), make([]taker, len(c.members))
	for i, m := range c.members {
		takers[i] = taker{abilities[m.student], m.group}
	}
	c.overlaps = make([]overlap, len(c.Names))
	byGroup, met := make([]atTask, len(c.Names)), []int32{}
	for task, tries := range c.firstTriesByTask() {
		var slope abilitySlope
		ahead := prefetch.New(prefetch.Shifted(takers, tries, 1))
		for i, try := range tries {
			ahead.At(i)
			who, outcome := &takers[try>>1], uint8(try&1)
			if int(who.group) == len(byGroup) {
				continue
			}
			sums, chance, ability := &byGroup[who.group], who.Chance(eases[task], outcome), float64(who.Without[outcome])
			if sums.Count == 0 {
				met = append(met, who.group)
			}
			sums.AddOutcome(outcome, chance, float64(who.Doubt))
			weighted := chance * (1 - chance) * ability
			sums.ability += weighted
			slope.products += (float64(outcome) - chance) * ability
			slope.squares += weighted * ability
		}
		slices.Sort(met)
		c.addCells(task, met, byGroup, slope)
		for _, group := range met {
			byGroup[group] = atTask{}
		}
		met = met[:0]
	}
	c.centre(func(cell *Cell) *contrast.Estimate { return &cell.Effect })
	c.centre(func(cell *Cell) *contrast.Estimate { return &cell.AgainstOthers })
}

// firstTriesByTask gives each try as its member, and its outcome in the lowest bit. It sorts a quarter of the tasks at a time,
// since all at once would be the peak of a large run's memory.
func (c *Comparison) firstTriesByTask() iter.Seq2[int, []uint32] {
	const quarters = 4
	return func(yield func(int, []uint32) bool) {
		a, tasks := &c.attempts, len(c.Calibration.Difficulty)
		for quarter := range quarters {
			from, to := tasks*quarter/quarters, tasks*(quarter+1)/quarters
			byTask := grouping.Marked(to-from, rowset.Between(a.Task, int32(from-1), int32(to-1)).And(a.FirstTries()), func(i int) (int, uint32) {
				return int(a.Task[i]) - from, uint32(c.of[i])<<1 | uint32(a.Solved[i])
			})
			for task := from; task < to; task++ {
				if !yield(task, byTask.Of(task-from)) {
					return
				}
			}
		}
	}
}

// abilitySlope relates a task's residuals to ability. Where success rises more or less steeply than on other tasks, groups
// that merely differ in ability would seem to find it unlike.
type abilitySlope struct{ products, squares float64 }

func (s abilitySlope) gap(a, b atTask) contrast.Estimate {
	const priorPrecision = 4 // slopes vary by about a half
	precision, apart := max(0, s.squares)+priorPrecision, a.audience()-b.audience()
	// Among thousands of small cells either error is sometimes too small, so the larger counts.
	var outcomes contrast.Measure
	gap := outcomes.Gap(a.Sums, b.Sums)
	gap.Variance = max(gap.Variance, outcomes.Level(a.Sums).Variance+outcomes.Level(b.Sums).Variance)
	return gap.Minus(contrast.Estimate{Value: s.products / precision, Variance: 1 / precision}.Times(apart))
}

func (c *Comparison) addCells(task int, met []int32, byGroup []atTask, slope abilitySlope) {
	var all atTask
	for _, group := range met {
		own := byGroup[group]
		all = atTask{all.Plus(own.Sums), all.ability + own.ability}
		// The slope is that within groups.
		slope.products -= own.Residual * own.audience()
		slope.squares -= own.ability * own.audience()
	}
	reference, least := byGroup[c.Reference], float64(c.MinStudents)
	for _, group := range met {
		own := byGroup[group]
		c.overlaps[group].add(own.Count, reference.Count, all.Count)
		if own.Count < least || all.Count-own.Count < least {
			continue
		}
		cell := Cell{Task: task, Group: int(group), Tries: own.Sums, Effect: contrast.Unknown(), Reference: reference.Sums}
		cell.AgainstOthers = slope.gap(own, atTask{all.Minus(own.Sums), all.ability - own.ability})
		if int(group) != c.Reference && reference.Count >= least {
			cell.Effect = slope.gap(own, reference)
		}
		c.Cells = append(c.Cells, cell)
	}
}

// centre takes off each group's mean effect. The tasks that stand out from a first such mean stay out of the second.
func (c *Comparison) centre(effectOf func(*Cell) *contrast.Estimate) {
	// A few busy tasks must not decide the mean, since real tasks differ a little.
	const taskVariance = 0.01
	means := make([]contrast.Estimate, len(c.Names))
	for _, purified := range []bool{false, true} {
		sums, weights := make([]float64, len(c.Names)), make([]float64, len(c.Names))
		for i := range c.Cells {
			group, effect := c.Cells[i].Group, *effectOf(&c.Cells[i])
			if !effect.IsKnown() || purified && Class(effect.Minus(contrast.Estimate{Value: means[group].Value})) != "A" {
				continue
			}
			sums[group] += effect.Value / (effect.Variance + taskVariance)
			weights[group] += 1 / (effect.Variance + taskVariance)
		}
		for group, weight := range weights {
			if weight > 0 {
				means[group] = contrast.Estimate{Value: sums[group] / weight, Variance: 1 / weight}
			}
		}
	}
	for i := range c.Cells {
		effect := effectOf(&c.Cells[i])
		*effect = effect.Minus(means[c.Cells[i].Group])
	}
}

// overlap says how far a group and the reference tried the same tasks. A task's difficulty takes up a part of the effect of a
// group that has it to itself.
type overlap struct {
	tries float64
	// Over the tasks, each divided by all its tries: the group's tries squared, and times the reference's.
	own, crossed float64
}

func (o *overlap) add(own, reference, all float64) {
	o.tries += own
	o.own += own * own / all
	o.crossed += own * reference / all
}

// retained is the part of a difference between the two that is left once the tasks' means are taken off: 1 where they have the
// same mix of tasks, and 0 where each has its own.
func (o overlap) retained(reference overlap) float64 {
	return 1 - ((o.own-o.crossed)/o.tries+(reference.own-o.crossed)/reference.tries)/2
}
