package estimate_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/estimate"
)

func replay(t testing.TB, model estimate.Model, log *estimate.Responses) *estimate.Replayed {
	return must(estimate.Replay(t.Context(), model, log, estimate.DefaultSettings()))
}

func TestScoresMatchTheirDefinitions(t *testing.T) {
	b := drawn(1, 5000, 100, 30)
	l := b.lesson(estimate.DefaultSettings().RecentForm, 1)
	forecasts, got := l.run(estimate.RecentForm()).Forecasts, replay(t, estimate.RecentForm(), b.responses())
	var loss, squares, ordered, pairs, solved float64
	for i, forecast := range forecasts {
		outcome := float64(b.Solved[i])
		loss -= outcome*math.Log(forecast) + (1-outcome)*math.Log(1-forecast)
		squares, solved = squares+(outcome-forecast)*(outcome-forecast), solved+outcome
		for j, other := range forecasts {
			if b.Solved[i] > b.Solved[j] {
				if pairs++; forecast > other {
					ordered++
				}
			}
		}
	}
	if !near(got.LogLoss, loss/5000, 1e-12) || !near(got.RMSE, math.Sqrt(squares/5000), 1e-12) || !near(got.AUC, ordered/pairs, 1e-5) {
		t.Errorf("got %+v, want %v, %v and %v", got.Scores, loss/5000, math.Sqrt(squares/5000), ordered/pairs)
	}
	var forecast, observed float64
	for _, bin := range got.Bins {
		forecast, observed = forecast+bin.Forecast*float64(bin.Attempts), observed+bin.Observed*float64(bin.Attempts)
	}
	if !near(forecast/5000, stat.Mean(forecasts, nil), 1e-5) || !near(observed, solved, 1e-9) {
		t.Errorf("the bins %v do not add up", got.Bins)
	}
}

const day = 24 * time.Hour

func TestBatchesFollowTheLocalCalendar(t *testing.T) {
	// In Prague: Monday twice, Tuesday, and the next Monday. All four are solved.
	b := written([3]int{0, 0, 1}, [3]int{1, 0, 1}, [3]int{2, 0, 1}, [3]int{3, 0, 1})
	columns := b.startsAfter(-time.Minute, time.Hour, day-time.Minute, 7*day-time.Minute).columns()
	columns.Zone = time.FixedZone("Prague", 3600)
	for batch, forecasts := range map[estimate.Batch]float64{
		estimate.BatchAttempt: 1.0 / 2 * 2 / 3 * 3 / 4 * 4 / 5,
		estimate.BatchDay:     1.0 / 2 * 1 / 2 * 3 / 4 * 4 / 5,
		estimate.BatchWeek:    1.0 / 2 * 1 / 2 * 1 / 2 * 4 / 5,
	} {
		settings := estimate.DefaultSettings()
		settings.Batch = batch
		got := must(estimate.Replay(t.Context(), estimate.SuccessRatio(), must(estimate.NewResponses(columns)), settings))
		if want := -math.Log(forecasts) / 4; !near(got.LogLoss, want, 1e-12) {
			t.Errorf("by %s: log loss %v, want %v", batch, got.LogLoss, want)
		}
	}
}

func TestWeeksHoldOnlyTheTasksAttempted(t *testing.T) {
	b := written([3]int{0, 2, 1}, [3]int{1, 0, 0}, [3]int{3, 2, 0}).startsAfter(2*day, 6*day, 23*day)
	got := replay(t, estimate.MathsGarden(), b.responses())
	last := -0.05 + 0.1*logistic(0.05)
	if len(got.Weeks) != 2 || got.Weeks[0].Monday != arrow.Date32FromTime(monday) || got.Weeks[1].Monday != got.Weeks[0].Monday+21 {
		t.Fatalf("weeks %+v", got.Weeks)
	}
	first, second := got.Weeks[0], got.Weeks[1]
	if !slices.Equal(first.Tasks, []int32{0, 2}) || !near(first.Difficulty[0], 0.05, 1e-12) || !near(first.SD, 0.05, 1e-12) {
		t.Errorf("first week %+v", first)
	}
	if !slices.Equal(second.Tasks, []int32{2}) || !near(second.Difficulty[0], last, 1e-12) || !near(second.Mean, (0.05+last)/2, 1e-12) {
		t.Errorf("second week %+v", second)
	}
	if !math.IsNaN(got.Difficulty[1]) || !math.IsNaN(got.Ability[2]) || got.Difficulty[2] != second.Difficulty[0] {
		t.Errorf("last ratings %v and %v", got.Difficulty, got.Ability)
	}
}

func TestReplayOfNextToNothing(t *testing.T) {
	everyModel(t, func(t *testing.T, model estimate.Model) {
		if got := replay(t, model, written().responses()); !math.IsNaN(got.LogLoss) || got.Bins != nil {
			t.Errorf("an empty log gives %+v", got)
		}
		got := replay(t, model, written([3]int{0, 0, 1}).responses())
		if !near(got.LogLoss, math.Ln2, 1e-12) || !math.IsNaN(got.AUC) || got.Weeks != nil || math.IsNaN(got.Difficulty[0]) {
			t.Errorf("one undated attempt gives %+v", got)
		}
	})
}

func TestCancelledWorkStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	log, settings := drawn(1, 100, 10, 6).responses(), estimate.DefaultSettings()
	_, replayed := estimate.Replay(ctx, estimate.Prowise(), log, settings)
	_, calibrated := estimate.Calibrate(ctx, log, settings)
	_, refitted := calibrate(t, log).Refit(ctx, log)
	_, tutored := evenTutor(6, 3).Replay(ctx, log, nil, settings)
	judged := estimate.Standings(ctx, drawn(1, 100, 10, 6).withConcepts(2).log(), func(int32, []estimate.Standing) {})
	for i, err := range []error{judged, replayed, calibrated, refitted, tutored} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d returned %v", i, err)
		}
	}
}

func TestAResumedAttemptCountsInTheWeekOfItsDay(t *testing.T) {
	b := written([3]int{0, 0, 1}, [3]int{1, 1, 1}, [3]int{2, 0, 1}).startsAfter(0, day, 2*day)
	first := arrow.Date32FromTime(monday)
	b.Day = []arrow.Date32{first, first + 15, first + 2}
	weeks := replay(t, estimate.MathsGarden(), b.responses()).Weeks
	if len(weeks) != 2 || weeks[1].Monday != first+14 || !slices.Equal(weeks[0].Tasks, []int32{0}) || !slices.Equal(weeks[1].Tasks, []int32{1}) {
		t.Fatalf("weeks %+v", weeks)
	}
	if weeks[0].Difficulty[0] > -0.09 || !near(weeks[1].Difficulty[0], -0.05, 1e-12) {
		t.Errorf("a rating lacks an attempt of its week: %+v", weeks)
	}
}
