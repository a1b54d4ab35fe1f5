package merge

import (
	"cmp"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"example.com/pipeline/ingest/internal/value"
)

// BlockRows is the most rows that a block should be given.
const BlockRows = 1 << 17

// Store holds rows in memory up to a budget, and the rest in a file. It is safe for concurrent use.
type Store struct {
	create func() (*os.File, error)

	mutex  sync.Mutex
	budget int64 // the bytes left
	file   *os.File
	end    int64
	err    error
}

// NewStore makes a store that calls create if it needs its file.
func NewStore(budget int64, create func() (*os.File, error)) *Store {
	return &Store{budget: budget, create: create}
}

// Close removes the file.
func (s *Store) Close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}

// Block is some consecutive rows of a file, grouped by the UTC day of their start and otherwise in their order.
type Block struct {
	Days       []DayRun
	cores      stored[Core]
	ends       stored[int64]
	labels     stored[Label]
	attributes []stored[int32]
	// places has each row's index before grouping, unless none has moved.
	places stored[int32]

	fates     atomic.Pointer[[]Fate]
	fatesMade sync.Once
}

// DayRun is where a block has the rows of a day.
type DayRun struct{ Day, From, Count int32 }

// stored is a slice that lies in memory or in the store's file.
type stored[Row plain] struct {
	rows   []Row
	length int
	offset int64
}

// Put copies rows, of which there must be some, into a block.
func (s *Store) Put(rows *Rows) (*Block, error) {
	block := &Block{attributes: make([]stored[int32], len(rows.Attributes))}
	var places []int32
	block.Days, places = groupByDay(rows.Cores)
	err := cmp.Or(block.cores.put(s, rows.Cores, places), block.ends.put(s, rows.Ends, places), block.labels.put(s, rows.Labels, places))
	if places != nil {
		indexes := make([]int32, len(places))
		for i, place := range places {
			indexes[place] = int32(i)
		}
		err = cmp.Or(err, block.places.put(s, indexes, nil))
	}
	for i, column := range rows.Attributes {
		err = cmp.Or(err, block.attributes[i].put(s, column, places))
	}
	return block, err
}

// Drop gives back the memory of blocks that are no longer wanted.
func (s *Store) Drop(blocks []*Block) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, block := range blocks {
		s.budget += int64(len(bytesOf(block.cores.rows)) + len(bytesOf(block.ends.rows)) + len(bytesOf(block.labels.rows)))
		for _, column := range append(block.attributes, block.places) {
			s.budget += int64(len(bytesOf(column.rows)))
		}
		*block = Block{}
	}
}

// DayOf is the UTC day of an instant.
func DayOf(instant int64) int32 { return int32(value.FloorDiv(instant, value.Day)) }

// groupByDay is a counting sort. It gives each row's new place, or nil if all can stay.
func groupByDay(cores []Core) (runs []DayRun, places []int32) {
	places = make([]int32, len(cores))
	for i := range cores {
		places[i] = DayOf(cores[i].Start)
	}
	first := slices.Min(places)
	next := make([]int32, slices.Max(places)-first+1)
	for _, day := range places {
		next[day-first]++
	}
	from := int32(0)
	for day, count := range next {
		if count > 0 {
			runs = append(runs, DayRun{first + int32(day), from, count})
		}
		next[day], from = from, from+count
	}
	if slices.IsSorted(places) {
		return runs, nil
	}
	for i, day := range places {
		places[i] = next[day-first]
		next[day-first]++
	}
	return runs, places
}

func (c *stored[Row]) put(store *Store, rows []Row, places []int32) error {
	if c.length = len(rows); c.length == 0 {
		return nil
	}
	if places != nil {
		placed := make([]Row, len(rows))
		for i, place := range places {
			placed[place] = rows[i]
		}
		rows = placed
	}
	file, offset, err := store.reserve(int64(len(bytesOf(rows))))
	switch {
	case err != nil:
	case file != nil:
		c.offset = offset
		_, err = file.WriteAt(bytesOf(rows), offset)
	case places != nil:
		c.rows = rows
	default:
		c.rows = slices.Clone(rows)
	}
	return err
}

// reserve finds room in memory, or else in the file that it returns.
func (s *Store) reserve(size int64) (file *os.File, offset int64, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if size <= s.budget {
		s.budget -= size
		return nil, 0, nil
	}
	if s.file == nil {
		s.file, err = s.create()
	}
	s.end += size
	return s.file, s.end - size, err
}

// appendTo adds count rows to into, first padding it to the length at. It adds nothing if there are no such rows.
func (c *stored[Row]) appendTo(store *Store, into *[]Row, at int, filler Row, from, count int) error {
	if c.length == 0 {
		return nil
	}
	*into = slices.Grow(Pad(*into, at, filler), count)[:at+count]
	if c.rows != nil {
		copy((*into)[at:], c.rows[from:])
		return nil
	}
	_, err := store.file.ReadAt(bytesOf((*into)[at:]), c.offset+int64(from)*int64(unsafe.Sizeof(filler)))
	return err
}

// plain is the types that hold no pointers, and so can go to disk as they are. Core's fields are spelled out, so that a new
// one does not compile until it is listed here: text belongs in a dictionary.
type plain interface {
	~int32 | ~int64 | ~[len(Label{})]byte | ~struct {
		Start, ID        int64
		Student, Task    int32
		Time             float32
		Solved           uint8
		Partial, LostEnd bool
	}
}

// bytesOf views rows as the bytes that they are.
func bytesOf[Row plain](rows []Row) []byte {
	var row Row
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows)*int(unsafe.Sizeof(row)))
}
