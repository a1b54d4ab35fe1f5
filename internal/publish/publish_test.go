package publish

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const day = "2025-03-09"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(content), 0o666))
}

func stage(t *testing.T, out, content string) *Folder {
	t.Helper()
	f, err := Open(out)
	must(t, err)
	put(t, filepath.Join(f.Stage(), "report.xlsx"), content)
	put(t, filepath.Join(f.Stage(), "tables", content+".csv"), content)
	return f
}

func publishDay(t *testing.T, out, content string) error {
	t.Helper()
	f := stage(t, out, content)
	return errors.Join(f.PublishLatest(day, []byte(content)), f.Close())
}

// contents maps each file that users see to its text, and each link to its target.
func contents(t *testing.T, out string) map[string]string {
	t.Helper()
	found := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(out), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, entry.IsDir(), entry.Name() == manifestName, entry.Name() == lockName:
		case entry.Type() == fs.ModeSymlink:
			found[path], err = os.Readlink(filepath.Join(out, path))
		default:
			var text []byte
			text, err = os.ReadFile(filepath.Join(out, path))
			found[path] = strings.TrimSuffix(string(text), indexMark)
		}
		return err
	}))
	return found
}

func expect(t *testing.T, out string, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, contents(t, out)); diff != "" {
		t.Error(diff)
	}
}

func TestPublishingADateAgainKeepsWhatReadersAddedOrEdited(t *testing.T) {
	out := t.TempDir()
	must(t, publishDay(t, out, "first"))
	put(t, filepath.Join(out, day, "notes", "todo.txt"), "mine")
	put(t, filepath.Join(out, day, "report.xlsx"), "with my pivot")
	must(t, publishDay(t, out, "second"))
	must(t, publishDay(t, out, "third"))
	expect(t, out, map[string]string{
		"latest": day, "index.html": "third", day + "/report.xlsx": "third", day + "/tables/third.csv": "third",
		day + "/notes/todo.txt": "mine", day + "/report.edited-1.xlsx": "with my pivot",
	})
}

func TestWhatOthersWroteIsNotReplaced(t *testing.T) {
	for _, theirs := range []string{"index.html", "latest", "latest/a.txt", day, day + "/report.xlsx"} {
		out := t.TempDir()
		put(t, filepath.Join(out, theirs), "theirs")
		if err := publishDay(t, out, "new"); err == nil || !strings.Contains(err.Error(), "did not write it") {
			t.Errorf("%s: got %v", theirs, err)
		}
		expect(t, out, map[string]string{theirs: "theirs"})
	}
}

func TestOnlyOneRunHoldsTheFolder(t *testing.T) {
	out := t.TempDir()
	first := stage(t, out, "first")
	if _, err := Open(out); !errors.Is(err, ErrBusy) {
		t.Errorf("got %v", err)
	}
	must(t, errors.Join(first.PublishLatest(day, nil), first.Close()))
	must(t, publishDay(t, out, "second"))
}

func TestWorkIsPrivate(t *testing.T) {
	f := stage(t, t.TempDir(), "first")
	info, err := os.Stat(f.work)
	must(t, errors.Join(err, f.Close()))
	if info.Mode().Perm() != 0o700 {
		t.Errorf("the work folder has mode %s", info.Mode())
	}
}

func TestAReportSetAsideByADeadRunComesBack(t *testing.T) {
	out := t.TempDir()
	must(t, publishDay(t, out, "first"))
	before := contents(t, out)
	dead := stage(t, out, "second")
	must(t, os.RemoveAll(dead.Stage()))
	if dead.replaceInTwoSteps(day) == nil || exists(filepath.Join(out, day)) {
		t.Fatal("the run was to end between the two steps")
	}
	must(t, dead.lock.Unlock())

	next, err := Open(out)
	must(t, err)
	must(t, next.Close())
	expect(t, out, before)
}

func TestReplacingInTwoSteps(t *testing.T) {
	out := t.TempDir()
	must(t, publishDay(t, out, "first"))
	f := stage(t, out, "second")
	must(t, errors.Join(f.replaceInTwoSteps(day), f.Close()))
	expect(t, filepath.Join(out, day), map[string]string{"report.xlsx": "second", "tables/second.csv": "second"})
}

func TestArchiveIsNewestFirst(t *testing.T) {
	out := t.TempDir()
	for _, name := range []string{Undated, "2025-03-16", day, "as-of-2025-03-01"} {
		f := stage(t, out, name)
		must(t, errors.Join(f.Publish(name), f.Close()))
	}
	put(t, filepath.Join(out, "2020-01-01", "theirs.txt"), "")
	f := stage(t, out, "new")
	reports, err := f.Archive(day)
	must(t, errors.Join(err, f.Close()))
	want := []Report{{"2025-03-16", f.Path("2025-03-16")}, {day, f.Stage()}, {Undated, f.Path(Undated)}}
	if diff := cmp.Diff(want, reports); diff != "" {
		t.Error(diff)
	}
}
