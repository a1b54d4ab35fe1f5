package run

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/pipeline/internal/publish"
	"example.com/pipeline/report/files"
	"example.com/pipeline/report/page"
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
	if r.AsOf.IsZero() {
		if err := folder.CheckArchive(); err != nil {
			return published, err
		}
	}
	r.Scratch = folder.Scratch()
	// Exports may lie in the output folder; the reports beside them are marked as output one by one.
	if !slices.ContainsFunc(r.Paths, func(path string) bool { return isWithin(path, r.Out) }) {
		r.Exclude = append(r.Exclude, folder.Path())
	}
	if err := (build{Job: r.Job, Sections: r.Sections, Stage: folder.Stage(), Version: r.Version}).inWorker(ctx, observer); err != nil {
		return published, err
	}
	digest, err := os.ReadFile(filepath.Join(folder.Stage(), digestName))
	if err != nil {
		return published, err
	}
	name := "as-of-" + r.AsOf.Format(time.DateOnly)
	err = timed(observer, "publish", func() error {
		if !r.AsOf.IsZero() {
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
	var entries []page.IndexEntry
	for _, report := range reports {
		s, err := readSummary(report.Dir)
		if err != nil {
			observer.Warn(fmt.Sprintf("the index leaves out %s: %s", report.Name, err))
			continue
		}
		entries = append(entries, page.IndexEntry{
			Folder: report.Name, AsOf: s.AsOf, Latest: report.Name == name,
			Attempts: s.Attempts, Students: s.Students, SuccessRatio: s.SuccessRatio, Rejected: s.Rejected,
			Findings: s.Findings, NewFindings: s.NewFindings, WeekAttempts: s.ThisWeek.Attempts, WeekStudents: s.ThisWeek.ActiveStudents,
		})
	}
	var index bytes.Buffer
	if err := page.WriteIndex(&index, r.Settings.Title, entries); err != nil {
		return "", err
	}
	return name, folder.PublishLatest(name, index.Bytes())
}

func readSummary(dir string) (files.Summary, error) {
	summary := files.Summary{SuccessRatio: math.NaN()}
	encoded, err := os.ReadFile(filepath.Join(dir, summaryName))
	if err != nil {
		return summary, err
	}
	err = json.Unmarshal(encoded, &summary)
	return summary, err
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
