package history

import (
	"slices"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/internal/grouping"
	"example.com/pipeline/table"
)

// None stands for an absent index or count.
const None = -1

// Attempts is the history in order, one Arrow column a role. An optional column is nil where no export has it.
//
// A null slot holds a marker (NaN, None or NoInstant), so that loops can read the plain values without the bitmap.
type Attempts struct {
	Student *array.Int32 // index into Log.Students
	Task    *array.Int32 // index into Catalogue.Tasks
	Solved  *array.Uint8 // 0 or 1

	// Start is what orders the attempts: the start, or the end where there is none. It and Day have no nulls.
	Start *array.Timestamp
	// Day is the local date of the end, or else of the start. A resumed attempt puts it out of order.
	Day *array.Date32
	End *array.Timestamp

	Time *array.Float32 // seconds
	// Attributes has the columns that some export fills.
	Attributes map[Attribute]*array.Int32

	// Calendar spans the days. Its last is the as-of date.
	Calendar Calendar

	tries   func() []uint8
	records func() Records
	rowsOf  func(student int) []uint32
}

// NoInstant marks a null among timestamps.
const NoInstant = arrow.Timestamp(-1 << 63)

// Values is Attempts as plain slices, over the same memory. An absent column is nil.
type Values struct {
	Student, Task []int32
	Solved, Tries []uint8
	Start, End    []arrow.Timestamp // microseconds since 1970, UTC
	Day           []arrow.Date32
	Time          []float32
	Attributes    map[Attribute][]int32
}

// NewAttempts wraps the slices as Arrow columns without copying them. Where Tries is nil, they are taken for a whole history.
func NewAttempts(v Values) Attempts {
	sorted := sync.OnceValues(func() (Records, []uint8) { return sortByStudent(v) })
	records := func() Records {
		records, _ := sorted()
		return records
	}
	tries := func() []uint8 {
		if v.Tries != nil {
			return v.Tries
		}
		_, tries := sorted()
		return tries
	}
	integers, instants := arrow.PrimitiveTypes.Int32, arrow.FixedWidthTypes.Timestamp_us
	present := func(value int32) bool { return value != None }
	return Attempts{
		Student:    array.NewInt32Data(table.Wrap(integers, v.Student, nil)),
		Task:       array.NewInt32Data(table.Wrap(integers, v.Task, nil)),
		Solved:     array.NewUint8Data(table.Wrap(arrow.PrimitiveTypes.Uint8, v.Solved, nil)),
		Start:      optional(array.NewTimestampData, instants, v.Start, nil),
		Day:        optional(array.NewDate32Data, arrow.FixedWidthTypes.Date32, v.Day, nil),
		End:        optional(array.NewTimestampData, instants, v.End, func(end arrow.Timestamp) bool { return end != NoInstant }),
		Time:       optional(array.NewFloat32Data, arrow.PrimitiveTypes.Float32, v.Time, func(seconds float32) bool { return seconds >= 0 }),
		Attributes: convert(v.Attributes, func(values []int32) *array.Int32 { return array.NewInt32Data(table.Wrap(integers, values, present)) }),
		Calendar:   NewCalendar(v.Day),
		tries:      tries,
		records:    records,
		rowsOf:     indexByStudent(v.Student),
	}
}

func optional[T arrow.FixedWidthType, Array any](
	build func(arrow.ArrayData) *Array, dataType arrow.DataType, values []T, defined func(T) bool,
) *Array {
	if values == nil {
		return nil
	}
	return build(table.Wrap(dataType, values, defined))
}

// convert gives each attribute's column in another form.
func convert[From, To any](attributes map[Attribute]From, form func(From) To) map[Attribute]To {
	converted := make(map[Attribute]To, len(attributes))
	for attribute, column := range attributes {
		converted[attribute] = form(column)
	}
	return converted
}

// Len is the number of attempts.
func (a Attempts) Len() int { return a.Student.Len() }

// Tries holds FirstTry, SolvedBefore and LastTrySolved for each attempt. They are marked on first use, which checking the
// exports and most SQL never come to.
func (a Attempts) Tries() *array.Uint8 {
	return array.NewUint8Data(table.Wrap(arrow.PrimitiveTypes.Uint8, a.tries(), nil))
}

// Records has the attempts student by student. It is made on first use.
func (a Attempts) Records() Records { return a.records() }

// OfStudent lists a student's attempts in order, and so as their record has them. The index is made on first use, and callers
// must not change the list.
func (a *Attempts) OfStudent(student int) []uint32 { return a.rowsOf(student) }

func indexByStudent(students []int32) func(student int) []uint32 {
	index := sync.OnceValue(func() grouping.Groups { return grouping.Rows(indexCount(students), students) })
	return func(student int) []uint32 {
		if byStudent := index(); student < byStudent.Len() {
			return byStudent.Of(student)
		}
		return nil
	}
}

// indexCount is one more than the highest of some indexes.
func indexCount(indexes []int32) int {
	if len(indexes) == 0 {
		return 0
	}
	return int(slices.Max(indexes)) + 1
}

// Values returns the columns' own memory as slices.
func (a Attempts) Values() Values {
	return Values{
		Student: a.Student.Values(), Task: a.Task.Values(), Solved: a.Solved.Values(), Tries: a.tries(),
		Start:      valuesOf(a.Start, (*array.Timestamp).TimestampValues),
		End:        valuesOf(a.End, (*array.Timestamp).TimestampValues),
		Day:        valuesOf(a.Day, (*array.Date32).Date32Values),
		Time:       valuesOf(a.Time, (*array.Float32).Float32Values),
		Attributes: convert(a.Attributes, (*array.Int32).Int32Values),
	}
}

func valuesOf[Array, T any](column *Array, values func(*Array) []T) []T {
	if column == nil {
		return nil
	}
	return values(column)
}
