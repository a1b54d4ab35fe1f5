package query

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/duck"
	"example.com/pipeline/table"
)

//go:embed attempts.sql
var attemptsView string

func loadAttempts(ctx context.Context, conn *duck.Conn, log *history.Log) error {
	attempts, absent := attemptColumns(log.Attempts)
	lookup := func(columns ...table.Column) arrow.RecordBatch { return table.New("", "", "", columns...).Record() }
	for name, rows := range map[string]arrow.RecordBatch{
		"_history":  attempts,
		"_students": lookup(table.FromArray("id", "", "", log.Students)),
		"_groups":   lookup(table.Text("id", "", "", log.Groups)),
		"_tasks":    lookup(taskColumns(log.Catalogue)...),
	} {
		if err := conn.Load(ctx, name, rows); err != nil {
			return err
		}
	}
	// SQL that names a column works on every log; it finds nulls where the exports lack it.
	return conn.Exec(ctx, fmt.Sprintf(attemptsView, strings.Join(absent, ", ")))
}

// attemptColumns returns the columns that the log has, and SQL for nulls in place of the others.
func attemptColumns(a history.Attempts) (rows arrow.RecordBatch, absent []string) {
	var fields []arrow.Field
	var arrays []arrow.Array
	for _, column := range []struct {
		name, sqlType string
		present       bool
		values        arrow.Array
	}{
		{"student", "", true, a.Student},
		{"task", "", true, a.Task},
		{"solved", "", true, a.Solved},
		{"start", "TIMESTAMPTZ", a.Start != nil, a.Start},
		{"end", "TIMESTAMPTZ", a.End != nil, a.End},
		{"day", "DATE", a.Day != nil, a.Day},
		{"time", "FLOAT", a.Time != nil, a.Time},
		{"group", "INTEGER", a.Group != nil, a.Group},
		{"edits", "INTEGER", a.Edits != nil, a.Edits},
		{"executions", "INTEGER", a.Executions != nil, a.Executions},
	} {
		if !column.present {
			absent = append(absent, "NULL::"+column.sqlType+" AS "+duck.Quote(column.name))
			continue
		}
		fields = append(fields, arrow.Field{Name: column.name, Type: column.values.DataType(), Nullable: true})
		arrays = append(arrays, column.values)
	}
	return array.NewRecordBatch(arrow.NewSchema(fields, nil), arrays, int64(a.Len())), absent
}

func taskColumns(catalogue history.Catalogue) []table.Column {
	count := len(catalogue.Tasks)
	ids, names, levels, phases := make([]string, count), make([]string, count), make([]string, count), make([]string, count)
	for i, task := range catalogue.Tasks {
		ids[i], names[i] = task.ID, task.Name
		if task.Level != history.None {
			levels[i] = catalogue.Levels[task.Level].Label
		}
		if task.Phase != history.None {
			phases[i] = catalogue.Phases[task.Phase].Label
		}
	}
	return []table.Column{
		table.Text("id", "", "", ids), table.Text("name", "", "", names),
		table.Label("level", "", "", levels), table.Label("phase", "", "", phases),
	}
}
