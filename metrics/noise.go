package metrics

import (
	"math"

	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table/schema"
)

// noise tells a real change from chance. Attempts are not independent, so it works from the sums of each cluster: a
// student, or a class. Windows come as this week and then the earlier ones, of which change needs at least one.
type noise interface {
	add(cluster []window)
	change(total []window) schema.Direction
}

// In a large log even a trifle is beyond chance, so a change must also reach these.
const (
	leastAmountChange = 0.05 // of the usual amount
	leastRatioChange  = 0.01
)

func direction(difference, marginDown, marginUp float64) schema.Direction {
	switch {
	case difference > marginUp:
		return schema.Up
	case difference < -marginDown:
		return schema.Down
	}
	return schema.WithinNoise
}

// agreed keeps an arrow from pointing against the plain figures that it stands beside.
func agreed(plain, tested schema.Direction) schema.Direction {
	if plain != tested {
		return schema.WithinNoise
	}
	return plain
}

// margin95 is half the width of a 95% interval. With under one degree of freedom nothing is known.
func margin95(variance, freedom float64) float64 {
	if !(freedom >= 1) {
		return math.Inf(1)
	}
	return contrast.CriticalT(0.05, freedom) * math.Sqrt(variance)
}

// swing is the variance that a week's departure from the mean of the earlier ones has, to judge by their own ups and
// downs. Taking it from one week to the next keeps steady growth from passing for noise.
func swing(earlier []float64) float64 {
	if len(earlier) < 2 {
		return 0
	}
	squares, n := 0.0, float64(len(earlier))
	for i := range earlier[1:] {
		squares += square(earlier[i+1] - earlier[i])
	}
	return squares / (2 * (n - 1)) * (1 + 1/n)
}

func square(x float64) float64 { return x * x }

// amountNoise tests the sum of the square roots of the clusters' amounts. On the plain sum, one large class or keen student
// would be most of the noise, and hide what all the others did.
type amountNoise struct {
	amount func(*window) float64
	roots  [len(windows{})]float64
	// Of two estimates of the variance of this week less the usual one, the larger counts. own sums the squares of each
	// cluster's difference, so that one cluster alone is never a change. shuffled is the variance if any of a cluster's
	// weeks might have been this one.
	own, shuffled float64
}

func (a *amountNoise) add(cluster []window) {
	now, earlier := math.Sqrt(a.amount(&cluster[0])), float64(len(cluster)-1)
	sum, squares := 0.0, 0.0
	for i := range cluster {
		if amount := a.amount(&cluster[i]); amount > 0 {
			root := math.Sqrt(amount)
			a.roots[i] += root
			sum, squares = sum+root, squares+amount
		}
	}
	a.own += square(now - (sum-now)/earlier)
	a.shuffled += (squares*(earlier+1) - square(sum)) / square(earlier)
}

func (a *amountNoise) change(total []window) schema.Direction {
	usual := mean(each(len(total)-1, func(i int) float64 { return a.amount(&total[i+1]) }))
	earlier, lacking := a.roots[1:len(total)], cutShort(total[1:])
	sampling, swingUp := margin95(max(a.own, a.shuffled), math.Inf(1)), margin95(swing(earlier), math.Inf(1))
	// Weeks swing by factors: where doubling is usual, so is halving, but not falling to nothing.
	swingDown := swingUp / (1 + swingUp/max(mean(earlier), 1))
	return agreed(
		direction(a.amount(&total[0])-usual, (leastAmountChange+lacking)*usual, leastAmountChange*usual),
		direction(a.roots[0]-mean(earlier), max(sampling, swingDown), max(sampling, swingUp)),
	)
}

// cutShort is the share of a usual week that this one lacks, because the export was made before its last day was over.
func cutShort(earlier []window) float64 {
	sum := sumOf(earlier)
	return sum.late / max(sum.all.n, 1)
}

// ratioNoise compares how far success stands above what the tasks predict, this week and before.
type ratioNoise struct {
	trials      func(*window) trials
	now, before contrast.Clusters
}

func (r *ratioNoise) add(cluster []window) {
	var before trials
	for i := range cluster[1:] {
		before.add(r.trials(&cluster[i+1]))
	}
	now := r.trials(&cluster[0])
	r.now.Add(now.n, now.successes-now.expected)
	r.before.Add(before.n, before.successes-before.expected)
}

func (r *ratioNoise) change(total []window) schema.Direction {
	var before trials
	var earlier []float64
	for i := range total[1:] {
		if t := r.trials(&total[i+1]); t.n > 0 {
			before.add(t)
			earlier = append(earlier, (t.successes-t.expected)/t.n)
		}
	}
	now := r.trials(&total[0])
	ratio := (now.successes + before.successes) / (now.n + before.n)
	variance := r.now.Variance(ratio) + r.before.Variance(ratio)
	margin := max(
		margin95(variance, min(r.now.Freedom(), r.before.Freedom())), margin95(swing(earlier), math.Inf(1)), leastRatioChange,
	)
	return agreed(
		direction(now.successes/now.n-before.successes/before.n, 0, 0), direction(r.now.Mean()-r.before.Mean(), margin, margin),
	)
}
