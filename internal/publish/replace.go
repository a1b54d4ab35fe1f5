package publish

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
)

const asideName = "aside"

// Publish makes the staged report OUT/name in one step, leaving latest and the index alone.
func (f *Folder) Publish(name string) error {
	if err := seal(f.Stage()); err != nil {
		return err
	}
	target := f.Path(name)
	// An empty folder holds nothing to lose.
	if err := syscall.Rmdir(target); err == nil || !exists(target) {
		return os.Rename(f.Stage(), target)
	}
	if err := carryOver(target, f.Stage()); err != nil {
		return err
	}
	if err := exchange(f.Stage(), target); !unsupported(err) {
		return err
	}
	return f.replaceInTwoSteps(name)
}

// replaceInTwoSteps serves file systems that cannot exchange two folders, such as NFS. If the run ends between the steps,
// restoreSetAside puts the old report back.
func (f *Folder) replaceInTwoSteps(name string) error {
	aside := filepath.Join(f.work, asideName)
	if err := os.Mkdir(aside, 0o700); err != nil {
		return err
	}
	if err := os.Rename(f.Path(name), filepath.Join(aside, name)); err != nil {
		return err
	}
	return os.Rename(f.Stage(), f.Path(name))
}

func (f *Folder) restoreSetAside(work string) error {
	reports, err := os.ReadDir(filepath.Join(work, asideName))
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	for _, report := range reports {
		if target := f.Path(report.Name()); !exists(target) {
			err = errors.Join(err, os.Rename(filepath.Join(work, asideName, report.Name()), target))
		}
	}
	return err
}

func unsupported(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL)
}
