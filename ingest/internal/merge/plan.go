package merge

import (
	"maps"
	"slices"
)

// windowRows is about as many rows as the processor's cache holds.
const windowRows = 1 << 15

// piece is consecutive rows of a block.
type piece struct {
	source      int32
	block       *Block
	from, count int
}

// plan cuts the history into windows of whole days.
type plan struct {
	// windows lists each window's pieces, by source and then in the order of their rows.
	windows [][]piece
	// rows counts all, and surelyKept those of each day's fullest export.
	rows, surelyKept int
}

func newPlan(sources []Source) plan {
	type dayCount struct{ rows, export, ofExport, most int }
	days := map[int32]dayCount{}
	eachRun(sources, func(source int32, _ *Block, run DayRun) {
		count := days[run.Day]
		if export := sources[source].Export; export != count.export {
			count.export, count.ofExport = export, 0
		}
		count.rows += int(run.Count)
		count.ofExport += int(run.Count)
		count.most = max(count.most, count.ofExport)
		days[run.Day] = count
	})
	var p plan
	windowOf := map[int32]int{}
	filled := 0
	for _, day := range slices.Sorted(maps.Keys(days)) {
		count := days[day]
		if p.windows == nil || filled+count.rows > windowRows {
			p.windows, filled = append(p.windows, nil), 0
		}
		windowOf[day] = len(p.windows) - 1
		filled, p.rows, p.surelyKept = filled+count.rows, p.rows+count.rows, p.surelyKept+count.most
	}
	eachRun(sources, func(source int32, block *Block, run DayRun) {
		pieces := &p.windows[windowOf[run.Day]]
		if last := len(*pieces) - 1; last >= 0 && (*pieces)[last].block == block {
			(*pieces)[last].count += int(run.Count)
		} else {
			*pieces = append(*pieces, piece{source, block, int(run.From), int(run.Count)})
		}
	})
	return p
}

func eachRun(sources []Source, each func(source int32, block *Block, run DayRun)) {
	for index, source := range sources {
		for _, block := range source.Blocks {
			for _, run := range block.Days {
				each(int32(index), block, run)
			}
		}
	}
}
