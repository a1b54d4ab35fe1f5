package history_test

import (
	"slices"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/google/go-cmp/cmp"

	"example.com/pipeline/history"
)

const (
	first       = history.FirstTry
	afterSolved = history.SolvedBefore | history.LastTrySolved
)

// lessons has every column. The third attempt was resumed, and counts on a later day than the fourth.
func lessons() *history.Log {
	return &history.Log{
		Dictionaries: map[history.Attribute][]string{history.Group: {"a", "b"}},
		Attempts: history.NewAttempts(history.Values{
			Student: []int32{0, 1, 0, 1, 0}, Task: []int32{0, 0, 0, 0, 1}, Solved: []uint8{0, 1, 1, 0, 1},
			Day:   []arrow.Date32{1, 2, 4, 3, 5},
			Start: []arrow.Timestamp{10, 20, 30, 40, 50}, End: []arrow.Timestamp{11, history.NoInstant, 45, 41, 51},
			Time:       []float32{1, 2, 3, 4, 5},
			Attributes: map[history.Attribute][]int32{history.Group: {0, 1, history.None, 1, 0}, history.Edits: {5, 6, 7, 8, 9}},
		}),
	}
}

func day(number arrow.Date32) *arrow.Date32 { return &number }

func TestSelectKeepsEveryColumnAndTheTriesOfTheWholeHistory(t *testing.T) {
	log := lessons()
	if tries := log.Attempts.Values().Tries; !slices.Equal(tries, []uint8{first, first, 0, afterSolved, first}) {
		t.Fatalf("the tries are %03b", tries)
	}
	want := history.Values{
		Student: []int32{0, 0}, Task: []int32{0, 1}, Solved: []uint8{1, 1}, Tries: []uint8{0, first},
		Day: []arrow.Date32{4, 5}, Start: []arrow.Timestamp{30, 50}, End: []arrow.Timestamp{45, 51}, Time: []float32{3, 5},
		Attributes: map[history.Attribute][]int32{history.Group: {history.None, 0}, history.Edits: {7, 9}},
	}
	got := log.Select(history.Period{From: day(4)}, nil).Attempts
	if diff := cmp.Diff(want, got.Values()); diff != "" {
		t.Error(diff)
	}
	if !got.Attributes[history.Group].IsNull(0) || got.Calendar.FirstDay != 4 {
		t.Errorf("the groups are %v, and the calendar %+v", got.Attributes[history.Group], got.Calendar)
	}
}

func TestSelectByPeriodGroupOrPredicate(t *testing.T) {
	log := lessons()
	whole := log.Attempts.Values().Time
	for name, c := range map[string]struct {
		period history.Period
		keep   func(int) bool
		times  []float32
		shared bool
	}{
		"all":              {times: whole, shared: true},
		"a prefix":         {period: history.Period{Until: day(2)}, times: []float32{1, 2}, shared: true},
		"a range":          {period: history.Period{From: day(2), Until: day(4)}, times: []float32{2, 3, 4}, shared: true},
		"around a resumed": {period: history.Period{Until: day(3)}, times: []float32{1, 2, 4}},
		"two groups":       {keep: log.Having(history.Group, "a", "b"), times: []float32{1, 2, 4, 5}},
		"a group's period": {period: history.Period{From: day(3)}, keep: log.Having(history.Group, "b"), times: []float32{4}, shared: true},
		"an unknown group": {keep: log.Having(history.Group, "c")},
		"a missing column": {keep: log.Having("class", "a")},
		"a predicate":      {keep: func(i int) bool { return i%2 == 0 }, times: []float32{1, 3, 5}},
	} {
		times := log.Select(c.period, c.keep).Attempts.Values().Time
		shared := len(times) > 0 && &times[0] == &whole[slices.Index(whole, times[0])]
		if !slices.Equal(times, c.times) || shared != c.shared {
			t.Errorf("%s: got the times %v, shared: %v", name, times, shared)
		}
	}
}

func TestASelectionFromASelectionHasTheCommonPeriod(t *testing.T) {
	term := lessons().Select(history.Period{From: day(2), Until: day(4)}, nil)
	for want, period := range map[[2]arrow.Date32]history.Period{
		{2, 4}: {}, {2, 3}: {From: day(1), Until: day(3)}, {3, 4}: {From: day(3), Until: day(9)},
	} {
		if got := term.Select(period, nil).Period; *got.From != want[0] || *got.Until != want[1] {
			t.Errorf("the period is from %d until %d, want %d", *got.From, *got.Until, want)
		}
	}
}

func TestUndatedAttemptsLieOnlyInAllTime(t *testing.T) {
	log := history.Log{Attempts: history.NewAttempts(history.Values{Student: []int32{0}, Task: []int32{0}, Solved: []uint8{1}})}
	all, some := log.Select(history.Period{}, nil), log.Select(history.Period{Until: day(9)}, nil)
	if all.Attempts.Len() != 1 || some.Attempts.Len() != 0 {
		t.Errorf("all time has %d attempts, and a period %d", all.Attempts.Len(), some.Attempts.Len())
	}
}

func TestARecordHasTheAttemptsThatItsStudentsRowsList(t *testing.T) {
	for name, period := range map[string]history.Period{
		"whole": {}, "beginning": {Until: day(2)}, "first alone": {Until: day(1)}, "with a gap": {Until: day(3)}, "end": {From: day(4)},
	} {
		attempts := lessons().Select(period, nil).Attempts
		values, records, listed := attempts.Values(), attempts.Records(), 0
		for student := range 3 {
			rows, record := attempts.OfStudent(student), records.Of(student)
			if listed += len(rows); len(rows) != len(record) {
				t.Fatalf("%s: student %d has the rows %v and %d responses", name, student, rows, len(record))
			}
			for k, i := range rows {
				if r := record[k]; int(values.Student[i]) != student || r.Task() != values.Task[i] || r.Solved() != values.Solved[i] || r.Tries() != values.Tries[i] {
					t.Errorf("%s: response %d of student %d is not attempt %d", name, k, student, i)
				}
			}
		}
		if listed != attempts.Len() {
			t.Errorf("%s: %d of %d attempts are listed", name, listed, attempts.Len())
		}
	}
}
