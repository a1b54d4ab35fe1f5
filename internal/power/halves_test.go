package power

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/metrics"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// half is the report on every other student.
type half struct {
	findings []found
	// By task id.
	success, slope map[string]float64
	usualSlope     float64
}

func newHalf(t *testing.T, log *history.Log, parity int32) half {
	v := log.Attempts.Values()
	tables := tablesOf(t, log.Select(history.Period{}, func(attempt int) bool { return v.Student[attempt]%2 == parity }))
	h := half{findings: withoutGone(findingsIn(tables)), success: map[string]float64{}, slope: map[string]float64{}}
	var slopes []float64
	for _, row := range schema.TasksTable.In(tables).All() {
		id := schema.Task.At(row)
		h.success[id], h.slope[id] = schema.FirstTryRatio.At(row), schema.Discrimination.At(row)
		if !math.IsNaN(h.slope[id]) && schema.Students.At(row) >= metrics.DefaultSettings().Findings.MinStudents {
			slopes = append(slopes, h.slope[id])
		}
	}
	if slopes != nil {
		h.usualSlope = grouping.Median(slopes)
	}
	return h
}

func (h half) reports(f found) bool {
	return slices.ContainsFunc(h.findings, func(other found) bool { return other.kind == f.kind && other.subject == f.subject })
}

// bearsOut reports whether this half reports a finding too, or has a figure that is nearer to the finding's than to a sound task's.
// Half of the students often show a fault without being enough to prove it.
func (h half) bearsOut(f found) bool {
	const flatSlope = 0.35
	switch schema.FindingKind(f.kind) {
	case schema.Undiscriminating:
		return h.reports(f) || h.slope[f.task] < h.usualSlope*(1+flatSlope)/2
	case schema.Misplaced:
		shares, success := percentages(f.evidence), 100*h.success[f.task]
		return h.reports(f) || math.Abs(success-shares[0]) < math.Abs(success-shares[1])
	}
	return h.reports(f)
}

var percentage = regexp.MustCompile(`(\d+)%`)

func percentages(evidence string) []float64 {
	return table.Map(percentage.FindAllStringSubmatch(evidence, -1), func(match []string) float64 { return must(strconv.ParseFloat(match[1], 64)) })
}

// holding counts some findings, those that the other half reports too, and those that it bears out.
type holding struct{ findings, reported, borneOut int }

func TestFindingsOnHalfOfTheStudentsHoldOnTheOtherHalf(t *testing.T) {
	forRealLogs(t, func(t *testing.T, _ realLog, log *history.Log) {
		halves := []half{newHalf(t, log, 0), newHalf(t, log, 1)}
		var onTasks, others holding
		for i, h := range halves {
			for _, f := range h.findings {
				if f.kind == string(schema.DataTrouble) || f.about == string(schema.AboutTasks) { // these say nothing of students
					continue
				}
				sum := &others
				if f.task != "" {
					sum = &onTasks
				}
				sum.findings++
				if halves[1-i].reports(f) {
					sum.reported++
				}
				if halves[1-i].bearsOut(f) {
					sum.borneOut++
				}
			}
		}
		t.Logf("on tasks %+v; others %+v", onTasks, others)
		if all := onTasks.findings + others.findings; all >= 10 && 2*(onTasks.borneOut+others.borneOut) < all { // fewer make no share
			t.Error("want half of the findings borne out")
		}
	})
}
