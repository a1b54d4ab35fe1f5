package merge

import (
	"cmp"
	"os"
	"slices"
	"sync"
	"unsafe"

	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/table"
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
	places stored[uint32]
	fates  []Fate
}

// DayRun is where a block has the rows of a day.
type DayRun struct{ Day, From, Count int32 }

// stored is a slice that lies in memory or in the store's file.
type stored[Row plain] struct {
	rows   []Row
	length int
	offset int64
}

// held is how many of its bytes lie in memory.
func (c *stored[Row]) held() int64 { return int64(len(bytesOf(c.rows))) }

// Put copies rows, of which there must be some, into a block.
func (s *Store) Put(rows *Rows) (*Block, error) {
	days, places := groupByDay(rows.Cores)
	block := &Block{Days: days, attributes: make([]stored[int32], len(rows.Attributes)), fates: make([]Fate, len(rows.Cores))}
	err := cmp.Or(
		block.cores.put(s, rows.Cores, places), block.ends.put(s, rows.Ends, places), block.labels.put(s, rows.Labels, places),
		block.places.put(s, places, nil))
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
		s.budget += block.cores.held() + block.ends.held() + block.labels.held() + block.places.held()
		for _, column := range block.attributes {
			s.budget += column.held()
		}
		*block = Block{}
	}
}

// DayOf is the UTC day of an instant.
func DayOf(instant int64) int32 { return int32(value.FloorDiv(instant, value.Day)) }

// groupByDay lists the rows' indexes day by day, or gives nil if all can stay.
func groupByDay(cores []Core) (runs []DayRun, places []uint32) {
	for from, to := 0, 0; from < len(cores); from = to {
		day := DayOf(cores[from].Start)
		if from > 0 && day < runs[len(runs)-1].Day {
			return sortByDay(cores)
		}
		to++
		for midnight := int64(day) * value.Day; to < len(cores) && uint64(cores[to].Start-midnight) < value.Day; {
			to++
		}
		runs = append(runs, DayRun{day, int32(from), int32(to - from)})
	}
	return runs, nil
}

func sortByDay(cores []Core) (runs []DayRun, places []uint32) {
	days := table.Map(cores, func(core Core) int32 { return DayOf(core.Start) })
	first := slices.Min(days)
	byDay := grouping.New(int(slices.Max(days)-first)+1, len(days), func(i int) (int, uint32) { return int(days[i] - first), uint32(i) })
	from := int32(0)
	for day := range byDay.Len() {
		if count := int32(len(byDay.Of(day))); count > 0 {
			runs, from = append(runs, DayRun{first + int32(day), from, count}), from+count
		}
	}
	return runs, byDay.Span(0, byDay.Len())
}

func pick[Row any](rows []Row, places []uint32) []Row {
	return table.Map(places, func(place uint32) Row { return rows[place] })
}

func (c *stored[Row]) put(store *Store, rows []Row, places []uint32) error {
	if c.length = len(rows); c.length == 0 {
		return nil
	}
	if places != nil {
		rows = pick(rows, places)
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
	~int32 | ~uint32 | ~int64 | ~[len(Label{})]byte | ~struct {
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
