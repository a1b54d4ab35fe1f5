package metrics

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const classSize, schoolDays = 25, 28

// eightClasses try one task a day and fail it again the next if they failed it. Every other task is of the
// concept "fractions", in which the first class is behind by so many logits.
func eightClasses(seed uint64, behind float64) *history.Log {
	const students = 8 * classSize
	random := rand.New(rand.NewPCG(seed, 0))
	abilities := each(students, func(int) float64 { return random.NormFloat64() })
	v, failed := history.Values{Attributes: map[history.Attribute][]int32{}}, make([]bool, students)
	add := func(student, task, day int, solved bool) {
		v.Student, v.Task, v.Day = append(v.Student, int32(student)), append(v.Task, int32(task)), append(v.Day, arrow.Date32(20000+day))
		v.Start = append(v.Start, arrow.Timestamp(20000+day)*dayHours*secondsPerHour*microseconds)
		v.Solved = append(v.Solved, map[bool]uint8{true: 1}[solved])
		v.Attributes[history.Group] = append(v.Attributes[history.Group], int32(student/classSize))
	}
	log := &history.Log{Zone: time.UTC, Dictionaries: map[history.Attribute][]string{history.Group: each(8, strconv.Itoa)}}
	for day := range schoolDays {
		log.Catalogue.Tasks = append(log.Catalogue.Tasks, history.Task{
			ID: strconv.Itoa(day), Level: history.None, Phase: history.None, Listed: true, Concepts: []string{[]string{"fractions", "sums"}[day%2]},
		})
		for student, ability := range abilities {
			if failed[student] {
				add(student, day-1, day, true)
			}
			if student < classSize && day%2 == 0 {
				ability -= behind
			}
			failed[student] = random.Float64() > 1/(1+math.Exp(-ability))
			add(student, day, day, !failed[student])
		}
	}
	log.Students = table.Text("", "", "", each(students, strconv.Itoa)).Values.(*array.String)
	log.Attempts = history.NewAttempts(v)
	return log
}

func tablesOf(t *testing.T, log *history.Log) table.Set {
	t.Helper()
	tables, err := Tables(t.Context(), log, DefaultSettings(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return tables
}

func TestATermIsSetAgainstThePeriodBeforeAndKnowsItsPast(t *testing.T) {
	whole := eightClasses(1, 0)
	for from, isCovered := range map[int]bool{18: true, 10: false} {
		term := whole.Within(history.Scope{From: new(arrow.Date32(20000 + from))})
		tables := tablesOf(t, term)
		measures := schema.ThisWeekTable.In(tables)
		newcomers, attempts, success := measures.Row(1), measures.Row(2), measures.Row(4)
		if schema.ThisWeek.At(attempts) != float64(term.Attempts.Len()) || schema.ThisWeek.At(newcomers) != 0 {
			t.Errorf("from day %d: %v attempts of %d, and %v newcomers", from, schema.ThisWeek.At(attempts), term.Attempts.Len(), schema.ThisWeek.At(newcomers))
		}
		if attempts.Has(schema.WeekBefore) != isCovered || !success.Has(schema.WeekBefore) {
			t.Errorf("from day %d: amounts compare only with a whole period, and ratios with any", from)
		}
		if fresh := slices.Max(schema.DailyTable.In(tables).Of(schema.NewStudents).Floats()); fresh != 0 {
			t.Errorf("%v students are new on one day", fresh)
		}
		// The task of the day before the term has only retries in it.
		retried := schema.TasksTable.In(tables).Row(from - 1)
		if schema.Students.At(retried) != schema.Attempts.At(retried) || schema.Students.At(retried) == 0 || retried.Has(schema.EventualRatio) {
			t.Errorf("the retried task has %d students for %d attempts", schema.Students.At(retried), schema.Attempts.At(retried))
		}
		if eventual := schema.EventualRatio.At(schema.SummaryTable.In(tables).Row(0)); eventual > 1 {
			t.Errorf("eventual success is %v", eventual)
		}
	}
}

func TestAClassIsOnEveryonesScaleAndBehindWhereItIs(t *testing.T) {
	whole := eightClasses(1, 2)
	all, class := tablesOf(t, whole), tablesOf(t, whole.Within(history.Scope{Groups: []string{"0"}}))
	students := schema.StudentsTable.In(class)
	if got, want := students.Of(schema.Ability).Floats(), schema.StudentsTable.In(all).Of(schema.Ability).Floats()[:classSize]; !slices.Equal(got, want) {
		t.Errorf("the abilities are %v, want %v", got, want)
	}
	if fractions, sums := mean(students.Col("concept fractions").Floats()), mean(students.Col("concept sums").Floats()); fractions > sums-0.2 {
		t.Errorf("the students solve %v of fractions and %v of sums", fractions, sums)
	}
	standings := table.Map(schema.AgainstEveryoneTable.In(class).All(), schema.Standing.At)
	if want := []schema.Direction{schema.Down, schema.Down, schema.WithinNoise}; !slices.Equal(standings, want) {
		t.Errorf("all tasks, fractions and sums stand %v, want %v", standings, want)
	}
}

func TestAClassLikeTheOthersIsWithinItsIntervalNineteenTimesInTwenty(t *testing.T) {
	const logs = 400
	covered := 0
	for seed := range uint64(logs) {
		whole := eightClasses(seed, 0)
		counts, err := newSource(whole.Within(history.Scope{Groups: []string{"0"}}), DefaultSettings().Metrics).count(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		if all := (&figures{counts: counts, everyone: whole}).againstEveryone()[0]; math.Abs(all.excess.Mean()) <= all.margin(0.05) {
			covered++
		}
	}
	coverage := share(covered, logs)
	if t.Logf("coverage %.3f", coverage); coverage < 0.92 || coverage > 0.98 {
		t.Error("want 0.92 to 0.98")
	}
}
