package query

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/pipeline/table"
)

// A section's result is held in memory, and must fit a sheet's width.
const (
	maxSectionRows    = 2_000_000
	maxSectionColumns = 1000
)

// Sections runs each NAME.sql in dir, in order of name. A broken one carries its error, and does not stop the others.
func (d *Database) Sections(ctx context.Context, dir string, limit time.Duration) ([]table.Section, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	taken, err := d.names()
	if err != nil {
		return nil, err
	}
	// On several threads, sums of floats and the order of unsorted rows vary from run to run.
	if err := d.db.SetThreads(ctx, 1); err != nil {
		return nil, err
	}
	var sections []table.Section
	for _, entry := range entries {
		extension := filepath.Ext(entry.Name())
		if entry.IsDir() || !strings.EqualFold(extension, ".sql") || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		name := strings.TrimSuffix(entry.Name(), extension)
		section := table.Section{Name: name, Title: name}
		if slices.Contains(taken, strings.ToLower(name)) {
			section.Error = "another table is named " + name + "; rename the file"
		} else if err := d.fill(ctx, &section, filepath.Join(dir, entry.Name()), limit); err != nil {
			section.Error = err.Error()
		}
		taken, sections = append(taken, strings.ToLower(name)), append(sections, section)
	}
	return sections, ctx.Err()
}

func (d *Database) fill(ctx context.Context, section *table.Section, path string, limit time.Duration) error {
	sql, err := ReadSQL(path)
	if err != nil {
		return err
	}
	h := parseHeader(sql)
	if section.About = h.about; h.title != "" {
		section.Title = h.title
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	t, err := d.Query(ctx, sql, maxSectionRows+1)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("it was stopped after %s; mend it, or raise section_timeout_seconds", limit)
	case err != nil:
		return err
	case t.Rows() > maxSectionRows || len(t.Columns) > maxSectionColumns:
		return fmt.Errorf("it returns over %d rows or %d columns; use `pipeline query` for so much", maxSectionRows, maxSectionColumns)
	}
	if section.Chart, err = parseChart(h.chart, t); err != nil {
		return err
	}
	t.Name, t.Title, t.About = section.Name, section.Title, strings.TrimSpace(section.Title+". "+section.About)
	section.Table = t
	return nil
}

// ReadSQL reads a file of SQL as editors save it.
func ReadSQL(path string) (string, error) {
	saved, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	sql, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(saved))
	if err == nil && !utf8.ValidString(sql) {
		err = fmt.Errorf("%s is not in UTF-8; save it so", filepath.Base(path))
	}
	return sql, err
}
