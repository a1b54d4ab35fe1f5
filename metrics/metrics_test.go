package metrics

import (
	"math"
	"strings"
	"testing"
	"time"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/internal/testlog"
	"example.com/pipeline/metrics/internal/findings"
	"example.com/pipeline/table"
)

type attempt = testlog.Attempt

var (
	at      = testlog.At
	expect  = testlog.Expect
	untimed = float32(math.NaN())
)

// measureLog counts a log, and leaves every estimate at zero.
func measureLog(t testing.TB, log *history.Log, settings Settings) *figures {
	t.Helper()
	source := newSource(log, settings.Metrics)
	times, err := source.measureTimes(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	counts, err := source.count(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	byTask, byStudent := make([]float64, len(log.Catalogue.Tasks)), make([]float64, log.Students.Len())
	return &figures{
		counts: counts, times: times, mastery: &estimate.Mastery{}, findings: &findings.Result{},
		calibration: &estimate.Calibration{
			Difficulty: byTask, DifficultySE: byTask, Discrimination: byTask, DiscriminationSE: byTask, Infit: byTask, Outfit: byTask,
			LinkedSet: make([]int32, len(byTask)), Ability: byStudent, AbilitySE: byStudent,
		},
	}
}

func measureAttempts(t testing.TB, tasks int, attempts []attempt) *figures {
	t.Helper()
	return measureLog(t, testlog.New(testlog.Tasks(tasks), attempts), DefaultSettings())
}

// handLog begins on Saturday 6 January 2024. Tasks 0 and 1 are level 1, and 2 and 3 level 2; nobody attempts 3.
func handLog() *history.Log {
	catalogue := testlog.Tasks(4)
	catalogue.Levels = []history.Level{{Label: "1", Name: "moves"}, {Label: "2", Name: "loops"}}
	for i := range catalogue.Tasks {
		catalogue.Tasks[i].Level = i / 2
	}
	return testlog.New(catalogue, []attempt{
		{Student: "ann", Task: 0, Start: at("2024-01-06 10:00"), Seconds: 10, Edits: 1},
		{Student: "ann", Task: 0, Start: at("2024-01-06 10:01"), Seconds: 20, Edits: 2, Solved: true},
		{Student: "ann", Task: 1, Start: at("2024-01-06 10:02"), End: at("2024-01-08 09:00"), Seconds: 7200, Edits: 9, Solved: true},
		{Student: "bob", Task: 0, Start: at("2024-01-06 23:30"), Seconds: 40, Edits: 3, Solved: true},
		{Student: "ann", Task: 0, Start: at("2024-01-09 10:00"), Seconds: untimed, Edits: history.None, Solved: true},
		{Student: "bob", Task: 2, Start: at("2024-01-09 10:30"), Seconds: 0},
	})
}

func TestActivityByHand(t *testing.T) {
	m := measureLog(t, handLog(), DefaultSettings())
	expect(t, m.dailyTable(), "date active_students new_students attempts solved success_ratio solving_hours solving_hours_raw",
		"2024-01-06 2 2 3 2 0.6667 0.0167 0.0167", "2024-01-07 0 0 0 0 - 0 0", "2024-01-08 1 0 1 1 1 1 2", "2024-01-09 2 0 2 1 0.5 0 0")
	expect(t, m.dailyTable(), "active_students_7d solved_7d success_ratio_7d", "2 2 0.6667", "1 1 0.6667", "1 1 0.75", "1.25 1 0.6667")
	expect(t, m.weeklyTable(), "date days active_students attempts expected_success_ratio", "2024-01-01 2 2 3 -", "2024-01-08 2 2 3 -")
	expect(t, m.taskWeeksTable(), "task level week attempts solved",
		"t0 1 2024-01-01 3 2", "t0 1 2024-01-08 1 1", "t1 1 2024-01-08 1 1", "t2 2 2024-01-08 1 0")
	expect(t, m.funnelTable(), "tasks_solved students share", "0 2 1", "1 2 1", "2 1 0.5")
	expect(t, m.studentsTable(), "student attempts solved last_day level next_task",
		"ann 4 3 2024-01-09 - -", "bob 2 1 2024-01-09 - -")
}

func TestTasksAndLevelsByHand(t *testing.T) {
	m := measureLog(t, handLog(), DefaultSettings())
	expect(t, m.tasksTable(), "attempts solved success_ratio median_time median_time_all students first_try_ratio eventual_ratio median_edits",
		"4 3 0.75 30 20 2 0.5 1 2", "1 1 1 7200 7200 1 1 1 9", "1 0 0 - 0 1 0 0 0", "0 0 - - - 0 - - -")
	expect(t, m.tasksTable(), "median_time_not_idle", "30", "-", "-", "-")
	expect(t, m.levelsTable(m.measureReach(history.Period{})), "level name tasks attempts success_ratio median_time students students_solved mastered",
		"1 moves 2 5 0.875 3615 2 2 -", "2 loops 2 1 0 - 1 0 -")
	expect(t, m.summaryTable(m.measureWeek(nil)),
		"as_of attempts solved students tasks tasks_attempted retry_share first_try_ratio eventual_ratio median_time week_start",
		"2024-01-09 6 4 2 4 3 0.3333 0.5 0.75 40 2024-01-03")
}

func TestFeaturedByHand(t *testing.T) {
	settings := DefaultSettings()
	settings.Metrics.FeaturedTasks = 2
	m := measureLog(t, handLog(), settings)
	m.findings.Tasks = []int{2}
	set := m.featuredTables(nil)
	expect(t, set.Get("featured_tasks"), "task", "t2", "t0")
	expect(t, m.featuredTables([]string{"t1"}).Get("featured_tasks"), "task", "t2", "t1")
	expect(t, set.Get("task_trends"), "task week attempts success_ratio expected_ratio median_time",
		"t2 2024-01-08 1 0 0 -", "t0 2024-01-01 3 0.6667 0.75 30", "t0 2024-01-08 1 1 0.75 -")
	expect(t, set.Get("task_times"), "task from_seconds to_seconds solved unsolved",
		"t0 8 11.3137 0 1", "t0 11.3137 16 0 0", "t0 16 22.6274 1 0", "t0 22.6274 32 0 0", "t0 32 45.2548 1 0")
	expect(t, set.Get("task_efforts"), "task measure from to attempts", "t2 edits 0 1 1", "t0 edits 1 2 1", "t0 edits 2 4 2")
	expect(t, set.Get("task_abilities"), "task attempts success_ratio expected_ratio", "t2 1 0 0.5", "t0 2 0.5 0.5")
}

func TestAWeeksTasksPredictFromTheirRecordBeforeIt(t *testing.T) {
	var attempts []attempt
	add := func(day string, task int, outcomes string) {
		for _, outcome := range outcomes {
			attempts = append(attempts, attempt{Student: "a", Task: task, Start: at(day + " 10:00"), Solved: outcome == '1'})
		}
	}
	add("2024-01-01", 0, "11110")
	add("2024-01-01", 1, "10000")
	add("2024-01-08", 0, "00000")
	add("2024-01-21", 0, "11")
	add("2024-01-21", 1, "1")
	add("2024-01-21", 2, "1")
	m := measureAttempts(t, 3, attempts)
	expect(t, m.weeklyTable(), "success_ratio expected_success_ratio", "0.5 -", "0 0.8", "1 0.5")
	if got := rowOf(m.measureWeek(nil).table(), "success_ratio", "value expected usual usual_expected"); got != "1 0.5 0.3333 -" {
		t.Errorf("success is %s", got)
	}
}

func TestHoursFollowTheZoneAcrossAClockChange(t *testing.T) {
	log := testlog.New(testlog.Tasks(1), []attempt{
		{Student: "a", Start: at("2024-03-30 23:30")}, {Student: "a", Start: at("2024-03-31 00:59")},
		{Student: "a", Start: at("2024-03-31 01:00")}, {Student: "a", Start: at("2024-03-31 01:59")},
		{Student: "a", Start: at("2024-03-31 22:00")},
	})
	var err error
	if log.Zone, err = time.LoadLocation("Europe/Prague"); err != nil {
		t.Skip("skipped: no time zone database")
	}
	var busy []string
	for _, row := range testlog.Rows(newSource(log, DefaultSettings().Metrics).hoursTable(), "weekday hour attempts") {
		if !strings.HasSuffix(row, " 0") {
			busy = append(busy, row)
		}
	}
	if got, want := strings.Join(busy, ", "), "1 0 1, 7 0 1, 7 1 1, 7 3 2"; got != want {
		t.Errorf("hours are %s, want %s", got, want)
	}
}

func TestReturningCountsOnlyWholeWeeks(t *testing.T) {
	m := measureAttempts(t, 1, []attempt{
		{Student: "stays", Start: at("2024-01-01 10:00")}, {Student: "stays", Start: at("2024-01-21 10:00")},
		{Student: "leaves", Start: at("2024-01-01 11:00")}, {Student: "leaves", Start: at("2024-01-07 11:00")},
		{Student: "later", Start: at("2024-01-08 10:00")}, {Student: "later", Start: at("2024-01-15 10:00")},
		{Student: "too-late", Start: at("2024-01-09 10:00")},
	})
	expect(t, m.returningTable(), "cohort weeks students returned", "all 1 3 2", "all 2 2 1",
		"2024-01-01 to 2024-01-07 1 2 1", "2024-01-01 to 2024-01-07 2 2 1", "2024-01-08 to 2024-01-14 1 1 1")
}

func TestRetentionDoesNotRiseAsItsBaseShrinks(t *testing.T) {
	m := measureAttempts(t, 1, []attempt{
		{Student: "stays", Start: at("2024-01-01 10:00")}, {Student: "late", Start: at("2024-01-08 10:00")}, {Student: "stays", Start: at("2024-01-21 10:00")},
	})
	expect(t, m.returningTable(), "weeks returned_ratio retained_ratio", "1 0.5 0.5", "2 1 0.5", "1 1 1", "2 1 1", "1 0 0")
}

func TestWrightBinsMeetAtZero(t *testing.T) {
	m := measureLog(t, handLog(), DefaultSettings())
	m.calibration = &estimate.Calibration{Ability: []float64{-0.1, 0.3}, Difficulty: []float64{0.25, math.NaN()}}
	expect(t, m.wrightTable(),
		"from_logits to_logits students tasks", "-0.25 0 1 0", "0 0.25 0 0", "0.25 0.5 1 1")
}

func TestAbilitiesKeepFourDecimals(t *testing.T) {
	m := measureLog(t, handLog(), DefaultSettings())
	m.calibration.Ability = []float64{1.234567, -1e-7}
	abilities := m.studentsTable().Col("ability")
	if abilities.Text(0) != "1.2346" || abilities.Text(1) != "0" {
		t.Errorf("abilities are %s and %s", abilities.Text(0), abilities.Text(1))
	}
}

func TestUnusedFilesHaveNoCounts(t *testing.T) {
	log := handLog()
	log.Files = []history.File{{Name: "a.csv", Role: history.RoleAttempts, Rows: 7, Kept: 6, Rejected: 1}, {Name: "b.csv", Role: history.RoleUnused}}
	log.Rejected = []history.Rejection{{File: "a.csv", Line: 3, Reason: "short"}}
	m := measureLog(t, log, DefaultSettings())
	expect(t, m.filesTable(), "file role rows kept rejected first_day", "a.csv attempts 7 6 1 -", "b.csv unused - - - -")
	expect(t, m.rejectedTable(), "file line reason", "a.csv 3 short")
	expect(t, m.summaryTable(m.measureWeek(nil)), "rejected", "1")
}

func TestValidateNamesTheKey(t *testing.T) {
	settings := DefaultSettings()
	if err := settings.Validate(); err != nil {
		t.Fatal(err)
	}
	settings.Metrics.DominantShare = math.NaN()
	if err := settings.Validate(); err == nil || !strings.Contains(err.Error(), "metrics.dominant_share is NaN; it must be from 0.01 to 1") {
		t.Errorf("error is %v", err)
	}
}

func rowOf(t *table.Table, key, columns string) string {
	for _, row := range testlog.Rows(t, t.Columns[0].Name+" "+columns) {
		if values, found := strings.CutPrefix(row, key+" "); found {
			return values
		}
	}
	return "no row " + key
}
