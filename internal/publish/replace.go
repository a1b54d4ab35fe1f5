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
	carryLateSaves := watchWorkbooks(target)
	mustStay, err := carryOver(target, f.Stage())
	if err != nil {
		return err
	}
	if mustStay {
		return f.replaceAndKeep(target)
	}
	old := f.Stage()
	if err = exchange(f.Stage(), target); unsupported(err) {
		old, err = filepath.Join(f.work, asideName, name), f.replaceInTwoSteps(name)
	}
	if err != nil {
		return err
	}
	return carryLateSaves(old)
}

// replaceAndKeep leaves the old report beside the new one, as 2025-03-30.edited-1. It never enters the work folder, which
// the next run clears.
func (f *Folder) replaceAndKeep(target string) error {
	kept := freeName(target)
	if err := os.Rename(f.Stage(), kept); err != nil {
		return err
	}
	err := exchange(kept, target)
	if !unsupported(err) {
		return err
	}
	return errors.Join(os.Rename(kept, f.Stage()), os.Rename(target, kept), os.Rename(f.Stage(), target))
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
