package run

import (
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"example.com/pipeline/table"
)

// largestHeld is the size, in bytes, beyond which a column of the history lies in the scratch folder.
const largestHeld = 128 << 20

// spill maps large columns from nameless files, until they are freed or the process ends.
type spill struct {
	dir     string
	largest int // that stays in memory
	mutex   sync.Mutex
	mapped  [][]byte
}

// newSpill hands the mapped pages back to the system until ctx ends. The figures read a column from end to end, and the system
// keeps it cached as far as it has room.
func newSpill(ctx context.Context, dir string, largest int) *spill {
	s := &spill{dir: dir, largest: largest}
	go func() {
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			s.mutex.Lock()
			for _, column := range s.mapped {
				_ = unix.Madvise(column, unix.MADV_DONTNEED) // it is only advice
			}
			s.mutex.Unlock()
		}
	}()
	return s
}

func (s *spill) Allocate(size int) ([]byte, error) {
	if size <= s.largest {
		return make([]byte, size), nil
	}
	file, err := os.CreateTemp(s.dir, "column-")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// A file with holes would meet a full disk as a crash, when it is filled.
	zeros := make([]byte, 1<<20)
	err = os.Remove(file.Name())
	for written := 0; written < size && err == nil; written += len(zeros) {
		_, err = file.Write(zeros)
	}
	if err != nil {
		return nil, err
	}
	column, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return nil, &os.PathError{Op: "mmap", Path: file.Name(), Err: err}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.mapped = append(s.mapped, column)
	return column, nil
}

func (s *spill) Free() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer func() { s.mapped = nil }()
	return errors.Join(table.Map(s.mapped, unix.Munmap)...)
}
