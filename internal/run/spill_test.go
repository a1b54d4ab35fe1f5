package run

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/config"
	"example.com/pipeline/internal/testlog"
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
	const columns = 7 // students, tasks, outcomes, starts, days, times and groups
	if left, _ := os.ReadDir(scratch.dir); len(scratch.mapped) != columns || len(left) > 0 {
		t.Errorf("%d columns are mapped, and %d files are left", len(scratch.mapped), len(left))
	}
}

func TestTheEarlierWeekOfALogWithResumedAttemptsIsCopiedToTheScratchFolder(t *testing.T) {
	log := testlog.New(testlog.Tasks(2), []testlog.Attempt{{Student: "a"}, {Student: "b", Task: 1}, {Student: "a", Task: 1}})
	values, scratch := log.Attempts.Values(), newSpill(t.Context(), t.TempDir(), 0)
	values.Day = []arrow.Date32{10, 20, 11}
	log.Attempts, log.Allocate = history.NewAttempts(values), scratch.Allocate
	earlier, err := log.Until(15)
	if err != nil {
		t.Fatal(err)
	}
	want := log.Select(history.Period{}, func(attempt int) bool { return attempt != 1 })
	if diff := cmp.Diff(want.Attempts.Values(), earlier.Attempts.Values()); diff != "" || len(scratch.mapped) == 0 {
		t.Errorf("with %d columns mapped: %s", len(scratch.mapped), diff)
	}
	log.Allocate = newSpill(t.Context(), t.TempDir()+"/absent", 0).Allocate
	if _, err := log.Until(15); !os.IsNotExist(err) {
		t.Errorf("without a scratch folder the error is %v", err)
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
