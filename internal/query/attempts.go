package query

import (
	"cmp"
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

const attemptsName = "attempts"

// loadAttempts makes the view attempts. SQL that names a column works on every log; it finds nulls where the exports lack it.
// The forecasts may be nil.
func (d *Database) loadAttempts(ctx context.Context, forecasts *array.Float32) error {
	log := d.exports.Log
	a := log.Attempts
	columns := []table.Column{{Name: "student", Values: a.Student}, {Name: "task", Values: a.Task}, {Name: "solved", Values: a.Solved}}
	var absent []string
	optional := func(name string, values arrow.Array, present bool, standIn string) {
		if present {
			columns = append(columns, table.Column{Name: name, Values: values})
		} else {
			absent = append(absent, standIn+" AS "+duck.Quote(name))
		}
	}
	optional("start", a.Start, a.Start != nil, "NULL::TIMESTAMPTZ")
	optional("end", a.End, a.End != nil, "NULL::TIMESTAMPTZ")
	optional("day", a.Day, a.Day != nil, "NULL::DATE")
	optional("time", a.Time, a.Time != nil, "NULL::FLOAT")
	optional(innerForecast, forecasts, forecasts != nil, forecastStandIn)
	lookups := map[string][]table.Column{"_tasks": taskColumns(log.Catalogue)}
	var attributes, joins string
	for _, attribute := range history.Attributes {
		if attribute.Kind == history.Description { // the view has it from the tasks
			continue
		}
		name, values := string(attribute.Role), a.Attributes[attribute.Role]
		optional(name, values, values != nil, "NULL::INTEGER")
		shown := "a." + duck.Quote(name)
		if attribute.Kind != history.Count {
			lookups["_"+name] = []table.Column{table.Text("id", "", "", log.Dictionaries[attribute.Role])}
			joins += fmt.Sprintf(" LEFT JOIN _%s ON _%[1]s.rowid = %s", name, shown)
			shown = "_" + name + ".id"
		}
		if attribute.Role == history.Concepts {
			lists := table.Map(log.Dictionaries[attribute.Role], func(cell string) string { return joinList(history.SplitList(cell)) })
			lookups["_"+name], shown = []table.Column{table.Text("id", "", "", lists)}, "coalesce("+shown+", t.concepts)"
		}
		attributes += ", " + shown + " AS " + duck.Quote(name)
	}
	for name, lookup := range lookups {
		if err := d.loadLookup(ctx, name, lookup...); err != nil {
			return err
		}
	}
	if err := cmp.Or(d.loadStudents(ctx), d.db.Load(ctx, "_history", table.New("", "", "", columns...).Record())); err != nil {
		return err
	}
	return d.db.Exec(ctx, fmt.Sprintf(attemptsView, attributes, strings.Join(absent, ", "), joins))
}

// loadLookup loads, once, a table whose rowid is an index of the history.
func (d *Database) loadLookup(ctx context.Context, name string, columns ...table.Column) error {
	if d.loaded[name] {
		return nil
	}
	err := d.db.Load(ctx, name, table.New("", "", "", columns...).Record())
	d.loaded[name] = err == nil
	return err
}

func (d *Database) loadStudents(ctx context.Context) error {
	return d.loadLookup(ctx, "_students", table.FromArray("id", "", "", d.exports.Log.Students))
}

func joinList(names []string) string { return strings.Join(names, history.ListSeparator) }

func taskColumns(c history.Catalogue) []table.Column {
	return []table.Column{
		table.Text("id", "", "", table.Map(c.Tasks, func(task history.Task) string { return task.ID })),
		table.Text("name", "", "", table.Map(c.Tasks, func(task history.Task) string { return task.Name })),
		table.Label("level", "", "", table.Map(c.Tasks, func(task history.Task) string { return history.At(c.Levels, task.Level).Label })),
		table.Label("phase", "", "", table.Map(c.Tasks, func(task history.Task) string { return history.At(c.Phases, task.Phase).Label })),
		table.Text("concepts", "", "", table.Map(c.Tasks, func(task history.Task) string { return joinList(task.Concepts) })),
	}
}
