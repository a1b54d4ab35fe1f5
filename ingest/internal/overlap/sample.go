package overlap

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/ingest/internal/value"
)

// hashesWithout hashes an attempt once without each key. The outcome is always a part.
func hashesWithout(row *merge.Row, hasClock bool) [Sequence]uint64 {
	const quarterHour = 15 * 60
	second := value.FloorDiv(row.Start, value.Second)
	when := hash(hash(0, int64(row.Solved)), second)
	if !hasClock {
		when = hash(when, row.ID)
	}
	what, inQuarter := hashOfAttempt(row), hash(hash(0, int64(row.Solved)), second%quarterHour)
	return [Sequence]uint64{
		Students: hash(when, int64(row.Task)), Tasks: hash(when, int64(row.Student)), StudentsAndTasks: when,
		Zone: hash(what, second%quarterHour), TimeOrID: hash(what, int64(row.Day)),
		ZoneAndStudents: hash(inQuarter, int64(row.Task)), ZoneAndTasks: hash(inQuarter, int64(row.Student)),
	}
}

func hashOfAttempt(row *merge.Row) uint64 {
	return hash(hash(hash(0, int64(row.Solved)), int64(row.Student)), int64(row.Task))
}

// alike is an export's rows that are the same without some key.
type alike struct {
	first  merge.Core
	starts []int64
	stands bool
}

// sample is some of an export's rows, without each key in turn.
type sample struct {
	without                 [keyCount]map[uint64]*alike
	manyStudents, manyTasks bool
}

// canShow is false for a file of one student or of one task, which may well be like the next one's.
func (s *sample) canShow(key Key) bool {
	return (s.manyStudents || (key != Students && key != StudentsAndTasks)) && (s.manyTasks || (key != Tasks && key != StudentsAndTasks))
}

// sampleOverlaps samples each export that has standing rows, on the days that it may share with another such.
func (c Comparison) sampleOverlaps() []sample {
	newerFirst := make([]int64, len(c.Exports)) // the earliest start in any newer export
	first := int64(math.MaxInt64)
	for rank, e := range slices.Backward(c.Exports) {
		newerFirst[rank] = first
		if _, standing := e.rows(); standing > 0 {
			first = min(first, e.First)
		}
	}
	samples, below := make([]sample, len(c.Exports)), c.sampleBelow()
	var group errgroup.Group
	group.SetLimit(max(c.Workers, 1))
	olderUntil := int32(math.MinInt32)
	for rank, e := range c.Exports {
		if _, standing := e.rows(); standing == 0 {
			continue
		}
		until, from := olderUntil, int32(math.MaxInt32)
		if e.Last >= newerFirst[rank] || e.First+widestShift >= newerFirst[rank] {
			from, olderUntil = merge.DayOf(newerFirst[rank]-widestShift), max(olderUntil, merge.DayOf(e.Last+widestShift))
		}
		group.Go(func() error {
			c.fill(&samples[rank], e, func(day int32) bool { return day <= until || day >= from }, below)
			return nil
		})
	}
	_ = group.Wait() // the group only limits the goroutines
	return samples
}

func (c Comparison) fill(s *sample, e Export, wanted func(day int32) bool, below uint64) {
	var first *merge.Core
	recent := map[int32][3]uint64{} // each student's last attempts
	c.each(e, wanted, func(row *merge.Row) {
		if first == nil {
			first = new(row.Core)
		}
		s.manyStudents, s.manyTasks = s.manyStudents || row.Student != first.Student, s.manyTasks || row.Task != first.Task
		hasSeconds := e.hasClock() && row.Start%(60*value.Second) != 0
		for key, hash := range hashesWithout(row, e.hasClock()) {
			if hash <= below && (hasSeconds || (Key(key) != ZoneAndStudents && Key(key) != ZoneAndTasks)) {
				s.add(Key(key), hash, row)
			}
		}
		if hash(0, int64(row.Student)) <= below {
			before, now := recent[row.Student], hashOfAttempt(row)
			recent[row.Student] = [3]uint64{now, before[0], before[1]}
			if before[2] != 0 {
				s.add(Sequence, hash(hash(hash(now, int64(before[0])), int64(before[1])), int64(before[2])), row)
			}
		}
	})
}

func (s *sample) add(key Key, hash uint64, row *merge.Row) {
	if s.without[key] == nil {
		s.without[key] = map[uint64]*alike{}
	}
	rows := s.without[key][hash]
	if rows == nil {
		rows = &alike{first: row.Core}
		s.without[key][hash] = rows
	}
	rows.starts, rows.stands = append(rows.starts, row.Start), rows.stands || row.Fate == merge.Stands
}

// agreesWhenShifted looks row by row, from some start on, where starts without seconds make too many rows alike to count.
func (s *sample) agreesWhenShifted(newer sample, shift, from int64) (agreed agreement) {
	for hash, rows := range s.without[Zone] {
		shifted := map[int64]bool{}
		for _, start := range cmp.Or(newer.without[Zone][hash], &alike{}).starts {
			shifted[start-shift] = true
		}
		for _, start := range rows.starts {
			if rows.stands && start >= from {
				agreed.add(rows.first.Solved, shifted[start])
			}
		}
	}
	return agreed
}
