package power

import (
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/testutil"
	"example.com/pipeline/table/schema"
)

// refutesItself reads a finding's percentages as a reader would.
func refutesItself(f found) bool {
	shares := percentages(f.evidence)
	switch schema.FindingKind(f.kind) {
	case schema.Undiscriminating:
		return shares[0]-shares[1] >= shares[2]-shares[3]-1
	case schema.Misplaced, schema.Changed: // a change in time has no shares
		return len(shares) >= 2 && (shares[0] == shares[1] || shares[0] < shares[1] != has([]found{f}, found{evidence: "logits harder"}))
	case schema.Dropout:
		return shares[0] <= shares[1]
	}
	return false
}

func checkEvidence(t *testing.T, rows []found) {
	t.Helper()
	for _, f := range rows {
		if f.task != "" && refutesItself(f) {
			t.Errorf("%s of %s refutes itself: %s", f.kind, f.name, f.evidence)
		}
	}
}

// On that day the slope of a task that 97% solve was flat by its few failures, while its halves were just as is usual.
func TestNoEvidenceRefutesItselfInStepiksAutumn(t *testing.T) {
	asOf := arrow.Date32FromTime(time.Date(2016, time.October, 16, 0, 0, 0, 0, time.UTC))
	log := read(t, testutil.Shared(t, "data/other/stepik.zip"), "")
	checkEvidence(t, withStatus(t, log.Select(history.Period{Until: &asOf}, nil)))
}
