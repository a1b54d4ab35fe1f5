// Package publish puts finished reports into the output folder, so that readers never see half of one and nothing that
// others put there is lost.
package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	lockName   = ".pipeline.lock"
	workPrefix = ".pipeline-work-"
)

// ErrBusy is returned while another run holds the folder.
var ErrBusy = errors.New("another run holds the output folder")

// Folder is the output folder, held by this run.
type Folder struct {
	path string
	lock *flock.Flock
	// work is private, and lies in the folder because a rename cannot cross file systems.
	work string
}

// Open makes the folder if need be, takes its lock, and clears what dead runs left. The kernel frees a dead run's lock.
func Open(path string) (*Folder, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, err
	}
	f := &Folder{path: path, lock: flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("%w %s; let it finish, or use another --out", ErrBusy, path)
	}
	if err := f.prepare(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *Folder) prepare() (err error) {
	// What cannot be cleared, such as another user's, must not stop every later run. Close tries again and reports it.
	_ = f.clearWork()
	if f.work, err = os.MkdirTemp(f.path, workPrefix); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(f.work, manifestName), nil, 0o600),
		os.Mkdir(f.Scratch(), 0o700),
		os.Mkdir(f.Stage(), 0o777),
	)
}

// Path returns the place of something in the folder.
func (f *Folder) Path(names ...string) string { return filepath.Join(f.path, filepath.Join(names...)) }

// Scratch is a folder for this run's temporary files.
func (f *Folder) Scratch() string { return filepath.Join(f.work, "scratch") }

// Stage is the empty folder in which to write the report.
func (f *Folder) Stage() string { return filepath.Join(f.work, "report") }

// Close removes the run's temporary files and frees the folder.
func (f *Folder) Close() error { return errors.Join(f.clearWork(), f.lock.Unlock()) }

func (f *Folder) clearWork() error {
	entries, err := os.ReadDir(f.path)
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), workPrefix) {
			err = errors.Join(err, f.removeWork(f.Path(entry.Name())))
		}
	}
	return err
}

func (f *Folder) removeWork(work string) error {
	if err := f.restoreSetAside(work); err != nil {
		return err
	}
	// A replaced report may hold folders that a reader made read-only. RemoveAll reports whatever stays closed.
	_ = filepath.WalkDir(work, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(work)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// notOurs is the refusal to replace something that the program did not write.
func notOurs(path string) error {
	return fmt.Errorf("%s is in the way, and pipeline did not write it; move it, or use another --out", path)
}

// flush makes a file's content, or a folder's entries, survive a power cut.
func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	err = file.Sync()
	if unsupported(err) {
		err = nil
	}
	return errors.Join(err, file.Close())
}
