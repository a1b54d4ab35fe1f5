package simulate

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/bounds"
)

// Edit is the kind under which the planted edits are listed among the faults.
const Edit = "edit"

func (o Options) validateEdits() error {
	switch {
	case len(o.Edits) > 0 && o.Weeks < 4:
		return errors.New("--edits needs at least 4 --weeks")
	case len(o.Edits) > 0 && len(o.Edits)+len(o.Faults) > o.Tasks:
		return errors.New("--edits needs a task for each; raise --tasks")
	}
	for _, easier := range o.Edits {
		if err := bounds.Check("--edits", easier, -10, 10); err != nil {
			return err
		}
	}
	return nil
}

// editWeek is the index of the first week that has the edited tasks.
func editWeek(o Options) int { return o.Weeks / 2 }

// plantEdits picks tasks without a fault. An edit for the better mends a task that was too hard, and one for the worse spoils a
// sound one.
func (c *course) plantEdits(o Options, calendar []day, random *rand.Rand) {
	if len(o.Edits) == 0 {
		return
	}
	free := slices.DeleteFunc(random.Perm(len(c.tasks)), func(task int) bool {
		return slices.ContainsFunc(c.faults, func(f Fault) bool { return f.Task == task })
	})
	first := calendar[7*editWeek(o)].date
	for i, easier := range o.Edits {
		t, listed := &c.tasks[free[i]], &c.catalogue.Tasks[free[i]]
		t.earlyShift, t.difficulty = easier, t.difficulty-min(0, easier)
		listed.Edits = []history.Edit{{After: first - 1, By: first + 6, Fields: []string{"name"}}}
		detail := fmt.Sprintf("%g logits easier from %s", easier, first.FormattedString())
		c.faults = append(c.faults, Fault{Kind: Edit, Task: free[i], Level: listed.Level, Detail: detail})
	}
}
