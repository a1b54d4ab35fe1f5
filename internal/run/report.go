package run

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"example.com/pipeline/internal/notes"
	"example.com/pipeline/internal/publish"
	"example.com/pipeline/report"
)

// Report is the weekly job.
type Report struct {
	Job
	Out      string
	Sections string // a folder of SQL files, or ""
	Version  string
}

// Published is a report in the output folder.
type Published struct {
	Page   string // the path of report.html
	Digest string
}

// Publish builds the report and publishes it. If it fails, the earlier reports are as they were.
func (r Report) Publish(ctx context.Context, observer Observer) (published Published, err error) {
	folder, err := publish.Open(r.Out)
	if err != nil {
		return published, err
	}
	defer func() {
		if closeErr := folder.Close(); closeErr != nil {
			observer.Warn("temporary files are left for the next run to clear: " + closeErr.Error())
		}
	}()
	if r.isWeekly() {
		if err := folder.CheckArchive(); err != nil {
			return published, err
		}
	}
	r.Scratch = folder.Scratch()
	// Exports may lie in the output folder; the reports beside them are marked as output one by one.
	if !slices.ContainsFunc(r.Paths, func(path string) bool { return isWithin(path, r.Out) }) {
		r.Exclude = append(r.Exclude, folder.Path())
	}
	var ledger *notes.Ledger
	err = timed(observer, "notes", func() (err error) {
		ledger, err = r.gatherNotes(folder, observer)
		return err
	})
	if err != nil {
		return published, err
	}
	var exiting sync.WaitGroup
	defer exiting.Wait()
	if err := (build{Job: r.Job, Sections: r.Sections, Stage: folder.Stage(), Version: r.Version}).inWorkers(ctx, observer, &exiting); err != nil {
		return published, err
	}
	digest, err := os.ReadFile(filepath.Join(folder.Stage(), digestName))
	if err != nil {
		return published, err
	}
	name := r.folderName()
	err = timed(observer, "publish", func() error {
		if err := saveLedger(folder, ledger); err != nil {
			return err
		}
		if !r.isWeekly() {
			return folder.Publish(name)
		}
		name, err = r.publishLatest(folder, observer)
		return err
	})
	return Published{Page: folder.Path(name, pageName), Digest: string(digest)}, err
}

func (r Report) publishLatest(folder *publish.Folder, observer Observer) (string, error) {
	summary, err := readSummary(folder.Stage())
	if err != nil {
		return "", err
	}
	name := summary.AsOf
	if name == "" {
		name = publish.Undated
	}
	reports, err := folder.Archive(name)
	if err != nil {
		return "", err
	}
	var entries []report.IndexEntry
	for _, archived := range reports {
		s, err := readSummary(archived.Dir)
		if err != nil {
			observer.Warn(fmt.Sprintf("the index leaves out %s: %s", archived.Name, err))
			continue
		}
		entries = append(entries, report.IndexEntry{Folder: archived.Name, Latest: archived.Name == name, Summary: s})
	}
	var index bytes.Buffer
	if err := report.WriteIndex(&index, r.Settings.Title, entries); err != nil {
		return "", err
	}
	return name, folder.PublishLatest(name, index.Bytes())
}

func readSummary(dir string) (report.Summary, error) {
	encoded, err := os.ReadFile(filepath.Join(dir, summaryName))
	if err != nil {
		return report.Summary{}, err
	}
	return report.ParseSummary(encoded)
}

// isWithin reports whether path is dir or lies below it, whatever links lead there.
func isWithin(path, dir string) bool {
	resolve := func(path string) (string, error) {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return "", err
		}
		return filepath.EvalSymlinks(absolute)
	}
	path, pathErr := resolve(path)
	dir, dirErr := resolve(dir)
	relative, err := filepath.Rel(dir, path)
	return errors.Join(pathErr, dirErr, err) == nil && filepath.IsLocal(relative)
}
