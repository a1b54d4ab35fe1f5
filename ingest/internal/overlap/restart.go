package overlap

import (
	"maps"
	"math"
	"slices"

	"example.com/pipeline/ingest/internal/merge"
)

// numbering is a sample of an export's ids, each with the attempts that have it.
type numbering struct {
	attempts map[int64]map[identity]bool
	lowest   int64
}

// identity is what must agree beside the id. A dated attempt may have been resumed, and solved since.
type identity struct {
	student, task, day int32
	solved             uint8
}

// FindRestart looks, among exports without times of day, for one that lost rows to a newer one by their ids, although
// the newer one gives those ids again, from the lowest on, to other attempts.
func (c Comparison) FindRestart() (older, newer int, found bool) {
	numberings, below := map[int]numbering{}, c.sampleBelow()
	for older, e := range c.Exports {
		for _, newer := range slices.Sorted(maps.Keys(e.repeatedBy())) {
			if e.hasClock() {
				break
			}
			for _, rank := range []int{older, newer} {
				if _, known := numberings[rank]; !known {
					numberings[rank] = c.number(c.Exports[rank], below)
				}
			}
			was, is := numberings[older], numberings[newer]
			if (is.lowest <= was.lowest || e.Files[0].TextIDs) && !was.agreement(is, c.Exports[newer].days()).holds() {
				return older, newer, true
			}
		}
		delete(numberings, older)
	}
	return 0, 0, false
}

func (c Comparison) number(e Export, below uint64) numbering {
	n := numbering{attempts: map[int64]map[identity]bool{}, lowest: math.MaxInt64}
	c.each(e, anyDay, func(row *merge.Row) {
		if n.lowest = min(n.lowest, row.ID); hash(0, row.ID) > below {
			return
		}
		attempt := identity{student: row.Student, task: row.Task, solved: row.Solved}
		if c.Dated {
			attempt.day, attempt.solved = row.Day, 0
		}
		if n.attempts[row.ID] == nil {
			n.attempts[row.ID] = map[identity]bool{}
		}
		n.attempts[row.ID][attempt] = true
	})
	return n
}

func (n numbering) agreement(newer numbering, newerDays map[int32]bool) (agreed agreement) {
	for id, attempts := range n.attempts {
		for attempt := range attempts {
			if newer.attempts[id] != nil && (attempt.day == 0 || newerDays[attempt.day]) {
				agreed.add(attempt.solved, newer.attempts[id][attempt])
			}
		}
	}
	return agreed
}
