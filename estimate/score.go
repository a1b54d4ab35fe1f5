package estimate

import (
	"math"
)

// Scores measures forecasts against outcomes. Without forecasts the figures are NaN, as is AUC unless both outcomes occur.
type Scores struct {
	Forecasts          int
	LogLoss, RMSE, AUC float64
	// Bins is the calibration plot: the tenths of the range of forecasts that hold any, from low to high.
	Bins []ForecastBin
}

// ForecastBin compares the mean of some forecasts with the share of those attempts that were solved.
type ForecastBin struct {
	Forecast, Observed float64
	Attempts           int
}

const (
	plotBins = 10
	// Forecasts in one fine bin count as tied for the AUC.
	fineBins = 2000 * plotBins
	// One logarithm serves this many likelihoods. Their product cannot underflow while each is above 1e-9.
	productLength = 32
)

type scorer struct {
	count                 int
	logLikelihood, errors float64
	histogram             [fineBins][2]uint32 // by outcome
}

func (s *scorer) add(forecasts []float64, solved []uint8) {
	for from := 0; from < len(forecasts); from += productLength {
		likelihood, errors := s.tally(forecasts[from:min(from+productLength, len(forecasts))], solved[from:])
		s.logLikelihood += math.Log(likelihood)
		s.errors += errors
	}
	s.count += len(forecasts)
}

func (s *scorer) tally(forecasts []float64, solved []uint8) (likelihood, errors float64) {
	likelihood, solved = 1, solved[:len(forecasts)]
	for i, forecast := range forecasts {
		outcome := solved[i] & 1
		miss := outcomes[outcome] - forecast
		likelihood *= outcomes[outcome^1] - forecast // the likelihood but for its sign
		errors += miss * miss
		s.histogram[min(uint(int(forecast*fineBins)), fineBins-1)][outcome]++
	}
	return math.Abs(likelihood), errors
}

var outcomes = [2]float64{0, 1}

func (s *scorer) scores() Scores {
	n := float64(s.count)
	return Scores{Forecasts: s.count, LogLoss: -s.logLikelihood / n, RMSE: math.Sqrt(s.errors / n), AUC: s.auc(), Bins: s.bins()}
}

// auc is the chance that a solved attempt had a higher forecast than a failed one, with ties counted half.
func (s *scorer) auc() float64 {
	var failed, solved, ordered float64
	for _, bin := range &s.histogram {
		ordered += float64(bin[1]) * (failed + float64(bin[0])/2)
		failed += float64(bin[0])
		solved += float64(bin[1])
	}
	return ordered / (failed * solved)
}

func (s *scorer) bins() []ForecastBin {
	var bins []ForecastBin
	for from := 0; from < fineBins; from += fineBins / plotBins {
		var attempts, solved, forecast float64
		for i := from; i < from+fineBins/plotBins; i++ {
			count := float64(s.histogram[i][0] + s.histogram[i][1])
			attempts += count
			solved += float64(s.histogram[i][1])
			forecast += count * (float64(i) + 0.5) / fineBins
		}
		if attempts > 0 {
			bins = append(bins, ForecastBin{Forecast: forecast / attempts, Observed: solved / attempts, Attempts: int(attempts)})
		}
	}
	return bins
}
