package metrics

import (
	"math"

	"example.com/pipeline/metrics/internal/tally"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const (
	maxBands = 6
	// bandStudents is the fewest students worth a band of their own.
	bandStudents = 10
)

// band is the first tries at a task by students of like ability. Its floats are sums over those tries.
type band struct {
	tally.Outcomes
	ability, variance float64
	// expected is at the task's own difficulty, and usual at its peers'.
	expected, usual float64
}

// abilityHistogram has eight bins a logit, from which the bands are put together.
type abilityHistogram [2 * logitRange * 8]band

// add takes the try's own outcome back out of the student's ability. Left in, it would make success rise with ability
// even at a task that is pure chance.
func (h *abilityHistogram) add(ability, variance, chance float64, solved uint8) {
	const mostInflation = 2
	variance /= max(1-variance*chance*(1-chance), 1.0/mostInflation)
	ability -= (float64(solved) - chance) * variance
	bin := &h[logitBin(ability, len(h))]
	bin.Add(solved)
	bin.ability += ability
	bin.variance += variance
}

// bands merges the bins into bands of about equal size.
func (h *abilityHistogram) bands(tries int32, difficulty, peerDifficulty float64) []band {
	wanted := min(max(int(tries)/bandStudents, 1), maxBands)
	var bands []band
	below, latest := 0, -1
	for _, bin := range h {
		if bin.Attempts == 0 {
			continue
		}
		if place := (below + int(bin.Attempts)/2) * wanted / int(tries); place != latest {
			bands, latest = append(bands, band{}), place
		}
		n, last := float64(bin.Attempts), &bands[len(bands)-1]
		last.Merge(bin.Outcomes)
		last.ability += bin.ability
		last.expected += n * chanceAt(bin.ability/n-difficulty, bin.variance/n)
		last.usual += n * chanceAt(bin.ability/n-peerDifficulty, bin.variance/n)
		below += int(bin.Attempts)
	}
	return bands
}

// chanceAt is the Rasch curve, flattened by the uncertainty of the ability.
func chanceAt(logit, variance float64) float64 {
	const flattening = 0.346
	return 1 / (1 + math.Exp(-logit/math.Sqrt(1+flattening*variance)))
}

func (f *figures) taskAbilities(featured []int, details []detail) *table.Table {
	bands, tasks := detailRows(featured, func(place int) []band {
		task := featured[place]
		return details[place].abilities.bands(f.byTask[task].First.Attempts, f.calibration.Difficulty[task], f.findings.Quoted.PeersOf(task).Difficulty)
	})
	return schema.TaskAbilitiesTable.New(
		f.taskColumn(tasks),
		schema.Ability.Means("The mean ability in the band, to judge by the students' other attempts.").
			With(table.Map(bands, func(b band) float64 { return b.ability / float64(b.Attempts) })),
		schema.Attempts.Titled("First tries").Means("First tries by the students in the band.").With(table.Map(bands, func(b band) int { return int(b.Attempts) })),
		schema.SuccessRatio.Means("The share of those tries that succeeded.").With(table.Map(bands, band.Ratio)),
		schema.ExpectedRatio.Means("The share that the calibration expects of such students.").
			With(table.Map(bands, func(b band) float64 { return b.expected / float64(b.Attempts) })),
		schema.PeerRatio.With(table.Map(bands, func(b band) float64 { return b.usual / float64(b.Attempts) })),
	)
}
