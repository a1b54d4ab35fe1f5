package duck

import (
	"database/sql"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/duckdb/duckdb-go/v2"
)

// Each benchmark sets the copying of chunks against the driver's own way, on a million rows.

func BenchmarkRead(b *testing.B) {
	const query = "FROM cells"
	db := open(b)
	check(b, db.Exec(b.Context(), `CREATE TABLE cells AS SELECT (i % 9999)::VARCHAR a, (i % 99)::VARCHAR b, (i % 2)::VARCHAR c,
		to_timestamp(i)::VARCHAR d FROM range(1000000) r(i)`))
	b.Run("chunks", func(b *testing.B) {
		for b.Loop() {
			check(b, db.Stream(b.Context(), query, func(arrow.RecordBatch) error { return nil }))
		}
	})
	b.Run("driver", func(b *testing.B) {
		for b.Loop() {
			rows, err := db.QueryContext(b.Context(), query)
			check(b, err)
			for cells := [4]sql.RawBytes{}; rows.Next(); {
				check(b, rows.Scan(&cells[0], &cells[1], &cells[2], &cells[3]))
			}
			check(b, rows.Err())
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	db := open(b)
	rows, err := db.Query(b.Context(), "SELECT i a, i b, i c, i d FROM range(1000000) r(i)")
	check(b, err)
	b.Run("chunks", func(b *testing.B) {
		for b.Loop() {
			check(b, db.Load(b.Context(), "copied", rows))
			check(b, db.Exec(b.Context(), "DROP TABLE copied"))
		}
	})
	b.Run("driver", func(b *testing.B) {
		for b.Loop() {
			check(b, db.Exec(b.Context(), "CREATE OR REPLACE TABLE appended (a BIGINT, b BIGINT, c BIGINT, d BIGINT)"))
			check(b, db.withConn(b.Context(), func(conn *duckdb.Conn) error {
				appender, err := duckdb.NewAppenderFromConn(conn, "", "appended")
				check(b, err)
				for _, i := range rows.Column(0).(*array.Int64).Values() {
					check(b, appender.AppendRow(i, i, i, i))
				}
				return appender.Close()
			}))
		}
	})
}

func check(t testing.TB, err error) {
	if err != nil {
		t.Fatal(err)
	}
}
