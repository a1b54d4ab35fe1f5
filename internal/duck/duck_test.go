package duck

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/duckdb/duckdb-go/v2/mapping"
)

func open(t testing.TB) *DB {
	db, err := Open(Options{Scratch: t.TempDir() + "/a?b%c#d"})
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

// The filter leaves chunks whose sizes are no multiple of eight, so bitmaps must be shifted.
const everyType = `SELECT i, nullif(i % 3, 0)::INTEGER AS small, i / 4 AS quarter, nullif(i % 5, 0) > 2 AS flag,
	CASE WHEN i % 7 > 0 THEN repeat('ř', i % 11) END AS text, DATE '2020-01-01' + (i % 400)::INTEGER AS day,
	to_timestamp(i) AS instant FROM range(10000) r(i) WHERE i % 13 > 0`

func TestRowsSurviveTheTripThroughArrow(t *testing.T) {
	db := open(t)
	rows, err := db.Query(t.Context(), everyType)
	if err != nil {
		t.Fatal(err)
	}
	if err := db.Load(t.Context(), `a "copy"`, rows); err != nil {
		t.Fatal(err)
	}
	counts, err := db.Query(t.Context(), fmt.Sprintf(
		"SELECT (SELECT count(*) FROM %[1]s), count(*) FROM (FROM %[1]s INTERSECT %[2]s)", Quote(`a "copy"`), everyType))
	if err != nil {
		t.Fatal(err)
	}
	if loaded, same := counts.Column(0).ValueStr(0), counts.Column(1).ValueStr(0); loaded != "9230" || same != loaded {
		t.Errorf("%s rows loaded and %s unchanged, want 9230 of each", loaded, same)
	}
}

func TestStreamGivesWhatQueryGives(t *testing.T) {
	db := open(t)
	whole, err := db.Query(t.Context(), everyType)
	if err != nil {
		t.Fatal(err)
	}
	var seen int64
	err = db.Stream(t.Context(), everyType, func(part arrow.RecordBatch) error {
		if !array.RecordEqual(part, whole.NewSlice(seen, seen+part.NumRows())) {
			t.Errorf("the batch at row %d differs", seen)
		}
		seen += part.NumRows()
		return nil
	})
	if err != nil || seen != whole.NumRows() {
		t.Errorf("streamed %d of %d rows: %v", seen, whole.NumRows(), err)
	}
}

func TestViewsHoldTheSameTexts(t *testing.T) {
	db, query := open(t), "SELECT text FROM ("+everyType+")"
	whole, err := db.Query(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	want, seen := whole.Column(0).(*array.String), 0
	err = db.StreamViews(t.Context(), query, func(part arrow.RecordBatch) error {
		got := part.Column(0).(*array.StringView)
		for row := range got.Len() {
			if got.Value(row) != want.Value(seen) || got.IsNull(row) != want.IsNull(seen) {
				t.Fatalf("row %d is %q, want %q", seen, got.Value(row), want.Value(seen))
			}
			seen++
		}
		return got.ValidateFull()
	})
	if err != nil || seen != want.Len() {
		t.Errorf("streamed %d of %d rows: %v", seen, want.Len(), err)
	}
}

func TestAnErrorLateInAStreamIsNotAnEnd(t *testing.T) {
	sql := "SELECT CASE WHEN i < 3000000 THEN i ELSE error('it''s late') END FROM range(3000001) r(i)"
	err := open(t).Stream(t.Context(), sql, func(arrow.RecordBatch) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "it's late") {
		t.Errorf("got %v", err)
	}
}

func TestCancellingStopsAQuery(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := open(t).Stream(ctx, "FROM range(1000000000000)", func(arrow.RecordBatch) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCancellingBetweenPreparingAndRunningStopsAQuery(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	db := open(t)
	err := db.withHandle(ctx, func(conn mapping.Connection) error {
		cancel()
		time.Sleep(20 * time.Millisecond)
		var result mapping.Result
		defer mapping.DestroyResult(&result)
		mapping.Query(conn, "SELECT count(*) FROM range(1e15::BIGINT) WHERE range % 7 = 9", &result)
		return errorOf(&result)
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestStreamable(t *testing.T) {
	db := open(t)
	sql, err := db.Streamable(t.Context(), "SELECT sum(i) AS a, 1.5 AS a, ['x'] AS list FROM range(4) r(i); -- it's done")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := db.Query(t.Context(), sql)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(rows.Columns()); got != `[[6] [1.5] ["[x]"]]` {
		t.Errorf("got %s", got)
	}
	check(t, db.Exec(t.Context(), "CREATE TABLE kept AS SELECT 1 AS a"))
	for _, refused := range []string{
		"CREATE TABLE t (a INT)", "SELECT 1; SELECT 2", "SELEC 1", "SELECT ?",
		"WITH gone AS (DELETE FROM kept RETURNING a) FROM gone", "WITH copied AS (COPY kept TO 'copy.csv') FROM copied",
	} {
		if _, err := db.Streamable(t.Context(), refused); err == nil {
			t.Errorf("%q was taken", refused)
		}
	}
}

func TestErrorsAreToldApartByTheirType(t *testing.T) {
	db, err := Open(Options{Memory: 20_000_000})
	check(t, err)
	defer db.Close()
	_, tooLarge := db.Query(t.Context(), "SELECT list(range) IS NULL FROM range(100000000)")
	_, mistaken := db.Query(t.Context(), "SELECT error('Out of Memory') IS NULL FROM range(1)")
	if !IsOutOfMemory(tooLarge) || IsComplaint(tooLarge) || IsOutOfMemory(mistaken) || !MayQuoteRows(mistaken) {
		t.Errorf("got %v and %v", tooLarge, mistaken)
	}
}
