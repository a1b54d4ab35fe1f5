package simulate

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/testutil"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// contents maps the path of each file below a folder to its text.
func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(text)
		return err
	}))
	return files
}

func parse(t *testing.T, args ...string) (o Options) {
	_, err := kong.Must(&o).Parse(args)
	check(t, err)
	return o
}

func read(t *testing.T, dir string) *history.Log {
	scratch := t.TempDir()
	exports, err := ingest.Read(t.Context(), ingest.Request{Paths: []string{dir}, Settings: ingest.DefaultSettings(), Scratch: scratch})
	check(t, err)
	return exports.Log
}

func TestReadingTheExportsGivesTheGeneratedLog(t *testing.T) {
	for _, flags := range []string{"", "--cumulative", "--format parquet", "--format parquet --cumulative"} {
		t.Run(flags, func(t *testing.T) {
			o := parse(t, strings.Fields("--attempts 3000 --weeks 4 --groups 5 --efforts --faults data "+flags)...)
			dir := t.TempDir()
			check(t, Write(t.Context(), dir, o, nil))
			want, _, err := Generate(o)
			check(t, err)
			got := read(t, dir)
			if diff := cmp.Diff(
				[]any{want.Attempts.Values(), want.Catalogue, want.Dictionaries, want.Students.String()},
				[]any{got.Attempts.Values(), got.Catalogue, got.Dictionaries, got.Students.String()}, cmpopts.EquateEmpty(),
			); diff != "" {
				t.Error(diff)
			}
			superseded := 0
			for _, file := range got.Files {
				if file.Role == history.RoleAttempts {
					superseded += file.Superseded
				}
			}
			if len(got.Files) != 6 || (superseded > 0) != o.Cumulative {
				t.Errorf("%d files, %d rows superseded", len(got.Files), superseded)
			}
		})
	}
}

func TestTheTruthListsEveryTaskStudentAndFault(t *testing.T) {
	o, dir := parse(t, "--attempts=4000", "--faults=slow,level-order"), t.TempDir()
	check(t, Write(t.Context(), dir, o, nil))
	log, _, err := Generate(o)
	check(t, err)
	lines := map[string]int{}
	for name, text := range contents(t, filepath.Join(dir, "truth")) {
		lines[name] = strings.Count(text, "\n")
	}
	if diff := cmp.Diff(map[string]int{".pipeline": 0, "tasks.csv": 82, "concepts.csv": 1, "faults.csv": 3, "students.csv": log.Students.Len() + 1}, lines); diff != "" {
		t.Error(diff)
	}
}

func TestWriteRefusesToMixWithOtherFiles(t *testing.T) {
	for _, folder := range []string{"exports", "truth"} {
		dir := t.TempDir()
		check(t, os.Mkdir(filepath.Join(dir, folder), 0o777))
		check(t, os.WriteFile(filepath.Join(dir, folder, "mine.csv"), []byte("mine"), 0o666))
		if err := Write(t.Context(), dir, DefaultOptions(), nil); !errors.Is(err, ErrNotEmpty) {
			t.Errorf("got %v", err)
		}
		if diff := cmp.Diff(map[string]string{folder + "/mine.csv": "mine"}, contents(t, dir)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestACancelledWriteLeavesNothingInTheWay(t *testing.T) {
	o, dir := parse(t, "--attempts=2000"), t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Write(ctx, dir, o, func(done, total int64) {
		if 2*done > total {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	check(t, Write(t.Context(), dir, o, nil))
}

func TestTheSamplesCommandMakesTheSample(t *testing.T) {
	sample := contents(t, filepath.Join(testutil.Root(t), "data", "sample"))
	flags := regexp.MustCompile(`pipeline simulate --out sim (.*)`).FindStringSubmatch(sample["README.md"])[1]
	delete(sample, "README.md")
	delete(sample, "feedback.csv")
	dir := t.TempDir()
	check(t, Write(t.Context(), dir, parse(t, strings.Fields(flags)...), nil))
	made, size := contents(t, filepath.Join(dir, "exports")), 0
	for path, text := range made {
		if size += len(text); text != sample[path] {
			t.Errorf("%s differs", path)
		}
	}
	if len(made) != len(sample) || size >= 1_000_000 {
		t.Errorf("made %d files of %d bytes; the sample has %d files", len(made), size, len(sample))
	}
}

func TestTheFlagsDefaultsAreTheDefaultOptions(t *testing.T) {
	if diff := cmp.Diff(DefaultOptions(), parse(t)); diff != "" {
		t.Error(diff)
	}
}

func TestValidateNamesTheFlag(t *testing.T) {
	for _, flags := range []string{
		"--attempts 0", "--students 11 --attempts 10", "--levels 9 --tasks 3", "--retries 2", "--updater elo", "--start soon",
		"--name a/b", "--faults hard", "--faults uneven-phase", "--faults level-order --levels 1", "--faults changed --weeks 2",
	} {
		args := strings.Fields(flags)
		var o Options
		if _, err := kong.Must(&o).Parse(args); err == nil || !strings.HasPrefix(err.Error(), args[0]) {
			t.Errorf("%s: got %v", flags, err)
		}
	}
}
