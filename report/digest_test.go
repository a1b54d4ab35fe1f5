package report_test

import (
	"strings"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/metrics"
	"example.com/pipeline/report"
)

func undatedDigest(t *testing.T, attempts int, faults ...string) string {
	t.Helper()
	options := simulate.DefaultOptions()
	options.Attempts, options.Tasks, options.Faults = attempts, 18, faults
	log, _, err := simulate.Generate(options)
	if err != nil {
		t.Fatal(err)
	}
	values := log.Attempts.Values()
	values.Start, values.End, values.Day = nil, nil, nil
	log.Attempts, log.HasClock = history.NewAttempts(values), false
	tables, err := metrics.Tables(t.Context(), log, metrics.DefaultSettings(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var digest strings.Builder
	if err := (report.Report{Tables: tables}).WriteDigest(&digest); err != nil {
		t.Fatal(err)
	}
	return digest.String()
}

func TestTheDigestCallsNothingNewWithoutDates(t *testing.T) {
	digest := undatedDigest(t, 3000, "misplaced", "slow")
	if !strings.Contains(digest, "To fix:") || strings.Contains(digest, " new") || strings.Contains(digest, "(new)") {
		t.Errorf("got %s", digest)
	}
}

func TestADigestWithoutFindingsSaysHowMuchWasTested(t *testing.T) {
	if digest := undatedDigest(t, 20); !strings.Contains(digest, "0 of 18 tasks had enough data") {
		t.Errorf("got %s", digest)
	}
}
