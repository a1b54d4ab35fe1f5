package history_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/pipeline/history"
)

func TestUsesCoverEachAttemptOnce(t *testing.T) {
	const none = history.None
	tasks, cells := []int32{0, 1, 0, 0, 1, 0, 2, 0}, []int32{0, none, 0, 1, 1, 0, none, none}
	log := &history.Log{
		Dictionaries: map[history.Attribute][]string{history.Concepts: {"a", "a" + history.ListJoint + "b"}},
		Catalogue:    history.Catalogue{Tasks: []history.Task{{}, {Listed: true, Concepts: []string{"c"}}, {}, {}}},
		Attempts: history.NewAttempts(history.Values{
			Student: make([]int32, len(tasks)), Task: tasks, Solved: make([]uint8, len(tasks)),
			Attributes: map[history.Attribute][]int32{history.Concepts: cells},
		}),
	}
	got := map[string]int{}
	for use := range log.ConceptMap().Uses() {
		got[fmt.Sprint(use.Task, use.Concepts)] += use.Attempts
	}
	want := map[string]int{"0 [0]": 3, "0 [0 1]": 1, "0 []": 1, "1 [2]": 1, "1 [0 1]": 1, "2 []": 1}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
