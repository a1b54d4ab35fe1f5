package duck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	bindings "github.com/duckdb/duckdb-go-bindings"
	"github.com/duckdb/duckdb-go/v2"
)

// casts bring types with no conversion to their nearest kin; all others become text. So does UBIGINT, which is mostly a hash.
var casts = map[duckdb.Type]string{
	duckdb.TYPE_HUGEINT: "BIGINT", duckdb.TYPE_UHUGEINT: "BIGINT", duckdb.TYPE_DECIMAL: "DOUBLE",
	duckdb.TYPE_TIMESTAMP_S: "TIMESTAMP", duckdb.TYPE_TIMESTAMP_MS: "TIMESTAMP", duckdb.TYPE_TIMESTAMP_NS: "TIMESTAMP",
	bindings.TypeTimestampTZNS: "TIMESTAMPTZ",
}

func misuse(message string) error { return &duckdb.Error{Type: duckdb.ErrorTypeParser, Msg: message} }

// errNoQuery names PIVOT because DuckDB makes two statements of one that must first find its values.
var errNoQuery = misuse("the SQL must be one query that only reads, such as a SELECT, and a PIVOT must list its values, as in ON level IN (1, 2)")

// Streamable checks that a user's SQL is one query, and rewrites it so that Stream can carry every column.
func (db *DB) Streamable(ctx context.Context, query string) (streamable string, err error) {
	err = db.withConn(ctx, func(conn *duckdb.Conn) error {
		// PrepareContext would run all statements but the last.
		statement, err := conn.Prepare(query)
		if _, fromDuckDB := errors.AsType[*duckdb.Error](err); fromDuckDB {
			return err
		} else if err != nil {
			return errNoQuery
		}
		defer statement.Close()
		if streamable, err = withCasts(statement.(*duckdb.Stmt), query); err == nil && writes(conn, query) {
			return errNoQuery
		}
		return err
	})
	return streamable, err
}

// writes reports whether a query that binds has a DELETE, a COPY or the like in its WITH clause. It then binds in no subquery.
func writes(conn *duckdb.Conn, query string) bool {
	nested, err := conn.Prepare("FROM query(" + Literal(query) + ")")
	if err == nil {
		nested.Close()
	}
	return isType(err, duckdb.ErrorTypeBinder)
}

// withCasts ignores the errors of an open statement's getters, which fail only on a closed one.
func withCasts(statement *duckdb.Stmt, query string) (string, error) {
	if kind, _ := statement.StatementType(); kind != duckdb.STATEMENT_TYPE_SELECT {
		return "", errNoQuery
	}
	if statement.NumInput() > 0 {
		return "", misuse("the SQL cannot have parameters, such as ? or $1")
	}
	count, _ := statement.ColumnCount()
	columns, needsCasts := make([]string, count), false
	for i := range columns {
		name, _ := statement.ColumnName(i)
		columnType, _ := statement.ColumnType(i)
		cast := ""
		if _, known := conversions[columnType]; !known {
			cast, needsCasts = "::"+cmp.Or(casts[columnType], "VARCHAR"), true
		}
		columns[i] = fmt.Sprintf("#%d%s AS %s", i+1, cast, Quote(name))
	}
	if !needsCasts {
		return query, nil
	}
	// query() takes the text whole, with any last semicolon or comment.
	return "SELECT " + strings.Join(columns, ", ") + " FROM query(" + Literal(query) + ")", nil
}
