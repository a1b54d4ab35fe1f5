package history_test

import (
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/pipeline/history"
)

// triesByDefinition looks back from each attempt.
func triesByDefinition(v history.Values) []uint8 {
	tries := slices.Repeat([]uint8{history.FirstTry}, len(v.Student))
	for i := range tries {
		for before := range i {
			if v.Student[before] == v.Student[i] && v.Task[before] == v.Task[i] {
				tries[i] = tries[i]&history.SolvedBefore | v.Solved[before]*afterSolved
			}
		}
	}
	return tries
}

func TestRecordsAndTriesAreTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	rapid.Check(t, func(t *rapid.T) {
		const students = 6
		runtime.GOMAXPROCS(rapid.IntRange(1, 5).Draw(t, "cores"))
		n := rapid.IntRange(0, 40).Draw(t, "attempts")
		v := history.Values{
			Student: rapid.SliceOfN(rapid.Int32Range(0, students-1), n, n).Draw(t, "students"),
			Task:    rapid.SliceOfN(rapid.Int32Range(0, 2), n, n).Draw(t, "tasks"),
			Solved:  rapid.SliceOfN(rapid.Uint8Max(1), n, n).Draw(t, "solved"),
		}
		attempts, want := history.NewAttempts(v), triesByDefinition(v)
		if got := attempts.Values().Tries; !slices.Equal(got, want) {
			t.Fatalf("tries %v, want %v", got, want)
		}
		records, taken := attempts.Records(), make([]int, students)
		for i, student := range v.Student {
			response := records.Of(int(student))[taken[student]]
			if taken[student]++; response.Task() != v.Task[i] || response.Solved() != v.Solved[i] || response.Tries() != want[i] {
				t.Fatalf("attempt %d is recorded as %b", i, response)
			}
		}
		for student, count := range taken {
			if got := len(records.Of(student)); got != count {
				t.Fatalf("student %d has %d responses, want %d", student, got, count)
			}
		}
	})
}
