package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/pipeline/internal/testutil"
	"example.com/pipeline/report"
)

// asProgram makes the test binary act as pipeline, so that these tests run real processes without building another.
const asProgram = "PIPELINE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// workplace is a folder to run the program in, as cron would: with no terminal, no HOME and a bare PATH.
type workplace struct {
	*testing.T
	dir string
	env []string
}

func newWorkplace(t *testing.T) *workplace {
	t.Parallel()
	// The race detector would otherwise wait a second at the end of each process.
	return &workplace{T: t, dir: t.TempDir(), env: []string{asProgram + "=1", "PATH=/usr/bin:/bin", "GORACE=atexit_sleep_ms=0"}}
}

func (w *workplace) sample() string { return filepath.Join(testutil.Root(w), "data", "sample") }

func (w *workplace) path(name string) string { return filepath.Join(w.dir, name) }

func (w *workplace) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *workplace) write(name, content string) {
	w.Helper()
	w.check(os.MkdirAll(filepath.Dir(w.path(name)), 0o777))
	w.check(os.WriteFile(w.path(name), []byte(content), 0o666))
}

func (w *workplace) read(name string) string {
	w.Helper()
	content, err := os.ReadFile(w.path(name))
	w.check(err)
	return string(content)
}

func (w *workplace) exists(name string) bool {
	_, err := os.Lstat(w.path(name))
	return err == nil
}

func (w *workplace) command(args ...string) *exec.Cmd {
	command := exec.Command(must(os.Executable()), args...)
	command.Dir, command.Env = w.dir, w.env
	return command
}

type outcome struct{ stdout, stderr string }

// run runs the program, and stops the test unless it exits with code.
func (w *workplace) run(code int, args ...string) outcome {
	w.Helper()
	return w.finish(code, w.command(args...))
}

func (w *workplace) finish(code int, command *exec.Cmd) outcome {
	w.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState.ExitCode() != code {
		w.Fatalf("%q: want exit code %d, got %v\n%s%s", command.Args[1:], code, err, &stdout, &stderr)
	}
	return outcome{stdout.String(), stderr.String()}
}

func (w *workplace) contains(text string, wanted ...string) {
	w.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			w.Errorf("%q is missing from:\n%.2000s", want, text)
		}
	}
}

func (w *workplace) summary(folder string) (summary report.Summary) {
	w.Helper()
	w.check(json.Unmarshal([]byte(w.read(folder+"/summary.json")), &summary))
	return summary
}

// rows reads a table of the latest report, header first.
func (w *workplace) rows(table string) [][]string {
	w.Helper()
	return must(csv.NewReader(strings.NewReader(w.read("reports/latest/tables/" + table + ".csv"))).ReadAll())
}

// snapshot maps every file below a folder to its content, and every link to its target.
func (w *workplace) snapshot(name string) map[string]string {
	w.Helper()
	found := map[string]string{}
	w.check(fs.WalkDir(os.DirFS(w.path(name)), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type() == fs.ModeSymlink {
			found[path], err = os.Readlink(filepath.Join(w.path(name), path))
		} else if err == nil && !entry.IsDir() {
			found[path] = w.read(filepath.Join(name, path))
		}
		return err
	}))
	return found
}

func (w *workplace) same(want, got map[string]string) {
	w.Helper()
	if len(want) != len(got) || len(want) == 0 {
		w.Errorf("%d files, want %d", len(got), len(want))
	}
	for name, content := range want {
		if got[name] != content {
			w.Errorf("%s differs", name)
		}
	}
}

const (
	firstWeek = `student,task,solved,start,time
pupil-a,t1,true,2025-01-06 10:00:00,30
pupil-a,t2,false,2025-01-06 10:01:00,50
pupil-b,t1,true,2025-01-08 10:00:00,10
`
	secondWeek = `student,task,solved,start,time
pupil-b,t2,true,2025-01-14 10:00:00,20
pupil-c,t3,false,2025-01-15 10:00:00,40
`
)
