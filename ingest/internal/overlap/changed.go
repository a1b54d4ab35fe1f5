package overlap

import (
	"cmp"
	"slices"

	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/table"
)

// Key is the part of an attempt's key that two exports write differently.
type Key int

// The keys, from the most telling.
const (
	Students Key = iota
	Tasks
	StudentsAndTasks
	// Zone moves the starts by whole quarters of an hour.
	Zone
	// These are Zone with other ids as well, which only the seconds of the starts can show.
	ZoneAndStudents
	ZoneAndTasks
	// TimeOrID is another time on the same day or, where there are no times of day, another id.
	TimeOrID
	// Sequence is any other time or id, where retries are so many that only a student's attempts before tell them apart.
	Sequence
	keyCount
)

// Change says that a newer export has the attempts of an older one under another key.
type Change struct {
	Older, Newer int
	Key          Key
	// Was and Is are one attempt in each.
	Was, Is merge.Core
	// Covers is whether the newer export reaches back to the older one's start.
	Covers bool
}

// widestShift is the most that a zone can move a start.
const widestShift = 14 * 3600 * value.Second

// FindChanges gives at most one change for each older export.
//
// With a key left out, rows that are alike must be as many in both exports. Two schools meet that for at most 37% of their
// rows, however coarse the dates: a Poisson count is never likelier than that to equal a given one above 0.
func (c Comparison) FindChanges() []*Change {
	samples := c.sampleOverlaps()
	changes := make([]*Change, len(c.Exports))
	for key := range keyCount {
		for pair, matches := range c.match(samples, key) {
			known := changes[pair[0]]
			if (known == nil || (known.Key == key && pair[1] > known.Newer)) && samples[pair[0]].canShow(key) {
				changes[pair[0]] = cmp.Or(c.judge(pair, key, samples, matches), known)
			}
		}
	}
	return table.Filter(changes, func(change *Change) bool { return change != nil })
}

// match pairs an export's standing rows with as many alike in the next newer export that has them, by the two ranks.
func (c Comparison) match(samples []sample, key Key) map[[2]int][][2]merge.Core {
	type counted struct {
		hash uint64
		rows int
	}
	next, matches := map[counted]int{}, map[[2]int][][2]merge.Core{}
	for rank, s := range slices.Backward(samples) {
		for hash, rows := range s.without[key] {
			if newer, found := next[counted{hash, len(rows.starts)}]; found && rows.stands {
				pair := [2]int{rank, newer}
				matches[pair] = append(matches[pair], [2]merge.Core{rows.first, samples[newer].without[key][hash].first})
			}
			next[counted{hash, len(rows.starts)}] = rank
		}
	}
	return matches
}

// judge gives nil unless the matches are most of the older export's standing rows in the newer one's time, and no accident.
func (c Comparison) judge(pair [2]int, key Key, samples []sample, matches [][2]merge.Core) *Change {
	slices.SortFunc(matches, func(a, b [2]merge.Core) int { return inOrder(a[0], b[0]) })
	shifts := slices.Sorted(slices.Values(table.Map(matches, func(match [2]merge.Core) int64 { return match[1].Start - match[0].Start })))
	// The newer export begins at from, by the older one's clock. Without clocks the matches show it, but for a tenth by chance.
	example, newerFirst := matches[len(matches)/10], c.Exports[pair[1]].First
	from := merge.Core{Start: newerFirst - shifts[len(shifts)/2], ID: merge.Absent}
	if !c.Exports[pair[0]].hasClock() {
		from = example[0]
	}
	var agreed agreement
	earlier := 0
	for _, rows := range samples[pair[0]].without[key] {
		if rows.stands && inOrder(rows.first, from) >= 0 {
			agreed[rows.first.Solved].rows++
		} else if rows.stands {
			earlier++
		}
	}
	for _, match := range matches {
		if inOrder(match[0], from) >= 0 {
			agreed[match[0].Solved].found++
		}
	}
	if key == Zone && !agreed.holds() {
		agreed = samples[pair[0]].agreesWhenShifted(samples[pair[1]], newerFirst-from.Start, from.Start)
	}
	if !agreed.holds() || c.mayBeChance(pair, key, matches, agreed, earlier) {
		return nil
	}
	covers := c.Exports[pair[0]].First+shifts[len(shifts)-1] >= newerFirst && earlier <= len(matches)/5
	return &Change{Older: pair[0], Newer: pair[1], Key: key, Was: example[0], Is: example[1], Covers: covers}
}

// inOrder compares attempts as the history orders them.
func inOrder(a, b merge.Core) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Student, b.Student), cmp.Compare(a.Task, b.Task))
}

// mayBeChance reports whether matches that agree are still too few. Earlier counts the older export's rows before them.
func (c Comparison) mayBeChance(pair [2]int, key Key, matches [][2]merge.Core, agreed agreement, earlier int) bool {
	const enough, enoughIfAll, enoughSeconds = 20, 3, 2
	seconds := map[int64]bool{}
	for _, match := range matches {
		if match[0].Start%(60*value.Second) != 0 {
			seconds[match[0].Start] = true
		}
	}
	found := agreed[0].found + agreed[1].found
	switch {
	case found == 0:
		return true
	case found >= enough:
	case key <= Zone && len(seconds) >= enoughSeconds: // a second that is no full minute is hardly shared by chance
	case key <= Tasks && c.Exports[pair[0]].repeatedBy()[pair[1]] > found: // the exports are known to overlap
	case key != StudentsAndTasks && found == agreed[0].rows+agreed[1].rows:
		return found < enoughIfAll || (earlier > 0 && found < 2*enoughIfAll)
	default:
		return true
	}
	return false
}

// Replace marks the older export's standing rows as replaced by the newer one's.
func (c Comparison) Replace(change *Change) {
	c.each(c.Exports[change.Older], anyDay, func(row *merge.Row) {
		if row.Fate == merge.Stands {
			row.Leave(merge.Replaced)
		}
	})
}
