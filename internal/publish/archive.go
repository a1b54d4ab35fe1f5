package publish

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	latestName = "latest"
	indexName  = "index.html"
	// IndexFromReport is the index's address from a report's folder, and so from latest too.
	IndexFromReport = "../" + indexName
	// indexMark ends every index that the program writes.
	indexMark = "<!-- Written by pipeline, which replaces this file at every run. -->\n"
	// Undated names the report on a log without dates.
	Undated = "undated"
)

var reportName = regexp.MustCompile(`^(\d{4}-\d\d-\d\d|` + Undated + `)$`)

// Report is a report in the archive, or about to enter it.
type Report struct {
	Name string
	Dir  string // where its files are now
}

// Archive lists the reports as they will be once the staged one is published under name, newest first.
func (f *Folder) Archive(name string) ([]Report, error) {
	entries, err := os.ReadDir(f.path)
	reports := []Report{{Name: name, Dir: f.Stage()}}
	for _, entry := range entries {
		if other := entry.Name(); other != name && reportName.MatchString(other) && exists(f.Path(other, manifestName)) {
			reports = append(reports, Report{Name: other, Dir: f.Path(other)})
		}
	}
	slices.SortFunc(reports, func(a, b Report) int {
		return strings.Compare(strings.TrimPrefix(b.Name, Undated), strings.TrimPrefix(a.Name, Undated))
	})
	return reports, err
}

// CheckArchive refuses a folder whose latest or index.html is somebody else's.
func (f *Folder) CheckArchive() error {
	if latest := f.Path(latestName); exists(latest) {
		if target, err := os.Readlink(latest); err != nil || !reportName.MatchString(filepath.Base(target)) {
			return notOurs(latest)
		}
	}
	if index := f.Path(indexName); exists(index) {
		content, err := os.ReadFile(index)
		if err != nil {
			return err
		}
		if !bytes.HasSuffix(content, []byte(indexMark)) {
			return notOurs(index)
		}
	}
	return nil
}

// PublishLatest publishes the staged report, points latest at it and replaces the index. Whatever needs room on the disk
// is written before anything in the folder changes.
func (f *Folder) PublishLatest(name string, index []byte) error {
	newIndex, newLatest := filepath.Join(f.work, indexName), filepath.Join(f.work, latestName)
	steps := []func() error{
		f.CheckArchive,
		func() error { return os.WriteFile(newIndex, append(index, indexMark...), 0o666) },
		func() error { return errors.Join(flush(newIndex), os.Symlink(name, newLatest)) },
		func() error { return f.Publish(name) },
		func() error { return os.Rename(newLatest, f.Path(latestName)) },
		func() error { return os.Rename(newIndex, f.Path(indexName)) },
		func() error { return flush(f.path) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
