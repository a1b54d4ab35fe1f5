package merge

import (
	"cmp"
	"iter"
	"slices"
)

// Fate is what a merge made of a row, or is to make of it.
type Fate uint8

// A merge gives the first two. The others are put on rows that stood, and the next merge leaves those out.
const (
	Stands Fate = iota
	Superseded
	// Replaced is superseded by a row that has another key.
	Replaced
	// Withdrawn is missing from a newer export that should have it.
	Withdrawn
)

// settle notes in the blocks which rows stand, and leaves out those that were replaced or withdrawn since the last merge.
func (w *window) settle(pieces []piece) {
	w.fates = Pad(w.fates[:0], len(w.Cores), Superseded)
	for _, row := range w.order {
		w.fates[row] = Stands
	}
	rest, anyLeft := w.fates, false
	for _, p := range pieces {
		fates, noted := rest[:p.count], p.block.fates[p.from:][:p.count]
		rest = rest[p.count:]
		for i, fate := range noted {
			if fate > Superseded {
				fates[i], anyLeft = fate, true
				w.tallies[p.source].countLeft(fate)
			}
		}
		copy(noted, fates)
	}
	if anyLeft {
		w.order = slices.DeleteFunc(w.order, func(row int32) bool { return w.fates[row] != Stands })
	}
}

// Row is a row as the last merge left it.
type Row struct {
	Core
	Fate Fate
	// Day is the UTC day of its start, and Place its index among its source's rows, in the order of the file.
	Day   int32
	Place int

	block *Block
	index int
}

// Leave gives a standing row the fate Replaced or Withdrawn.
func (r *Row) Leave(fate Fate) { r.block.fates[r.index] = fate }

// Rows goes through a source's rows on the days wanted. Each is good only until the next. If the store's file cannot be
// read they end early, and Err says why.
func (s *Store) Rows(source Source, wanted func(day int32) bool) iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		var cores []Core
		var places []uint32
		before := 0
		for _, block := range source.Blocks {
			for _, run := range block.Days {
				if !wanted(run.Day) {
					continue
				}
				from, count := int(run.From), int(run.Count)
				cores, places = cores[:0], places[:0]
				if err := cmp.Or(block.cores.appendTo(s, &cores, 0, Core{}, from, count), block.places.appendTo(s, &places, 0, 0, from, count)); err != nil {
					s.mutex.Lock()
					s.err = err
					s.mutex.Unlock()
					return
				}
				row := Row{Day: run.Day, block: block}
				for i := range cores {
					row.Core, row.index = cores[i], from+i
					row.Place = before + int(valueAt(places, int32(i), uint32(row.index)))
					row.Fate = block.fates[row.index]
					if !yield(&row) {
						return
					}
				}
			}
			before += block.cores.length
		}
	}
}

// Err is why any Rows ended early. Call it when all have ended.
func (s *Store) Err() error { return s.err }

// IsInOrderOfDays reports whether the file has several days, each after the one before.
func (s Source) IsInOrderOfDays() bool {
	var days []int32
	for _, block := range s.Blocks {
		if block.places.length > 0 {
			return false
		}
		days = append(days, block.Days[0].Day, block.Days[len(block.Days)-1].Day)
	}
	return slices.IsSorted(days) && days[0] < days[len(days)-1]
}
