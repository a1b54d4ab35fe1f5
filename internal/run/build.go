package run

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/pipeline/internal/publish"
	"example.com/pipeline/report"
	"example.com/pipeline/table"
)

const (
	pageName    = "report.html"
	summaryName = "summary.json"
	digestName  = "summary.txt"
)

// buildObserver also hears which section is to blame, should memory run out from now on.
type buildObserver interface {
	Observer
	Suspect(section string)
}

// build is the making of one report's files in the folder Stage.
type build struct {
	Job
	Sections string
	// Outgrown names the sections that an earlier worker ran out of memory for.
	Outgrown []string
	Stage    string
	Version  string
}

func (b build) run(ctx context.Context, observer buildObserver) error {
	return withinMemory(ctx, b.Memory, b.Sections != "", func(ctx context.Context) error { return b.readAndWrite(ctx, observer) })
}

func (b build) readAndWrite(ctx context.Context, observer buildObserver) error {
	exports, err := b.read(ctx, b.Sections != "", observer)
	if err != nil {
		return err
	}
	defer exports.Close()
	if err := b.checkAge(exports.Log.Attempts, time.Now().In(exports.Log.Zone)); err != nil {
		return err
	}
	tables, err := b.analyse(ctx, exports, observer)
	if err != nil {
		return err
	}
	sections, forPage, err := b.runSections(ctx, exports, tables, observer)
	if err != nil {
		return err
	}
	if !b.Settings.StudentIDs {
		tables, forPage = withoutStudents(tables), withoutEmptied(forPage)
		sections = forPage
	}
	observer.Progress("Writing the report", 0, 0)
	return timed(observer, "report", func() error { return b.write(ctx, tables, sections, forPage, observer) })
}

func (b build) write(ctx context.Context, tables table.Set, sections, forPage []table.Section, observer buildObserver) error {
	whole := report.Report{Title: b.title(), Version: b.Version, Tables: tables, Sections: sections}
	group, ctx := errgroup.WithContext(ctx)
	start := func(stage string, work func() error) {
		group.Go(func() error { return timed(observer, "report/"+stage, work) })
	}
	start("workbook", func() error {
		return b.create(publish.WorkbookName, func(out io.Writer) error { return whole.WriteWorkbook(ctx, out) })
	})
	start("page", func() error {
		anonymous := whole
		anonymous.Sections = forPage
		if b.isWeekly() {
			anonymous.Index = publish.IndexFromReport
		}
		return b.create(pageName, func(out io.Writer) error { return anonymous.WritePage(ctx, out) })
	})
	start("tables", func() error { return b.writeTables(whole) })
	return group.Wait()
}

func (b build) writeTables(r report.Report) error {
	if err := os.Mkdir(filepath.Join(b.Stage, "tables"), 0o777); err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	start := func(name string, write func(io.Writer) error) {
		group.Go(func() error { return b.create(name, write) })
	}
	start(summaryName, r.WriteSummary)
	start(digestName, r.WriteDigest)
	for _, t := range append(table.Map(r.Sections, func(section table.Section) *table.Table { return section.Table }), r.Tables...) {
		if t != nil {
			start("tables/"+t.Name+".csv", func(out io.Writer) error { return report.NewCSV(out).Write(t) })
			start("tables/"+t.Name+".parquet", func(out io.Writer) error { return report.WriteParquet(out, t) })
		}
	}
	return group.Wait()
}

func (b build) create(name string, write func(io.Writer) error) error {
	file, err := os.Create(filepath.Join(b.Stage, name))
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 32<<10)
	err = write(buffered)
	// bufio keeps the disk's own error, which a library may have reworded.
	if flushErr := buffered.Flush(); flushErr != nil {
		err = flushErr
	}
	publish.StartFlush(file)
	return errors.Join(err, file.Close())
}

func seconds(count float64) time.Duration { return time.Duration(count * float64(time.Second)) }
