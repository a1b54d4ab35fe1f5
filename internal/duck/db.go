// Package duck is the embedded DuckDB, with Arrow going in and coming out. It is the only package that needs cgo.
//
// It uses the driver's C bindings and not database/sql, which scans row by row, nor the driver's Arrow interface, which
// needs a build tag and does not stream.
package duck

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	c "github.com/duckdb/duckdb-go-bindings"
)

// Options bound a database.
type Options struct {
	// Scratch is the folder below which DuckDB spills; without one it does not.
	Scratch string
	// Memory is in bytes; 0 leaves DuckDB's default.
	Memory int64
}

// DB is a database in memory.
type DB struct{ handle c.Database }

// Version names the DuckDB that is linked in.
func Version() string { return c.LibraryVersion() }

// Open starts a database on one thread, which never goes to the network and ignores the machine's time zone and home folder.
func Open(options Options) (*DB, error) {
	settings := map[string]string{
		"autoinstall_known_extensions": "false",
		"autoload_known_extensions":    "false",
		"enable_external_file_cache":   "false",
		"threads":                      "1",
		"temp_directory":               "",
	}
	if options.Scratch != "" {
		settings["temp_directory"] = filepath.Join(options.Scratch, "duckdb")
	}
	if options.Memory > 0 {
		settings["memory_limit"] = fmt.Sprintf("%dB", options.Memory)
	}
	var config c.Config
	defer c.DestroyConfig(&config)
	if c.CreateConfig(&config) == c.StateError {
		return nil, errors.New("DuckDB could not be configured")
	}
	for name, value := range settings {
		if c.SetConfig(config, name, value) == c.StateError {
			return nil, fmt.Errorf("DuckDB refused %s = %q", name, value)
		}
	}
	db := &DB{}
	var message string
	if c.OpenExt("", &db.handle, config, &message) == c.StateError {
		return nil, fmt.Errorf("starting DuckDB: %s", message)
	}
	return db, nil
}

// Close frees the database once its connections are closed. Closing twice is harmless.
func (db *DB) Close() { c.Close(&db.handle) }

// Quote makes any text an SQL identifier.
func Quote(identifier string) string { return `"` + strings.ReplaceAll(identifier, `"`, `""`) + `"` }

// Literal makes any text an SQL string.
func Literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

var withoutPatterns = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// Path makes an SQL string of a file to read. DuckDB takes any path for a pattern, and a folder may be named like a[1].
func Path(path string) string { return Literal(withoutPatterns.Replace(path)) }

// Share is the part of a run's memory that DuckDB may hold before it spills.
func Share(memory int64) int64 { return memory / 4 }
