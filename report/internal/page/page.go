// Package page writes the report as one self-contained HTML file. It is a view of the tables and does no statistics.
//
// A section is a file here that builds its view, a template of the same name in templates/sections, and a line in sections.go.
package page

import (
	"bytes"
	"context"
	"fmt"
	"html/template"
	"io"
	"net/url"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/pipeline/report/internal/clip"
	"example.com/pipeline/table"
	"example.com/pipeline/templates"
)

// Report is what the page shows.
type Report struct {
	Title, Version string
	Tables         table.Set
	Sections       []table.Section
	Index          string
}

var parsed = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{
		"count": formatCount, "counted": counted, "percent": table.FormatRatio, "day": formatDay,
		"urlpath": url.PathEscape, "style": asset[template.CSS], "script": asset[template.JS],
	}
	return template.Must(template.New("").Funcs(functions).ParseFS(templates.Files, "*.html", "sections/*.html"))
})

// asset reads a style sheet or a script, to be put into the page as it is.
func asset[T template.CSS | template.JS](name string) (T, error) {
	text, err := templates.Files.ReadFile(name)
	return T(text), err
}

type pageView struct {
	Report
	Summary  namedRow
	Sections []section
}

// Write writes the report's page. The sections are drawn concurrently, each into its own place.
func Write(ctx context.Context, w io.Writer, report Report) error {
	report.Title, report.Tables = clip.Name(report.Title), clip.Tables(report.Tables)
	report.Sections = table.Map(report.Sections, clip.Section)
	from := newSource(report)
	view := pageView{Report: report, Summary: namedRow(from.summary), Sections: sectionsOf(report)}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range view.Sections {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return view.Sections[i].render(from)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return parsed().ExecuteTemplate(w, "report.html", view)
}

func (s *section) render(from *source) error {
	if s.needs != always {
		if s.Absent = from.table(s.needs).Absent; s.Absent != "" {
			return nil
		}
	}
	var body bytes.Buffer
	if err := s.draw(&body, from); err != nil {
		return fmt.Errorf("section %s: %w", s.ID, err)
	}
	s.Body = template.HTML(body.String())
	return nil
}
