package duck

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	c "github.com/duckdb/duckdb-go-bindings"
)

// casts bring types with no conversion to their nearest kin; all others become text. So does UBIGINT, which is mostly a hash.
var casts = map[c.Type]string{
	c.TypeHugeInt: "BIGINT", c.TypeUHugeInt: "BIGINT", c.TypeDecimal: "DOUBLE",
	c.TypeTimestampS: "TIMESTAMP", c.TypeTimestampMS: "TIMESTAMP", c.TypeTimestampNS: "TIMESTAMP",
}

// Streamable checks that a user's SQL is one query, and rewrites it so that Stream can carry every column.
func (conn *Conn) Streamable(ctx context.Context, sql string) (string, error) {
	var columns []string
	needsCasts := false
	err := conn.prepared(ctx, sql, func(statement c.PreparedStatement) error {
		if c.PreparedStatementType(statement) != c.StatementTypeSelect {
			return &Error{"the SQL must be one query, such as a SELECT"}
		}
		if c.NParams(statement) > 0 {
			return &Error{"the SQL cannot have parameters, such as ? or $1"}
		}
		for i := range c.PreparedStatementColumnCount(statement) {
			value, columnType := fmt.Sprintf("#%d", i+1), c.PreparedStatementColumnType(statement, i)
			if _, known := conversions[columnType]; !known {
				target, near := casts[columnType]
				if !near {
					target = "VARCHAR"
				}
				value, needsCasts = value+"::"+target, true
			}
			columns = append(columns, value+" AS "+Quote(c.PreparedStatementColumnName(statement, i)))
		}
		return nil
	})
	// DuckDB makes two statements of a PIVOT that must first find its values.
	if strings.Contains(fmt.Sprint(err), "Cannot prepare multiple statements") {
		return "", &Error{"the SQL must be one query, and a PIVOT must list its values, as in ON level IN (1, 2)"}
	}
	if err != nil || !needsCasts {
		return sql, err
	}
	// query() takes the text whole, with any last semicolon or comment.
	return "SELECT " + strings.Join(columns, ", ") + " FROM query(" + Literal(sql) + ")", nil
}

var missingTable = regexp.MustCompile(`^Catalog Error: Table with name (.+) does not exist`)

// MissingTable returns the table whose absence caused err, or "".
func MissingTable(err error) string {
	if match := missingTable.FindStringSubmatch(fmt.Sprint(err)); match != nil {
		return match[1]
	}
	return ""
}
