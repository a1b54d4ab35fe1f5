package duck

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/duckdb/duckdb-go/v2"
)

func isType(err error, types ...duckdb.ErrorType) bool {
	failure, ok := errors.AsType[*duckdb.Error](err)
	return ok && slices.Contains(types, failure.Type)
}

// IsOutOfMemory reports whether DuckDB ran into its limit, or the machine's.
func IsOutOfMemory(err error) bool { return isType(err, duckdb.ErrorTypeOutOfMemory) }

// IsDiskFull goes by the message, which is all that DuckDB keeps of the system's error.
func IsDiskFull(err error) bool {
	return isType(err, duckdb.ErrorTypeIO) && strings.Contains(strings.ToLower(err.Error()), syscall.ENOSPC.Error())
}

// IsComplaint reports whether DuckDB finds fault with a statement or its input, and not with the machine.
func IsComplaint(err error) bool {
	_, fromDuckDB := errors.AsType[*duckdb.Error](err)
	return fromDuckDB && !IsOutOfMemory(err) && !IsDiskFull(err) && !isType(err, duckdb.ErrorTypeInterrupt)
}

// MayQuoteRows reports whether an error arose from the rows, and not from the text of the SQL.
func MayQuoteRows(err error) bool {
	return IsComplaint(err) && !isType(err, duckdb.ErrorTypeParser, duckdb.ErrorTypeBinder, duckdb.ErrorTypeCatalog)
}

var missingTable = regexp.MustCompile(`Table with name (.+) does not exist`)

// MissingTable returns the table whose absence caused err, or "".
func MissingTable(err error) string {
	if !isType(err, duckdb.ErrorTypeCatalog) {
		return ""
	}
	if match := missingTable.FindStringSubmatch(err.Error()); match != nil {
		return match[1]
	}
	return ""
}
