package run

import (
	"context"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// largestHeld is the size, in bytes, beyond which an optional column of the history lies in the scratch folder.
const largestHeld = 128 << 20

// allocate gives a column of zeros its memory.
func (j Job) allocate(ctx context.Context, size int) ([]byte, error) {
	if size <= largestHeld {
		return make([]byte, size), nil
	}
	return mapScratch(ctx, j.Scratch, size)
}

// mapScratch maps a nameless file for as long as the process lives. The figures read such a column from end to end, so until
// ctx ends its pages are handed back to the system, which keeps them cached as far as it has room.
func mapScratch(ctx context.Context, dir string, size int) ([]byte, error) {
	file, err := os.CreateTemp(dir, "column-")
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
	go func() {
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			_ = unix.Madvise(column, unix.MADV_DONTNEED) // it is only advice
		}
	}()
	return column, nil
}
