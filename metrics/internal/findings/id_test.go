package findings

import (
	"testing"

	"example.com/pipeline/history"
	"example.com/pipeline/table/schema"
)

func TestAnIDDependsOnlyOnTheKindAndTheSubject(t *testing.T) {
	before := history.Catalogue{Tasks: []history.Task{{ID: "51", Name: "old"}}, Levels: []history.Level{{Label: "1"}}}
	after := history.Catalogue{Tasks: []history.Task{{ID: "7"}, {ID: "51", Name: "new"}}, Levels: []history.Level{{Label: "0"}, {Label: "1"}}}
	id := func(kind schema.FindingKind, about subject, catalogue history.Catalogue) string {
		return newRow(finding{kind: kind, subject: about}, schema.New, catalogue).id()
	}
	task := func(index int) subject { return subject{about: schema.AboutTask, task: index, phase: history.None} }
	// Users' notes hang on these very texts.
	for _, c := range [][2]string{
		{id(schema.Slow, task(0), before), "slow-436be401f082"},
		{id(schema.Slow, task(1), after), "slow-436be401f082"},
		{id(schema.LevelOrder, aboutLevel(0, history.None), before), "level-order-9e9c5023190c"},
		{id(schema.LevelOrder, aboutLevel(1, history.None), after), "level-order-9e9c5023190c"},
		{id(schema.DataTrouble, aboutData("cut file"), after), "data-316d08e2711a"},
		{id(schema.DataTrouble, aboutData("gap from 2025-02-03"), after), "data-bf006f710c3a"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
