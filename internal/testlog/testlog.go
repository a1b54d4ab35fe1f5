// Package testlog builds small logs for tests, and reads tables back in a form that is easy to compare.
package testlog

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// Attempt is one row of a log. Task is an index into the catalogue.
type Attempt struct {
	Student string
	Task    int
	Solved  bool
	// End defaults to Start.
	Start, End time.Time
	// Seconds is NaN where unknown.
	Seconds float32
	Group   string
	Edits   int32
}

// Day is the date that the attempt counts on, in UTC.
func (a Attempt) Day() arrow.Date32 { return arrow.Date32FromTime(cmp.Or(a.End, a.Start).UTC()) }

// At reads a time like "2024-01-01 10:00", in UTC.
func At(text string) time.Time {
	instant, err := time.Parse("2006-01-02 15:04", text)
	if err != nil {
		panic(err)
	}
	return instant
}

// Tasks makes a catalogue of the tasks t0, t1 and so on, with no levels.
func Tasks(n int) history.Catalogue {
	tasks := make([]history.Task, n)
	for i := range tasks {
		id := "t" + strconv.Itoa(i)
		tasks[i] = history.Task{ID: id, Name: "name-" + id, Level: history.None, Phase: history.None, Listed: true}
	}
	return history.Catalogue{Tasks: tasks}
}

// New sorts the attempts by their start, in place, and makes a log of them. It leaves out the columns that no attempt fills.
func New(catalogue history.Catalogue, attempts []Attempt) *history.Log {
	slices.SortStableFunc(attempts, func(a, b Attempt) int { return a.Start.Compare(b.Start) })
	log := &history.Log{Catalogue: catalogue, Zone: time.UTC}
	var ids, groups []string
	indexOf := map[string]int32{}
	for _, a := range attempts {
		if _, known := indexOf[a.Student]; !known {
			indexOf[a.Student], ids = int32(len(ids)), append(ids, a.Student)
		}
		if a.Group != "" {
			groups = append(groups, a.Group)
		}
	}
	slices.Sort(groups)
	groups = slices.Compact(groups)
	log.Dictionaries = map[history.Attribute][]string{history.Group: groups}
	log.Students = table.Text("", "", "", ids).Values.(*array.String)
	log.Attempts = history.NewAttempts(columns(attempts, indexOf, groups))
	log.HasClock = log.Attempts.Start != nil
	return log
}

func columns(attempts []Attempt, students map[string]int32, groups []string) history.Values {
	v := history.Values{
		Student: table.Map(attempts, func(a Attempt) int32 { return students[a.Student] }),
		Task:    table.Map(attempts, func(a Attempt) int32 { return int32(a.Task) }),
		Solved:  table.Map(attempts, func(a Attempt) uint8 { return map[bool]uint8{true: 1}[a.Solved] }),

		Attributes: map[history.Attribute][]int32{},
	}
	if slices.ContainsFunc(attempts, func(a Attempt) bool { return !a.Start.IsZero() }) {
		v.Start = table.Map(attempts, func(a Attempt) arrow.Timestamp { return arrow.Timestamp(a.Start.UnixMicro()) })
		v.Day = table.Map(attempts, Attempt.Day)
	}
	if slices.ContainsFunc(attempts, func(a Attempt) bool { return a.Seconds > 0 }) {
		v.Time = table.Map(attempts, func(a Attempt) float32 { return a.Seconds })
	}
	if slices.ContainsFunc(attempts, func(a Attempt) bool { return a.Edits > 0 }) {
		v.Attributes[history.Edits] = table.Map(attempts, func(a Attempt) int32 { return a.Edits })
	}
	if len(groups) > 0 {
		// An attempt without a group gets -1, which is None.
		v.Attributes[history.Group] = table.Map(attempts, func(a Attempt) int32 { return int32(slices.Index(groups, a.Group)) })
	}
	return v
}

// Expect checks every row of a table in the named columns. Names and values are set apart by spaces.
func Expect(t testing.TB, got *table.Table, columns string, want ...string) {
	t.Helper()
	if rows := Rows(got, columns); !slices.Equal(rows, want) {
		t.Errorf("%s (%s):\n got %q\nwant %q", got.Name, columns, rows, want)
	}
}

// Rows writes each row's values in the named columns: numbers as Number does, and "-" for what is undefined.
func Rows(t *table.Table, columns string) []string {
	names := strings.Fields(columns)
	var rows []string
	for row := range t.Rows() {
		rows = append(rows, strings.Join(table.Map(names, func(name string) string { return cell(t.Col(name), row) }), " "))
	}
	return rows
}

func cell(column table.Column, row int) string {
	if column.Kind == table.KindNumber || column.Kind == table.KindRatio {
		return Number(column.Float(row))
	}
	return cmp.Or(column.Text(row), "-")
}

// Number writes at most four decimals, and "-" for what is undefined.
func Number(value float64) string {
	if math.IsNaN(value) {
		return "-"
	}
	// The nudge keeps a value that is halfway, give or take its rounding, from going both ways.
	return strconv.FormatFloat(math.Round(value*1e4+1e-5)/1e4+0, 'f', -1, 64)
}
