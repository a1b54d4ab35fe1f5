// Package query runs users' SQL, from the shell or from a folder of sections, over the attempts, the report's tables and
// the bundle's other files.
package query

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/estimate"
	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/duck"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

// Mistake is an error in the SQL, as opposed to one in the machine or the exports.
type Mistake struct{ error }

func (m Mistake) Unwrap() error { return m.error }

// Error leaves out the SQL that was put around the user's own.
func (m Mistake) Error() string { return wrapping.ReplaceAllString(m.error.Error(), "") }

// Database loads each table when SQL first names it, so that a query pays only for what it reads.
type Database struct {
	db      *duck.DB
	exports *ingest.Exports
	tables  func() (table.Set, error)
	models  estimate.Settings
	loaded  map[string]bool

	hasForecasts bool
}

// bundlePrefix reaches a file whose name a built-in table has, such as students.csv.
const bundlePrefix = "bundle_"

// Open starts a database. The tables function is called only if SQL needs more than the attempts, and maybe more than once.
func Open(
	ctx context.Context, options duck.Options, exports *ingest.Exports, models estimate.Settings, tables func() (table.Set, error),
) (*Database, error) {
	db, err := duck.Open(options)
	if err != nil {
		return nil, err
	}
	d := &Database{db: db, exports: exports, tables: tables, models: models, loaded: map[string]bool{}}
	zone := duck.Literal(exports.Log.Zone.String())
	if err := cmp.Or(db.Exec(ctx, "SET GLOBAL TimeZone = "+zone+"; "+trueIDs), db.SetThreads(ctx, runtime.GOMAXPROCS(0))); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// Close frees the database.
func (d *Database) Close() error { return d.db.Close() }

// Stream hands a query's result to each in parts, of which there is at least one. A part is valid until each returns.
func (d *Database) Stream(ctx context.Context, sql string, each func(*table.Table) error) error {
	sql, err := d.prepare(ctx, sql)
	if err != nil {
		return err
	}
	empty := true
	err = d.db.Stream(ctx, sql, func(rows arrow.RecordBatch) error {
		empty = false
		return each(tableOf(rows))
	})
	if err != nil || !empty {
		return blame(err)
	}
	header, err := d.collect(ctx, sql, 0)
	if err != nil {
		return err
	}
	return each(header)
}

// Query returns the first rows of a query's result.
func (d *Database) Query(ctx context.Context, sql string, limit int) (*table.Table, error) {
	sql, err := d.prepare(ctx, sql)
	if err != nil {
		return nil, err
	}
	return d.collect(ctx, sql, limit)
}

func (d *Database) collect(ctx context.Context, sql string, limit int) (*table.Table, error) {
	rows, err := d.db.Query(ctx, fmt.Sprintf("FROM query(%s) LIMIT %d", duck.Literal(sql), limit))
	if err != nil {
		return nil, blame(err)
	}
	return tableOf(rows), nil
}

var listsTables = regexp.MustCompile(`(?i)^\s*show\s+(all\s+)?tables\b|\binformation_schema\b`)

// prepare loads whatever DuckDB finds missing until the SQL binds.
func (d *Database) prepare(ctx context.Context, sql string) (string, error) {
	if listsTables.MatchString(sql) {
		if err := d.loadBuiltIn(ctx); err != nil {
			return "", err
		}
	}
	for {
		streamable, err := d.db.Streamable(ctx, sql)
		if err == nil {
			return streamable, d.loadForecastsFor(ctx, streamable)
		}
		missing := strings.ToLower(duck.MissingTable(err))
		if missing == "" || d.loaded[missing] {
			return streamable, blame(err)
		}
		if err := d.load(ctx, missing); err != nil {
			return "", err
		}
	}
}

func (d *Database) names() ([]string, error) {
	tables, err := d.tables()
	return append([]string{attemptsName, standingsName}, table.Map(tables, func(t *table.Table) string { return t.Name })...), err
}

func (d *Database) loadBuiltIn(ctx context.Context) error {
	names, err := d.names()
	for _, name := range names {
		if err == nil && !d.loaded[name] {
			err = d.load(ctx, name)
		}
	}
	return err
}

func (d *Database) load(ctx context.Context, name string) (err error) {
	defer func() { d.loaded[name] = err == nil }()
	switch name {
	case attemptsName:
		return d.loadAttempts(ctx, nil)
	case standingsName:
		return d.loadStandings(ctx)
	}
	tables, err := d.tables()
	if err != nil {
		return err
	}
	if t := tables.Get(name); t != nil {
		if t.Name != schema.StudentsTable.Name {
			return d.db.Load(ctx, name, t.Record())
		}
		return cmp.Or(d.db.Load(ctx, "_students_table", t.Record()), d.createView(ctx, name, "_students_table", []string{schema.Student.Name()}))
	}
	others := d.exports.Others()
	for _, other := range others {
		if strings.EqualFold(other, name) || strings.EqualFold(bundlePrefix+other, name) {
			path, students, err := d.exports.ToParquet(ctx, other)
			if err != nil {
				return err
			}
			return d.createView(ctx, name, "read_parquet("+duck.Path(path)+", hive_partitioning = false)", students)
		}
	}
	names, _ := d.names()
	for _, other := range others {
		if slices.Contains(names, other) {
			other = bundlePrefix + other
		}
		names = append(names, other)
	}
	return Mistake{fmt.Errorf("there is no table %s, only %s", name, strings.Join(names, ", "))}
}

// createView shows a table whose columns of students' ids go through the macro that can disguise them.
func (d *Database) createView(ctx context.Context, name, from string, students []string) error {
	replace := ""
	if len(students) > 0 {
		replace = "REPLACE (" + strings.Join(table.Map(students, func(column string) string {
			return fmt.Sprintf("_id(%s) AS %[1]s", duck.Quote(column))
		}), ", ") + ")"
	}
	return d.db.Exec(ctx, fmt.Sprintf("CREATE VIEW %s AS SELECT * %s FROM %s", duck.Quote(name), replace, from))
}

// wrapping is DuckDB's excerpt of SQL that was put around the user's own.
var wrapping = regexp.MustCompile(`(?s)\n\nLINE 1: (FROM query\(|SELECT #1).*`)

// blame marks the errors that the SQL's author can mend.
func blame(err error) error {
	if duck.IsComplaint(err) {
		return Mistake{err}
	}
	return err
}

func tableOf(rows arrow.RecordBatch) *table.Table {
	columns := make([]table.Column, rows.NumCols())
	for i, values := range rows.Columns() {
		columns[i] = table.FromQuery(rows.ColumnName(i), values)
	}
	return table.New("", "", "", columns...)
}
