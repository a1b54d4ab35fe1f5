package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/pipeline/internal/testutil"
)

var contract = map[string]string{
	"tasks": "task name level phase attempts solved success_ratio median_time median_time_all attempts_30d solved_30d " +
		"success_ratio_30d median_time_30d difficulty difficulty_se b_maths_garden b_maths_garden_adaptive b_prowise " +
		"discrimination infit outfit good_time excellent_time",
	"levels":       "level name tasks attempts success_ratio median_time difficulty",
	"daily":        "date active_students attempts solved success_ratio solving_hours solving_hours_raw",
	"weekly":       "date days active_students attempts solved success_ratio solving_hours solving_hours_raw",
	"students":     "student attempts solved ability ability_se level phase next_task",
	"models":       "model log_loss rmse auc",
	"requirements": "requirement measured target cases verdict",
	"findings":     "kind task name level severity status evidence action",
	"files":        "file role rows kept superseded skipped rejected",
	"rejected":     "file line reason",
}

func TestARunIsSilentAndKeepsTheContract(t *testing.T) {
	w := newWorkplace(t)
	w.write("bare.csv", "student,task,solved\na,x,1\n")
	for _, exports := range []string{"bare.csv", w.sample()} {
		if printed := w.run(0, "run", exports); printed != (outcome{}) {
			t.Errorf("printed %q", printed)
		}
		for table, columns := range contract {
			for column := range strings.FieldsSeq(columns) {
				if !slices.Contains(w.rows(table)[0], column) {
					t.Errorf("%s lacks %s", table, column)
				}
			}
			w.contains(w.read("reports/latest/tables/"+table+".parquet"), "PAR1")
		}
		w.contains(w.read("reports/latest/summary.json"), `"as_of"`, `"attempts"`, `"solved"`, `"students"`, `"tasks"`, `"rejected"`, `"findings"`)
	}
	asOf := w.summary("reports/latest").AsOf
	if target := must(os.Readlink(w.path("reports/latest"))); target != asOf {
		t.Errorf("latest is %s, want %s", target, asOf)
	}
	w.contains(w.read("reports/index.html"), asOf+"/report.html", "undated/report.html")
}

func TestTheRealRoboMissionExports(t *testing.T) {
	exports := testutil.Shared(t, "data/robomission/exports")
	w := newWorkplace(t)
	w.run(0, "run", exports, "--out", "reports")
	w.contains(w.read("reports/2018-03-09/summary.json"), `"attempts": 11117`, `"solved": 9594`, `"students": 970`)
	if size := len(w.read("reports/latest/report.html")); size > 2_000_000 {
		t.Errorf("the page has %d bytes", size)
	}
}

func TestTheSameExportsGiveTheSameBytesAnywhere(t *testing.T) {
	w := newWorkplace(t)
	w.run(0, "simulate", "--out", "sim", "--attempts", "300000", "--faults", "slow,misplaced")
	w.write("sections/mean.sql", "SELECT task, avg(time / 7) AS mean FROM attempts GROUP BY task")
	w.env = append(w.env, "GOMAXPROCS=1", "TZ=Pacific/Kiritimati", "LC_ALL=th_TH.UTF-8")
	w.run(0, "run", "sim/exports", "--out", "a", "--sections", "sections")
	w.check(os.CopyFS(w.path("elsewhere/exports"), os.DirFS(w.path("sim/exports"))))
	w.env = append(w.env, "GOMAXPROCS=5", "TZ=America/Adak", "LC_ALL=de_DE.UTF-8")
	again := []string{"run", w.path("elsewhere/exports"), "--out", "b", "--sections", "sections"}
	if !testutil.RaceDetector() {
		again = append(again, "--memory", "400MB")
	}
	w.run(0, again...)
	w.same(w.snapshot("a"), w.snapshot("b"))
}

