package answers

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/pipeline/history"
)

// readBack numbers the cells in a random order, with as many superseded ones between them, and says what each has become.
func readBack(t *testing.T, budget int, seed uint64, cells []string) []string {
	d := NewDictionary(budget, func() (*os.File, error) { return os.CreateTemp(t.TempDir(), "") })
	defer d.Close()
	column := make([]int32, len(cells))
	for _, row := range rand.New(rand.NewPCG(seed, 0)).Perm(len(cells)) {
		column[row] = d.Number(nil, 2, func(int) string { return cells[row] })[1]
	}
	if d.size > budget {
		t.Errorf("%d bytes are held", d.size)
	}
	texts, err := d.Resolve(column)
	if err != nil {
		t.Fatal(err)
	}
	got := make([]string, len(cells))
	for row, index := range column {
		got[row] = history.At(texts, int(index))
	}
	return got
}

func TestTheCommonestAnswersSurviveInAnyOrder(t *testing.T) {
	var cells []string
	var times []int
	for answer := range 540 { // 500 are given once, and the others 1 to 40 times
		for range max(1, answer-499) {
			cells, times = append(cells, fmt.Sprint("answer ", answer)), append(times, max(1, answer-499))
		}
	}
	for budget, least := range map[int]int{Budget: 1, 50 * (longest + overhead): history.LeastGivers, 10 * (longest + overhead): 31} {
		for seed := range uint64(3) {
			for row, got := range readBack(t, budget, seed, cells) {
				if want := map[bool]string{true: cells[row], false: history.RareAnswer}[times[row] >= least]; got != want {
					t.Fatalf("in %d bytes, %q, given %d times, is %q", budget, cells[row], times[row], got)
				}
			}
		}
	}
}

func TestLongAnswersAreCutAndStayApart(t *testing.T) {
	long := strings.Repeat("ř", 3000)
	got := readBack(t, Budget, 1, []string{long + "a", long + "b", long + "a", "NA", " None ", "12.0"})
	if got[0] == got[1] || got[0] != got[2] || len(got[0]) > longest || !utf8.ValidString(got[0]) || fmt.Sprintf("%q", got[3:]) != `["" "None" "12.0"]` {
		t.Errorf("got %q", got)
	}
}
