package findings

import (
	"fmt"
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

func TestTheDayOfAFixDeclaresAChangeToItsTask(t *testing.T) {
	catalogue := history.Catalogue{Tasks: []history.Task{{ID: "7", Name: "Level 1"}, {ID: "51", Name: "garden"}}}
	forAGroup := newRow(finding{kind: schema.Unfair, subject: subject{schema.AboutTask, 1, history.None, history.None, "7b"}}, schema.New, catalogue)
	const day = "2025-03-14"
	fixes := Fixes([]Note{
		{ID: "slow-436be401f082", Text: "its finding", FixedOn: day},
		{ID: forAGroup.id(), Text: "for a group", FixedOn: day},
		{ID: AddedByHand + "1", Subject: "Level 1", Text: "by hand", FixedOn: day},
		{ID: AddedByHand + "2", Subject: "no such task", FixedOn: day},
		{ID: "level-order-9e9c5023190c", Subject: "Level 1", FixedOn: day},
		{ID: "dropout-436be401f082", FixedOn: "next week"},
	}, catalogue.Tasks)
	if got, want := fmt.Sprint(fixes), "[{51 20161 its finding} {51 20161 for a group} {7 20161 by hand}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
