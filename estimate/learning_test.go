package estimate_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/stat"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/testlog"
)

const timeCap = 100

// conceptLog gathers attempts at tasks whose concepts are given, set apart by semicolons.
type conceptLog struct {
	concepts []string // by task
	attempts []testlog.Attempt
}

func (l *conceptLog) add(student, task int, solved bool) {
	l.attempts = append(l.attempts, testlog.Attempt{Student: strconv.Itoa(student), Task: task, Solved: solved, Seconds: 60})
}

// script adds a student's attempts, written like "0+ 1-": a task, and whether it was solved.
func (l *conceptLog) script(student int, attempts string) {
	for attempt := range strings.FieldsSeq(attempts) {
		l.add(student, int(attempt[0]-'0'), attempt[1] == '+')
	}
}

func (l *conceptLog) log() *history.Log {
	catalogue := testlog.Tasks(len(l.concepts))
	for task, list := range l.concepts {
		catalogue.Tasks[task].Concepts = history.SplitList(list)
	}
	return testlog.New(catalogue, l.attempts)
}

func fitCurves(t testing.TB, log *history.Log) []estimate.LearningCurve {
	t.Helper()
	learning, err := estimate.FitLearning(t.Context(), log, estimate.DefaultSettings(), timeCap)
	if err != nil {
		t.Fatal(err)
	}
	return learning.Curves
}

func succeeds(random *rand.Rand, logOdds float64) bool {
	return random.Float64() < 1/(1+math.Exp(-logOdds))
}

func TestPracticeIsCountedByItsDefinitions(t *testing.T) {
	l := conceptLog{concepts: []string{"a", "a", "a;b", "", "unused"}}
	l.script(1, "0+ 1+ 0+ 1- 1+ 2+")                // masters a at 3; the retry is no opportunity, and b is still new at the end
	l.script(2, "0- 3+ 0+ 1- 0+ 1+ 0- 1+ 0+ 1- 0+") // task 0 counts again after another task; spins
	l.script(3, "2-")                               // undecided
	l.attempts[3].Seconds = 5 * timeCap
	curves := fitCurves(t, l.log())
	if len(curves) != 2 {
		t.Fatalf("%d curves, want those of a and b", len(curves))
	}
	want := estimate.Practice{
		Tasks: []int{0, 1, 2}, Students: 3, Attempts: 17, Opportunities: 16, Companion: "b", WithCompanion: 2,
		AfterMastery: 2, Spare: estimate.SparePractice{Students: 1, Opportunities: 1, Share: 1, Seconds: timeCap},
		Decided: 2, Spinning: 1,
	}
	a := curves[0]
	if diff := cmp.Diff(want, a.Practice, cmpopts.IgnoreFields(want, "Curve")); diff != "" {
		t.Error(diff)
	}
	wantCurve := []estimate.CurvePoint{
		{Students: 3, Solved: 1, Unmastered: 3}, {Students: 2, Solved: 2, Unmastered: 2},
		{Students: 2, Solved: 1, Unmastered: 2, Mastering: 1}, {Students: 2, Solved: 1, Unmastered: 1},
	}
	if !slices.Equal(a.Curve[:4], wantCurve) || len(a.Curve) != 10 || a.OpportunitiesToMastery() != 3 {
		t.Errorf("curve %v, mastery at %d", a.Curve, a.OpportunitiesToMastery())
	}
	if b := curves[1]; !math.IsNaN(b.Slope) || math.IsNaN(b.Intercept) || b.OpportunitiesToMastery() != estimate.None {
		t.Errorf("with one opportunity each, b is %+v", b)
	}
}

func TestASelectionNumbersItsOpportunitiesInTheWholeHistory(t *testing.T) {
	l := conceptLog{concepts: []string{"a", "a"}}
	l.script(1, "0+ 1+ 0+ 0+ 1- 0+ 1+")
	fromFourth := l.log().Select(history.Period{}, func(attempt int) bool { return attempt >= 3 })
	a := fitCurves(t, fromFourth.Select(history.Period{}, func(attempt int) bool { return attempt != 2 }))[0]
	var students []int32
	for _, point := range a.Curve {
		students = append(students, point.Students)
	}
	if !slices.Equal(students, []int32{0, 0, 0, 1, 0, 1}) || a.Attempts != 3 || a.AfterMastery != 2 || a.Decided != 0 {
		t.Errorf("got %+v", a.Practice)
	}
}