func TestAsOfShowsNothingLaterAndLeavesTheArchiveAlone(t *testing.T) {
	w := newWorkplace(t)
	w.write("exports/1.csv", firstWeek)
	w.write("exports/2.csv", secondWeek)
	w.run(0, "run", "exports")
	published := w.snapshot("reports")
	w.write("tell.toml", `on_success = "touch told"`)
	w.run(0, "run", "exports", "--as-of", "2025-01-08", "--config", "tell.toml")
	for name, content := range w.snapshot("reports/as-of-2025-01-08") {
		if strings.Contains(content, "pupil-c") || strings.Contains(content, "2025-01-15") {
			t.Errorf("%s shows a later day", name)
		}
	}
	const toIndex = `href="../index.html"`
	if !strings.Contains(w.snapshot("reports/2025-01-15")["report.html"], toIndex) || strings.Contains(w.snapshot("reports/as-of-2025-01-08")["report.html"], toIndex) {
		t.Error("want a link to the index from the weekly report alone")
	}
	if got := w.summary("reports/as-of-2025-01-08"); got.Attempts != 3 || got.Students != 2 || got.Tasks != 2 || w.exists("told") {
		t.Errorf("got %+v; told: %v", got, w.exists("told"))
	}
	w.check(os.RemoveAll(w.path("reports/as-of-2025-01-08")))
	w.same(published, w.snapshot("reports"))
}

func TestTheOutputIsNeverInput(t *testing.T) {
	w := newWorkplace(t)
	w.write("exports/1.csv", firstWeek)
	for _, out := range []string{"exports/reports", "exports", "."} {
		w.run(0, "run", "exports", "--out", out)
		first := w.snapshot(out + "/latest/tables")
		w.run(0, "run", "exports", "--out", out)
		w.same(first, w.snapshot(out+"/latest/tables"))
		if got := w.summary(out + "/latest").Attempts; got != 3 {
			t.Errorf("--out %s: %d attempts", out, got)
		}
	}
}

func TestStudentIDsAreOnlyInTheStudentsTable(t *testing.T) {
	w := newWorkplace(t)
	w.write("1.csv", firstWeek+"pupil-z,t1,pupil-z,2025-01-08 11:00:00,10\npupil-y,t1\npupil-x,t1,1,pupil-x,1\n")
	w.write("sections/busiest.sql", "SELECT student, count(*) AS attempts FROM attempts GROUP BY ALL")
	w.write("sections/busiest-renamed.sql", "-- chart: bar\nSELECT student AS who, count(*) AS attempts FROM attempts GROUP BY ALL")
	w.write("sections/busiest-twice.sql", "FROM attempts AS a JOIN students AS s ON a.student = s.student")
	w.write("sections/cast.sql", "SELECT student::INTEGER AS n FROM attempts")
	w.write("sections/parse.sql", "SELECT strptime(student, '%Y') AS n FROM attempts")
	w.write("settings.toml", "exclude_students = ['pupil-b']\non_success = 'true pupil-secret'")
	w.run(0, "run", "1.csv", "--sections", "sections", "--config", "settings.toml")
	for name, content := range w.snapshot("reports/latest") {
		theirs := strings.HasPrefix(name, "tables/students.") || strings.HasPrefix(name, "tables/busiest")
		if strings.Contains(content, "pupil-") != theirs && name != "report.xlsx" {
			t.Errorf("%s: ids are there: %v", name, !theirs)
		}
	}
}

