package metrics

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/google/go-cmp/cmp"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/metrics/internal/findings"
	"example.com/pipeline/table/schema"
)

func TestAFewResumedAttemptsLeaveTheEarlierWeeksFindingsAlone(t *testing.T) {
	options := simulate.DefaultOptions()
	options.Attempts, options.Groups, options.Faults = 60_000, 2, []string{"misplaced", "slow", "dropout"}
	log, _, err := simulate.Generate(options)
	if err != nil {
		t.Fatal(err)
	}
	// The earlier week ends in an outage, which the resumed attempts must not fill.
	values, last := log.Attempts.Values(), log.Attempts.Calendar.LastDay
	until := last - weekDays
	values.Day = slices.Clone(values.Day)
	for i, day := range values.Day {
		if i%1000 == 0 || day > until-4 {
			values.Day[i] = last
		}
	}
	log.Attempts = history.NewAttempts(values)
	found := func(selectUntil func(*history.Log, arrow.Date32) *history.Log) []string {
		e, err := newEstimator(selectUntil(log, until), DefaultSettings())
		if err != nil {
			t.Fatal(err)
		}
		calibration, calibrationErr := e.calibrate(t.Context())
		learning, learningErr := e.fitCurves(t.Context(), e.log, &estimate.Learning{})
		if err := errors.Join(calibrationErr, learningErr); err != nil {
			t.Fatal(err)
		}
		detected, err := findings.Detect(t.Context(), e.log, e.responses, calibration, learning, e.settings.forFindings())
		if err != nil {
			t.Fatal(err)
		}
		return slices.Sorted(slices.Values(findings.Compare(detected, nil, e.settings.Findings).Table.Of(schema.FindingID).Texts()))
	}
	want := found(endedBy)
	hasGap := slices.ContainsFunc(want, func(id string) bool { return strings.HasPrefix(id, string(schema.DataTrouble)) })
	if diff := cmp.Diff(want, found(begunBy)); diff != "" || !hasGap || len(want) <= len(options.Faults) {
		t.Errorf("of the findings %q: %s", want, diff)
	}
	if shared := begunBy(log, until).Attempts.Values(); &shared.Day[0] != &values.Day[0] {
		t.Error("the days were copied")
	}
}