func TestSlopesHoldWhenStudentsLeaveOnMastery(t *testing.T) {
	slopes := []float64{0, 0.1, 0.25}
	random, l := rand.New(rand.NewPCG(1, 2)), conceptLog{concepts: []string{"a", "a", "b", "b", "c", "c"}}
	for student := range 2000 {
		ability := random.NormFloat64()
		for concept, slope := range slopes {
			for earlier, streak := 0, 0; earlier < 30 && streak < estimate.MasteryStreak; earlier++ {
				solved := succeeds(random, ability+slope*float64(earlier))
				if l.add(student, 2*concept+earlier%2, solved); solved {
					streak++
				} else {
					streak = 0
				}
			}
		}
	}
	curves := fitCurves(t, l.log())
	for concept, c := range curves {
		if math.Abs(c.Slope-slopes[concept]) > 0.03 || math.Abs(c.Intercept) > 0.1 {
			t.Errorf("%s: intercept %.3f and slope %.3f, want 0 and %.2f", c.Concept, c.Intercept, c.Slope, slopes[concept])
		}
	}
	// The raw curve of b is that of ever weaker students.
	b := curves[1]
	if raw := float64(b.Curve[9].Solved) / float64(b.Curve[9].Students); raw > 0.62 || math.Abs(b.Expected[9]-0.68) > 0.02 {
		t.Errorf("at the tenth opportunity: observed %.2f, expected %.2f", raw, b.Expected[9])
	}
}

// Each task has a concept of its own kind, most have one of the next kind too, and the records run past the curve.
func TestErrorsAreHonestWithSeveralConceptsAnAttempt(t *testing.T) {
	const concepts, tasksEach, slope, intercept = 12, 10, 0.08, -0.2
	var plain, sameTask []float64
	for seed := range uint64(10) {
		random, l := rand.New(rand.NewPCG(seed, 3)), conceptLog{}
		var ofTask [][]int
		for task := range concepts * tasksEach {
			own, list := task/tasksEach, string(rune('a'+task/tasksEach))
			if ofTask = append(ofTask, []int{own}); task%3 > 0 {
				ofTask[task], list = append(ofTask[task], (own+1)%concepts), list+";"+string(rune('a'+(own+1)%concepts))
			}
			l.concepts = append(l.concepts, list)
		}
		for student := range 60 {
			ability, earlier := random.NormFloat64(), make([]float64, concepts)
			for _, task := range slices.Concat(random.Perm(len(ofTask)), random.Perm(len(ofTask))[:50]) {
				logOdds := ability
				for _, concept := range ofTask[task] {
					logOdds += intercept + slope*earlier[concept]
					earlier[concept]++
				}
				l.add(student, task, succeeds(random, logOdds))
			}
		}
		for _, c := range fitCurves(t, l.log()) {
			plain, sameTask = append(plain, (c.Slope-slope)/c.SlopeSE), append(sameTask, (c.SameTaskSlope-slope)/c.SameTaskSlopeSE)
		}
	}
	for name, z := range map[string][]float64{"slope": plain, "same-task slope": sameTask} {
		if mean, sd := stat.MeanStdDev(z, nil); math.Abs(mean) > 0.35 || sd < 0.8 || sd > 1.2 {
			t.Errorf("%s misses the truth by %.2f ± %.2f errors", name, mean, sd)
		}
	}
}

func TestHarderLaterTasksFlattenOnlyThePlainSlope(t *testing.T) {
	const tasks, slope = 15, 0.1
	fit := func(shuffle float64) estimate.LearningCurve {
		random, l := rand.New(rand.NewPCG(4, 5)), conceptLog{concepts: slices.Repeat([]string{"a"}, tasks)}
		for student := range 1000 {
			ability, order, when := random.NormFloat64(), random.Perm(tasks), make([]float64, tasks)
			for task := range when {
				when[task] = float64(task) + shuffle*random.NormFloat64()
			}
			slices.SortFunc(order, func(a, b int) int { return int(math.Copysign(1, when[a]-when[b])) })
			for earlier, task := range order {
				l.add(student, task, succeeds(random, ability+slope*float64(earlier)-0.15*float64(task)))
			}
		}
		return fitCurves(t, l.log())[0]
	}
	if c := fit(5); c.Slope > 0.02 || math.Abs(c.SameTaskSlope-slope) > 0.02 || c.OrderVariety < 0.4 {
		t.Errorf("in a loose order: slopes %.3f and %.3f, variety %.2f", c.Slope, c.SameTaskSlope, c.OrderVariety)
	}
	if c := fit(0); c.OrderVariety != 0 || !math.IsNaN(c.SameTaskSlope) {
		t.Errorf("in one order: slope at the same task %.3f, variety %.2f", c.SameTaskSlope, c.OrderVariety)
	}
}

func TestThousandsOfConceptsThatAreAlwaysSolvedOrFailedStayFinite(t *testing.T) {
	const concepts = 3000
	var l conceptLog
	for task := range 2 * concepts {
		l.concepts = append(l.concepts, strconv.Itoa(task/2))
		for student := range 3 {
			l.add(student, task, task%4 < 2)
		}
	}
	curves := fitCurves(t, l.log())
	if len(curves) != concepts {
		t.Fatalf("%d curves", len(curves))
	}
	for _, c := range curves {
		isSolved := c.Curve[0].Solved > 0
		if !(math.Abs(c.Intercept) < 10 && math.Abs(c.Slope) < c.SlopeSE && c.SlopeSE <= 1) || (c.Expected[0] > 0.5) != isSolved {
			t.Fatalf("got %+v", c)
		}
	}
}
