// Package overlap compares exports that cover the same days, for what a merge by key cannot see: attempts that were
// withdrawn, a key that changed, and ids that start again.
package overlap

import (
	"math"

	"example.com/pipeline/ingest/internal/merge"
)

// Export is some files, as the last merge left them.
type Export struct {
	Files []File
	// First and Last span the starts.
	First, Last int64
	// MayBeCut is whether a file seems to stop part-way, and HasRejected whether any row could not be read.
	MayBeCut, HasRejected bool
	// Abridged is whether its sources lack rows that a newer export repeats.
	Abridged bool
}

// File is a source, and what became of its rows.
type File struct {
	merge.Source
	merge.Tally
}

// Comparison is of exports that are listed from the oldest. What it finds holds only if the Store has no Err afterwards.
type Comparison struct {
	Store   *merge.Store
	Exports []Export
	// Dated is false where the starts are absent or only count.
	Dated bool
	// Workers is how many exports are sampled side by side.
	Workers int
}

func (e Export) rows() (all, standing int) {
	for _, file := range e.Files {
		all, standing = all+file.Kept+file.Later+file.Superseded, standing+file.Kept+file.Later
	}
	return all, standing
}

func (e Export) hasClock() bool { return e.Files[0].HasClock }

// days holds the UTC days on which the export has starts.
func (e Export) days() map[int32]bool {
	days := map[int32]bool{}
	for _, file := range e.Files {
		for _, block := range file.Blocks {
			for _, run := range block.Days {
				days[run.Day] = true
			}
		}
	}
	return days
}

// repeatedBy counts the export's rows by the newer export that superseded them.
func (e Export) repeatedBy() map[int]int {
	counts := map[int]int{}
	for _, file := range e.Files {
		for _, repeat := range file.Repeats {
			counts[repeat.Export] += repeat.Rows
		}
	}
	return counts
}

func anyDay(int32) bool { return true }

// each goes through all of an export's rows on the days wanted.
func (c Comparison) each(e Export, wanted func(day int32) bool, each func(*merge.Row)) {
	for _, file := range e.Files {
		for row := range c.Store.Rows(file.Source, wanted) {
			each(row)
		}
	}
}

// sampleBelow is the bound on a key's hash that samples about as many keys as tell a share well, the same from all exports.
func (c Comparison) sampleBelow() uint64 {
	const inAll, ofEach = 20_000, 200
	rows, exports := 0, 0
	for _, e := range c.Exports {
		if all, standing := e.rows(); standing > 0 {
			rows, exports = rows+all, exports+1
		}
	}
	return math.MaxUint64 / uint64(1+rows/max(inAll, ofEach*exports))
}

// hash is SplitMix64's finaliser, chained.
func hash(seed uint64, value int64) uint64 {
	h := seed + uint64(value) + 0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// agreement counts, for failures and for successes, an older export's rows and those that a newer one has too.
type agreement [2]struct{ rows, found int }

func (a *agreement) add(solved uint8, found bool) {
	if a[solved].rows++; found {
		a[solved].found++
	}
}

// holds wants each outcome to agree, since most rows of any two classes on an easy test do.
func (a agreement) holds() bool {
	const least = 0.8
	return float64(a[0].found) >= least*float64(a[0].rows) && float64(a[1].found) >= least*float64(a[1].rows)
}
