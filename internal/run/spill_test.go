package run

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/config"
)

// cumulativeWithErasure is merged several times: once before the erased rows are known, and again without them.
func cumulativeWithErasure(t *testing.T) string {
	dir := t.TempDir()
	for week := 1; week <= 2; week++ {
		text := "student,task,solved,start,time,group\n"
		for i := range 300 * week {
			if start := time.Date(2025, 1, 6, 8, 37*i, 1, 0, time.UTC); week == 1 || i%40 != 7 {
				text += fmt.Sprintf("s%d,t%d,%d,%s,%d,g%d\n", i%40, i%7, i%2, start.Format(time.DateTime), 5+i%50, i%4)
			}
		}
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("week-%d.csv", week)), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAHistoryInTheScratchFolderIsTheSameAsOneInMemory(t *testing.T) {
	exports, scratch := cumulativeWithErasure(t), newSpill(t.Context(), t.TempDir(), 0)
	read := func(allocator ingest.Allocator) *history.Log {
		read, err := ingest.Read(t.Context(), ingest.Request{Paths: []string{exports}, Settings: config.Default().Reading, Allocator: allocator})
		if err != nil {
			t.Fatal(err)
		}
		defer read.Close()
		return read.Log
	}
	held, spilled := read(nil), read(scratch)
	for _, column := range scratch.mapped {
		if err := unix.Madvise(column, unix.MADV_DONTNEED); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(held.Attempts.Values(), spilled.Attempts.Values()); diff != "" || held.Files[0].Withdrawn == 0 {
		t.Errorf("with %d rows withdrawn: %s", held.Files[0].Withdrawn, diff)
	}
	const columns = 4 // starts, days, times and groups
	if left, _ := os.ReadDir(scratch.dir); len(scratch.mapped) != columns || len(left) > 0 {
		t.Errorf("%d columns are mapped, and %d files are left", len(scratch.mapped), len(left))
	}
}

func TestAScratchFolderThatCannotBeWrittenFailsTheReading(t *testing.T) {
	_, err := ingest.Read(t.Context(), ingest.Request{
		Paths: []string{"../../data/sample"}, Settings: config.Default().Reading, Allocator: newSpill(t.Context(), t.TempDir()+"/absent", 0),
	})
	if !os.IsNotExist(err) {
		t.Errorf("the error is %v", err)
	}
}
