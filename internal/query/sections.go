package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/pipeline/internal/duck"
	"example.com/pipeline/table"
)

// A section's result is held in memory, and must fit a sheet's width.
const (
	maxSectionRows    = 2_000_000
	maxSectionColumns = 1000
)

// SectionOptions say which sections to run, and within what.
type SectionOptions struct {
	// Dir holds a NAME.sql for each.
	Dir     string
	Timeout time.Duration
	// Outgrown names those that are known to need more memory than the run has.
	Outgrown []string
	// NoIDs prepares the sections without ids for the files and sheets too, and not just for the page.
	NoIDs bool
	// Starting hears each one's name before it runs.
	Starting func(name string)
}

var errOutgrown = errors.New("it needs more memory than the run has; narrow it, or raise --memory")

// Sections runs each section, in order of name, and returns them whole and as the page may show them. A broken one carries
// its error, and does not stop the others.
func (d *Database) Sections(ctx context.Context, options SectionOptions) (whole, forPage []table.Section, err error) {
	entries, err := os.ReadDir(options.Dir)
	if err != nil {
		return nil, nil, err
	}
	taken, err := d.names()
	if err != nil {
		return nil, nil, err
	}
	// On several threads, sums of floats and the order of unsorted rows vary from run to run.
	if err := d.db.SetThreads(ctx, 1); err != nil {
		return nil, nil, err
	}
	censor := newCensor(d.exports.Log)
	censor.forFiles = options.NoIDs
	for _, entry := range entries {
		extension := filepath.Ext(entry.Name())
		if entry.IsDir() || !strings.EqualFold(extension, ".sql") || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		name := strings.TrimSuffix(entry.Name(), extension)
		options.Starting(name)
		sql, err := ReadSQL(filepath.Join(options.Dir, entry.Name()))
		h := parseHeader(sql)
		section := table.Section{Name: name, Title: cmp.Or(h.title, name), About: h.about}
		switch {
		case err != nil:
		case slices.Contains(taken, strings.ToLower(name)):
			err = errors.New("another table is named " + name + "; rename the file")
		case slices.Contains(options.Outgrown, name):
			err = errOutgrown
		default:
			err = d.fill(ctx, &section, sql, h.chart, options.Timeout)
		}
		shown := section
		if err != nil {
			section.Error, shown.Error = err.Error(), censor.errorForPage(err)
		} else {
			shown = censor.forPage(section, sync.OnceValue(func() *table.Table { return d.withOtherIDs(ctx, sql, options.Timeout) }))
		}
		taken, whole, forPage = append(taken, strings.ToLower(name)), append(whole, section), append(forPage, shown)
		if err := d.db.Exec(ctx, trueIDs); err != nil {
			return nil, nil, err
		}
	}
	return whole, forPage, nil
}

func (d *Database) fill(ctx context.Context, section *table.Section, sql, chart string, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	t, err := d.Query(ctx, sql, maxSectionRows+1)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("it was stopped after %s; mend it, or raise section_timeout_seconds", limit)
	case duck.IsOutOfMemory(err):
		return errOutgrown
	case err != nil:
		return err
	case t.Rows() > maxSectionRows || len(t.Columns) > maxSectionColumns:
		return fmt.Errorf("it returns over %d rows or %d columns; use `pipeline query` for so much", maxSectionRows, maxSectionColumns)
	}
	if section.Chart, err = parseChart(chart, t); err != nil {
		return err
	}
	t.Name, t.Title, t.About = section.Name, section.Title, strings.TrimSpace(section.Title+". "+section.About)
	section.Table = t
	return nil
}

// withOtherIDs gives the first rows that the SQL has when the students' ids are disguised, or nil if it then fails.
func (d *Database) withOtherIDs(ctx context.Context, sql string, limit time.Duration) *table.Table {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if d.db.Exec(ctx, otherIDs) != nil {
		return nil
	}
	t, _ := d.Query(ctx, sql, maxSectionRows) // the columns in doubt are then left off
	return t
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
