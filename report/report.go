// Package report writes views of the tables: the page, the workbook, CSV and Parquet files, a summary for programs, a digest
// for people, and the index of an archive of reports. It does no statistics, and needs no cgo.
package report

import (
	"context"
	"io"

	"example.com/pipeline/report/internal/page"
	"example.com/pipeline/report/internal/workbook"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Report is what one report shows. Its methods may be called concurrently.
type Report struct {
	// Version is that of the program, which the page names.
	Title, Version string
	// Tables must hold every table that package schema declares, the settings aside.
	Tables table.Set
	// Sections are users' own. They are shown as given, with any student ids that they hold.
	Sections []table.Section
	// Index is the address of the archive's page, relative to the report's, or empty if no archive lists the report.
	Index string
}

// WritePage writes one self-contained HTML file. It links to report.xlsx, tables/NAME.csv and tables/NAME.parquet beside it.
func (r Report) WritePage(ctx context.Context, out io.Writer) error {
	if err := schema.Check(r.Tables); err != nil {
		return err
	}
	return page.Write(ctx, out, page.Report(r))
}

// WriteWorkbook writes an Excel workbook: a summary with charts, the fix list, and a sheet for each table.
func (r Report) WriteWorkbook(ctx context.Context, out io.Writer) error {
	if err := schema.Check(r.Tables); err != nil {
		return err
	}
	return workbook.Write(ctx, out, workbook.Report{Title: r.Title, Tables: r.Tables, Sections: r.Sections})
}

// IndexEntry is one report in an archive.
type IndexEntry struct {
	// Folder holds its report.html and report.xlsx.
	Folder string
	Latest bool
	Summary
}

// WriteIndex writes an archive's page, with the entries in the order given.
func WriteIndex(out io.Writer, title string, entries []IndexEntry) error {
	return page.WriteIndex(out, title, entries)
}
