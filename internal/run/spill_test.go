package run

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/config"
)

func TestAHistoryInTheScratchFolderIsTheSameAsOneInMemory(t *testing.T) {
	scratch := t.TempDir()
	var mapped [][]byte
	read := func(allocate func(size int) ([]byte, error)) *ingest.Exports {
		exports, err := ingest.Read(t.Context(), ingest.Request{Paths: []string{"../../data/sample"}, Settings: config.Default().Reading, Allocate: allocate})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { exports.Close() })
		return exports
	}
	held, spilled := read(nil), read(func(size int) ([]byte, error) {
		column, err := mapScratch(t.Context(), scratch, size)
		mapped = append(mapped, column)
		return column, err
	})
	for _, column := range mapped {
		if err := unix.Madvise(column, unix.MADV_DONTNEED); err != nil {
			t.Fatal(err)
		}
	}
	sameTime := cmp.Comparer(func(a, b float32) bool { return a == b || a != a && b != b })
	if diff := cmp.Diff(held.Log.Attempts.Values(), spilled.Log.Attempts.Values(), sameTime); diff != "" {
		t.Error(diff)
	}
	if left, _ := os.ReadDir(scratch); len(mapped) < 3 || len(left) > 0 {
		t.Errorf("%d columns were mapped, and %d files are left", len(mapped), len(left))
	}
}

func TestAScratchFolderThatCannotBeWrittenFailsTheReading(t *testing.T) {
	_, err := ingest.Read(t.Context(), ingest.Request{
		Paths: []string{"../../data/sample"}, Settings: config.Default().Reading,
		Allocate: func(size int) ([]byte, error) { return mapScratch(t.Context(), t.TempDir()+"/absent", size) },
	})
	if !os.IsNotExist(err) {
		t.Errorf("the error is %v", err)
	}
}
