package duck

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	c "github.com/duckdb/duckdb-go-bindings"
)

// Conn runs one statement at a time.
type Conn struct{ handle c.Connection }

// Error is DuckDB's own word on a statement.
type Error struct{ Message string }

func (e *Error) Error() string { return e.Message }

// Environmental reports whether the machine is at fault (memory or disk), and not the statement or its input.
func (e *Error) Environmental() bool {
	return strings.HasPrefix(e.Message, "Out of Memory") || strings.Contains(e.Message, "No space left on device")
}

// Connect opens a connection whose time zone is UTC.
func (db *DB) Connect() (*Conn, error) {
	conn := &Conn{}
	if c.Connect(db.handle, &conn.handle) == c.StateError {
		return nil, errors.New("connecting to DuckDB failed")
	}
	if err := conn.Exec(context.Background(), "SET TimeZone = 'UTC'; SET Calendar = 'gregorian'"); err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

// SetThreads sets how many threads DuckDB has for all connections. With 1, a statement runs on its caller's thread alone.
// With more, this connection's streams also get room, without which the threads would wait for their reader.
func (conn *Conn) SetThreads(ctx context.Context, threads int) error {
	megabytes := 1
	if threads > 1 {
		megabytes = 32
	}
	return conn.Exec(ctx, fmt.Sprintf("SET threads = %d; SET streaming_buffer_size = '%dMB'", threads, megabytes))
}

// Close ends the connection.
func (conn *Conn) Close() { c.Disconnect(&conn.handle) }

// Exec runs a statement whose parameters are text; without parameters, it may be several.
func (conn *Conn) Exec(ctx context.Context, sql string, args ...string) error {
	if len(args) > 0 {
		return conn.run(ctx, sql, args, c.ExecutePrepared, func(*c.Result) error { return nil })
	}
	return conn.interruptible(ctx, func() error {
		result := new(c.Result)
		defer c.DestroyResult(result)
		if c.Query(conn.handle, sql, result) == c.StateError {
			return &Error{c.ResultError(result)}
		}
		return nil
	})
}

// Stream hands a query's rows to each, in order and a batch at a time. A batch's memory is used again once each returns.
func (conn *Conn) Stream(ctx context.Context, sql string, args []string, each func(arrow.RecordBatch) error) error {
	return conn.run(ctx, sql, args, c.ExecutePreparedStreaming, func(result *c.Result) error {
		rows, err := newBatch(result)
		if err != nil {
			return err
		}
		return drain(ctx, result, rows, func() error {
			defer rows.reset()
			return each(rows.record())
		})
	})
}

// Query returns a query's whole result.
func (conn *Conn) Query(ctx context.Context, sql string, args ...string) (arrow.RecordBatch, error) {
	var record arrow.RecordBatch
	err := conn.run(ctx, sql, args, c.ExecutePreparedStreaming, func(result *c.Result) error {
		rows, err := newBatch(result)
		if err != nil {
			return err
		}
		err = drain(ctx, result, rows, func() error { return nil })
		record = rows.record()
		return err
	})
	return record, err
}

func drain(ctx context.Context, result *c.Result, rows *batch, afterChunk func() error) error {
	for ctx.Err() == nil {
		chunk := c.FetchChunk(*result)
		if chunk.Ptr == nil {
			// A stream that fails midway just ends; only the result knows why.
			if message := c.ResultError(result); message != "" {
				return &Error{message}
			}
			return nil
		}
		err := rows.append(chunk)
		c.DestroyDataChunk(&chunk)
		if err == nil {
			err = afterChunk()
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (conn *Conn) run(
	ctx context.Context, sql string, args []string,
	execute func(c.PreparedStatement, *c.Result) c.State, read func(*c.Result) error,
) error {
	return conn.prepared(ctx, sql, func(statement c.PreparedStatement) error {
		for i, arg := range args {
			if c.BindVarcharLength(statement, c.IdxT(i+1), arg, c.IdxT(len(arg))) == c.StateError {
				return &Error{c.PrepareError(statement)}
			}
		}
		result := new(c.Result)
		defer c.DestroyResult(result)
		if execute(statement, result) == c.StateError {
			return &Error{c.ResultError(result)}
		}
		return read(result)
	})
}

func (conn *Conn) prepared(ctx context.Context, sql string, use func(c.PreparedStatement) error) error {
	return conn.interruptible(ctx, func() error {
		var statement c.PreparedStatement
		defer c.DestroyPrepare(&statement)
		if c.Prepare(conn.handle, sql, &statement) == c.StateError {
			return &Error{c.PrepareError(statement)}
		}
		return use(statement)
	})
}

// interruptible stops DuckDB's work when ctx ends, and does not return while the interrupt could still reach the connection.
func (conn *Conn) interruptible(ctx context.Context, work func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	done, interrupted := make(chan struct{}), make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(interrupted)
		// DuckDB forgets an interrupt when it starts on the next step, so one is not enough.
		for {
			c.Interrupt(conn.handle)
			select {
			case <-done:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	})
	err := work()
	close(done)
	if !stop() {
		<-interrupted
		return ctx.Err()
	}
	return err
}
