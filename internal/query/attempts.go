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
	columns := []attemptColumn{
		{"student", "", true, a.Student},
		{"task", "", true, a.Task},
		{"solved", "", true, a.Solved},
		{"start", "NULL::TIMESTAMPTZ", a.Start != nil, a.Start},
		{"end", "NULL::TIMESTAMPTZ", a.End != nil, a.End},
		{"day", "NULL::DATE", a.Day != nil, a.Day},
		{"time", "NULL::FLOAT", a.Time != nil, a.Time},
		{innerForecast, forecastStandIn, forecasts != nil, forecasts},
	}
	lookups := map[string][]table.Column{"_tasks": taskColumns(log.Catalogue)}
	var attributes, joins string
	for _, attribute := range history.Attributes {
		if attribute.Kind == history.Description { // the view has it from the tasks
			continue
		}
		name, values := string(attribute.Role), a.Attributes[attribute.Role]
		columns = append(columns, attemptColumn{name, "NULL::INTEGER", values != nil, values})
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
	rows, absent := presentColumns(columns, a.Len())
	if err := cmp.Or(d.loadStudents(ctx), d.db.Load(ctx, "_history", rows)); err != nil {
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

type attemptColumn struct {
	name    string
	standIn string // SQL for where it is not present
	present bool
	values  arrow.Array
}

// presentColumns returns the columns that the log has, and the stand-ins of the others.
func presentColumns(columns []attemptColumn, length int) (rows arrow.RecordBatch, absent []string) {
	var fields []arrow.Field
	var arrays []arrow.Array
	for _, column := range columns {
		if !column.present {
			absent = append(absent, column.standIn+" AS "+duck.Quote(column.name))
			continue
		}
		fields = append(fields, arrow.Field{Name: column.name, Type: column.values.DataType(), Nullable: true})
		arrays = append(arrays, column.values)
	}
	return array.NewRecordBatch(arrow.NewSchema(fields, nil), arrays, int64(length)), absent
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
		table.Text("concepts", "", "", table.Map(catalogue.Tasks, func(task history.Task) string { return joinList(task.Concepts) })),
	}
}
