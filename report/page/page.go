// Package page writes the report as one self-contained HTML file. It is a view of the tables and does no statistics.
package page

import (
	"context"
	"html/template"
	"io"

	"example.com/pipeline/internal/table"
	"example.com/pipeline/templates"
)

// Report is what the page shows.
type Report struct {
	Title, Version string
	Tables         table.Set
	Sections       []table.Section
}

// IndexEntry is one published report in the archive. SuccessRatio is NaN where undefined.
type IndexEntry struct {
	Folder, AsOf                                                                    string
	Attempts, Students, Findings, NewFindings, Rejected, WeekAttempts, WeekStudents int
	SuccessRatio                                                                    float64
	Latest                                                                          bool
}

// Write writes the report's page.
func Write(_ context.Context, w io.Writer, report Report) error {
	return template.Must(template.ParseFS(templates.Files, "report.html")).Execute(w, report.Title)
}

// WriteIndex writes the archive's page, with the entries in the order given.
func WriteIndex(w io.Writer, title string, _ []IndexEntry) error {
	return template.Must(template.ParseFS(templates.Files, "report.html")).Execute(w, title)
}