func TestFailuresHaveTheirCodeAndChangeNothing(t *testing.T) {
	w := newWorkplace(t)
	w.write("good.csv", firstWeek)
	w.write("quote.csv", secondWeek+`pupil-d,"t1,true,2025-01-15 10:00:00,40`+"\n")
	w.write("typo.toml", "\nmax_age_day = 3")
	w.write("type.toml", "max_age_days = 'three'")
	w.write("age.toml", "max_age_days = 10")
	w.run(0, "run", "good.csv")
	published := w.snapshot("reports")
	for _, c := range []struct {
		code       int
		args, says string
	}{
		{2, "", "--help"},
		{2, "good.csv --colour", "--colour"},
		{2, "good.csv --as-of 1.2.2025", "--as-of"},
		{2, "good.csv --memory 1kB", "--memory"},
		{2, "good.csv --column pupil=a", "pupil"},
		{2, "good.csv --sections nowhere", "nowhere"},
		{2, "good.csv --config nowhere.toml", "nowhere.toml"},
		{2, "good.csv --config typo.toml", "line 2: there is no setting max_age_day; did you mean max_age_days?"},
		{2, "good.csv --config type.toml", "max_age_days must be a whole number"},
		{3, "good.csv --config age.toml", "the exports end on 2025-01-08"},
		{3, "good.csv quote.csv", "quote.csv"},
		{3, "nowhere.csv", "nowhere.csv"},
		{1, "good.csv --out good.csv/reports", "not a directory"},
	} {
		printed := w.run(c.code, append([]string{"run"}, strings.Fields(c.args)...)...)
		w.contains(printed.stderr, c.says)
		if lines := strings.Count(printed.stderr, "\n"); lines > 2 || printed.stdout != "" {
			t.Errorf("%s printed %q", c.args, printed)
		}
	}
	w.same(published, w.snapshot("reports"))
}

func TestPeopleAreTold(t *testing.T) {
	w := newWorkplace(t)
	w.write("good.csv", firstWeek)
	w.write("empty.csv", "")
	w.write("tell.toml", "title = 'Robots $(touch ran)'\non_success = 'cat > digest; echo $PIPELINE_REPORT > path'\n"+
		"on_failure = 'cat > error; echo $PIPELINE_EXIT_CODE >> error'")
	w.run(0, "run", "good.csv", "--config", "tell.toml")
	w.contains(w.read("digest"), w.read("reports/latest/summary.txt"), "Robots $(touch ran), week to 2025-01-08", "3 attempts by 2 students")
	w.contains(w.read("path"), "reports/2025-01-08/report.html")
	if w.exists("ran") || w.exists("error") {
		t.Error("the title was run, or on_failure was")
	}
	w.run(3, "run", "empty.csv", "--config", "tell.toml")
	w.contains(w.read("error"), "no report was published", "empty.csv", "\n3\n")

	for _, key := range []string{"max_age_days = 'three'", "command_timeout_seconds = 0"} {
		w.write("mistake.toml", key+"\non_failure = 'cat > error'")
		w.run(2, "run", "good.csv", "--config", "mistake.toml")
		w.contains(w.read("error"), strings.Fields(key)[0])
	}

	w.write("broken.toml", "on_success = 'exit 9'")
	w.contains(w.run(0, "run", "good.csv", "--config", "broken.toml").stderr, "on_success", "exit status 9")
}

func TestStagesAreLoggedOnRequest(t *testing.T) {
	w := newWorkplace(t)
	w.write("good.csv", firstWeek)
	w.contains(w.run(0, "run", "good.csv", "--verbose").stderr, " s  ingest\n", " s  report/workbook\n", " s  total\n")
	var stages []string
	for line := range strings.Lines(w.run(0, "run", "good.csv", "--log-format", "json").stderr) {
		var record struct{ Stage string }
		w.check(json.Unmarshal([]byte(line), &record))
		stages = append(stages, record.Stage)
	}
	w.contains(strings.Join(stages, " "), "ingest", "analysis", "publish total")
}

func TestEveryCommandHasAnExample(t *testing.T) {
	w := newWorkplace(t)
	for _, command := range []string{"run", "check", "query", "simulate", "version"} {
		_, example, _ := strings.Cut(w.run(0, command, "--help").stdout, "Example")
		w.contains(example, "pipeline "+command)
	}
	w.contains(w.run(0, "version").stdout, "pipeline ", "DuckDB v")
}

func TestRelativePathsMeanWhatTheyDoToOtherPrograms(t *testing.T) {
	w := newWorkplace(t)
	w.write("site/exports/1.csv", firstWeek)
	w.check(os.Symlink("site/exports", w.path("link")))
	command := w.command("run", "../exports", "--out", "../reports")
	command.Dir, command.Env = w.path("link"), append(w.env, "PWD="+w.path("link"))
	if w.finish(0, command); !w.exists("site/reports/latest") {
		t.Error("the report is not beside the exports")
	}
}
