// Package duck is the embedded DuckDB, with Arrow going in and coming out. It is the only package that needs cgo.
//
// Statements go through the driver, duckdb-go. Bulk rows are copied a chunk at a time through its mapping package, because
// the driver reads and appends cell by cell, which the benchmarks here show to be many times slower, and its Arrow
// interface needs a build tag and does not stream.
package duck

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/duckdb/duckdb-go/v2"
	"github.com/duckdb/duckdb-go/v2/mapping"
)

// Options bound a database.
type Options struct {
	// Scratch is the folder below which DuckDB spills; without one it does not.
	Scratch string
	// Memory is in bytes; 0 leaves DuckDB's default.
	Memory int64
}

// Share is the part of a run's memory that DuckDB may hold before it spills.
func Share(memory int64) int64 { return memory / 4 }

// DB is a database in memory. Each call has a connection of its own, so it is safe for concurrent use.
type DB struct {
	*sql.DB
	threads int
	// room is how many bytes of a result may wait for their reader.
	room int64
}

// Version names the DuckDB that is linked in.
func Version() string { return mapping.LibraryVersion() }

// Open starts a database on one thread, which never goes to the network and ignores the machine's time zone and home folder.
func Open(options Options) (*DB, error) {
	settings := url.Values{
		"autoinstall_known_extensions": {"false"},
		"autoload_known_extensions":    {"false"},
		"enable_external_file_cache":   {"false"},
		"threads":                      {"1"},
		"temp_directory":               {""},
		// Files are local, so threads that read ahead would only take memory.
		"async_threads":    {"0"},
		"read_ahead_depth": {"0"},
		// The SQL in users' settings and sections must keep its meaning: x // 0 is empty, x -> x + 1 is a lambda, and ~ and
		// SIMILAR TO match a whole text.
		"regex_match_operator_semantics": {"full"},
		"error_on_division_by_zero":      {"false"},
		"lambda_syntax":                  {"enable_single_arrow"},
	}
	if options.Scratch != "" {
		settings.Set("temp_directory", filepath.Join(options.Scratch, "duckdb"))
	}
	if options.Memory > 0 {
		settings.Set("memory_limit", fmt.Sprintf("%dB", options.Memory))
	}
	connector, err := duckdb.NewConnector("?"+settings.Encode(), nil)
	if err != nil {
		return nil, err
	}
	db := &DB{DB: sql.OpenDB(connector), room: 32_000_000}
	if options.Memory > 0 {
		db.room = min(db.room, options.Memory/16)
	}
	db.SetMaxIdleConns(0) // so that no call meets another's settings or temporary views
	if err := db.Exec(context.Background(), "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'"); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// Exec runs one statement or several, on one connection.
func (db *DB) Exec(ctx context.Context, statements string) error {
	_, err := db.ExecContext(ctx, statements)
	return err
}

// SetThreads sets how many threads DuckDB has for all calls, of which none may be under way. With 1, a statement runs on
// its caller's thread alone.
func (db *DB) SetThreads(ctx context.Context, threads int) error {
	db.threads = threads
	return db.Exec(ctx, fmt.Sprintf("SET threads = %d", threads))
}

// Quote makes any text an SQL identifier.
func Quote(identifier string) string { return `"` + strings.ReplaceAll(identifier, `"`, `""`) + `"` }

// Literal makes any text an SQL string.
func Literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

var withoutPatterns = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// Path makes an SQL string of a file to read. DuckDB takes any path for a pattern, and a folder may be named like a[1].
func Path(path string) string { return Literal(withoutPatterns.Replace(path)) }
