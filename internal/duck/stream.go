package duck

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	bindings "github.com/duckdb/duckdb-go-bindings"
	"github.com/duckdb/duckdb-go/v2"
	"github.com/duckdb/duckdb-go/v2/mapping"
)

// Stream hands a query's rows to each, in order and a batch at a time. A batch's memory is used again once each returns.
func (db *DB) Stream(ctx context.Context, query string, each func(arrow.RecordBatch) error) error {
	return db.stream(ctx, query, asStrings, each)
}

// StreamViews is Stream with texts as array.StringView, which is the quicker form to get and to parse.
func (db *DB) StreamViews(ctx context.Context, query string, each func(arrow.RecordBatch) error) error {
	return db.stream(ctx, query, asViews, each)
}

func (db *DB) stream(ctx context.Context, query string, texts conversion, each func(arrow.RecordBatch) error) error {
	_, err := db.fetch(ctx, query, texts, func(rows *batch) (*batch, error) {
		defer rows.reset()
		return rows, each(rows.record())
	})
	return err
}

// Query returns a query's whole result.
func (db *DB) Query(ctx context.Context, query string) (arrow.RecordBatch, error) {
	rows, err := db.fetch(ctx, query, asStrings, func(rows *batch) (*batch, error) { return rows, nil })
	if err != nil {
		return nil, err
	}
	return rows.record(), nil
}

// fetch appends each chunk of a result to a batch as DuckDB makes it. afterChunk gives the batch for the next one.
func (db *DB) fetch(ctx context.Context, query string, texts conversion, afterChunk func(*batch) (*batch, error)) (rows *batch, err error) {
	err = db.withHandle(ctx, func(conn mapping.Connection) error {
		var result mapping.Result
		mapping.Query(conn, fmt.Sprintf("SET max_streaming_buffer_size = '%dB'", db.waitingRoom()), &result)
		mapping.DestroyResult(&result)
		var statement mapping.PreparedStatement
		defer mapping.DestroyPrepare(&statement)
		if mapping.Prepare(conn, query, &statement) == mapping.StateError {
			return &duckdb.Error{Msg: mapping.PrepareError(statement)}
		}
		defer mapping.DestroyResult(&result)
		//nolint:staticcheck // The one way to stream, and the one call that mapping lacks.
		if bindings.ExecutePreparedStreaming(statement, &result) == mapping.StateError {
			return errorOf(&result)
		}
		if rows, err = newBatch(&result, texts); err != nil {
			return err
		}
		for err == nil && ctx.Err() == nil {
			chunk := mapping.FetchChunk(result)
			if chunk.Ptr == nil { // a stream that fails midway just ends; only the result knows why
				return errorOf(&result)
			}
			err = rows.append(chunk)
			mapping.DestroyDataChunk(&chunk)
			if err == nil {
				rows, err = afterChunk(rows)
			}
		}
		return err
	})
	return rows, err
}

// waitingRoom keeps DuckDB's threads from waiting for their reader. A reader who is alone takes a few chunks at a time,
// while those are still in the processor's cache.
func (db *DB) waitingRoom() int64 {
	const inCache = 1_000_000
	if db.threads > 1 {
		return db.room
	}
	return inCache
}

func errorOf(result *mapping.Result) error {
	if message := mapping.ResultError(result); message != "" {
		return &duckdb.Error{Type: duckdb.ErrorType(mapping.ResultErrorType(result)), Msg: message}
	}
	return nil
}

// withConn lends work one of the driver's connections.
func (db *DB) withConn(ctx context.Context, work func(*duckdb.Conn) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(driverConn any) error { return work(driverConn.(*duckdb.Conn)) })
}

// withHandle lends work a connection as the mapping package takes it. The driver has no getter for that.
func (db *DB) withHandle(ctx context.Context, work func(mapping.Connection) error) error {
	return db.withConn(ctx, func(conn *duckdb.Conn) error {
		handle := mapping.Connection{Ptr: reflect.ValueOf(conn).Elem().FieldByName("conn").FieldByName("Ptr").UnsafePointer()}
		return interruptible(ctx, handle, work)
	})
}

// interruptible stops DuckDB's work when ctx ends, which the driver does only for its own calls.
func interruptible(ctx context.Context, conn mapping.Connection, work func(mapping.Connection) error) error {
	done, interrupted := make(chan struct{}), make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(interrupted)
		// DuckDB forgets an interrupt when it starts on the next step, so one is not enough.
		for {
			mapping.Interrupt(conn)
			select {
			case <-done:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	})
	err := work(conn)
	close(done)
	if !stop() {
		<-interrupted
	}
	return cmp.Or(ctx.Err(), err)
}
