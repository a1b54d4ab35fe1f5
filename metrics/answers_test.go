package metrics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/table"
)

// answering gives a log's attempts their answers.
func answering(log *history.Log, texts []string) *history.Log {
	return without(log, func(l *history.Log, v *history.Values) {
		sorted := slices.Compact(slices.Sorted(slices.Values(texts)))
		l.Dictionaries[history.Answer] = sorted
		v.Attributes[history.Answer] = table.Map(texts, func(text string) int32 { return int32(slices.Index(sorted, text)) })
	})
}

// evidenceOf gives the open findings of a kind, by their task.
func evidenceOf(set table.Set, kind string) map[string]string {
	found, t := map[string]string{}, set.Get("findings")
	for row := range t.Rows() {
		if t.Col("kind").Text(row) == kind && t.Col("status").Text(row) != "gone" {
			found[t.Col("task").Text(row)] = t.Col("evidence").Text(row)
		}
	}
	return found
}

func TestOnlyAnswersOfFiveStudentsAreShownAndNoID(t *testing.T) {
	var attempts []testlog.Attempt
	var texts []string
	give := func(student, task int, text string, solved bool) {
		attempts, texts = append(attempts, testlog.Attempt{Student: fmt.Sprint("pupil", student), Task: task, Solved: solved}), append(texts, text)
	}
	for student, text := range slices.Concat(slices.Repeat([]string{"12", "7", "ask Pupil3", history.RareAnswer}, 5), []string{"12", "mine", "mine", "mine", "mine"}) {
		give(student, 0, text, text == "12")
		give(student, 0, "mine", false)
		give(student, 1, "the key", student%2 == 0)
	}
	set := run(t, answering(testlog.New(testlog.Tasks(2), attempts), texts))
	testlog.Expect(t, set.Get("answers"), "task answer students share correct",
		"t0 12 6 0.24 true", "t0 (left out, as it names a student) 5 0.2 false", "t0 7 5 0.2 false")
}

func TestAWrongKeyIsFoundAndANearMissIsNot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var attempts []testlog.Attempt
	var texts []string
	for student := range 800 {
		ability := random.NormFloat64()
		for task := range 20 {
			text, logit := "guess", ability-float64(task-8)/4
			if task == 5 {
				logit = 0 // pure luck
			}
			if luck := random.Float64(); luck < 1/(1+math.Exp(-logit)) {
				text = "right"
			} else if luck < 1/(1+math.Exp(-logit-2)) {
				text = "near miss"
			}
			key := map[int]string{3: "near miss", 9: "guess", 12: "nobody's"}[task]
			attempts = append(attempts, testlog.Attempt{Student: fmt.Sprint(student), Task: task, Solved: text == key || key == "" && text == "right"})
			texts = append(texts, text)
		}
	}
	set := run(t, answering(testlog.New(testlog.Tasks(20), attempts), texts))
	found := evidenceOf(set, "miskeyed")
	for _, task := range []string{"t3", "t9", "t12"} {
		if len(found) != 3 || !strings.HasPrefix(found[task], "The answer “right”") {
			t.Fatalf("found %q", found)
		}
	}
	if flat := evidenceOf(set, "undiscriminating"); len(flat) != 1 || !strings.Contains(flat["t5"], "Commonest wrong answers: “near miss” (") {
		t.Errorf("undiscriminating: %q", flat)
	}
}

func TestRescoredItemsOfARealTestAreFound(t *testing.T) {
	log := read(t, "other/msatb.csv.gz")
	set := run(t, log)
	if found := evidenceOf(set, "miskeyed"); len(found) > 0 {
		t.Errorf("untouched: %q", found)
	}
	keys, wrong, answers := map[string]string{}, map[string][]string{}, set.Get("answers")
	for row, task := range answers.Col("task").Texts() {
		if text := answers.Col("answer").Text(row); answers.Col("correct").Text(row) == "true" {
			keys[task] = text
		} else {
			wrong[task] = append(wrong[task], text)
		}
	}
	// Every item is rescored, three at a time, to each of its three commonest wrong answers.
	tasks := log.Catalogue.Tasks
	for trial := range 21 {
		newKeys := map[string]string{}
		for i := range 3 {
			id := tasks[(trial/3*3+i)%len(tasks)].ID
			newKeys[id] = wrong[id][trial%3]
		}
		found := evidenceOf(run(t, without(log, func(_ *history.Log, v *history.Values) {
			v.Solved = slices.Clone(v.Solved)
			for i, task := range v.Task {
				if key, rescored := newKeys[tasks[task].ID]; rescored {
					v.Solved[i] = map[bool]uint8{true: 1}[history.At(log.Dictionaries[history.Answer], int(v.Attributes[history.Answer][i])) == key]
				}
			}
		})), "miskeyed")
		for task := range newKeys {
			if len(found) != 3 || !strings.Contains(found[task], "“"+keys[task]+"”") {
				t.Errorf("rescored to %v, %s has %q, among %d found", newKeys, task, found[task], len(found))
			}
		}
	}
}
