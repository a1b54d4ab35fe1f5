package ingest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/duck"
)

// brief shows each attempt as its student, task and outcome run together.
func brief(log *history.Log) string {
	var all []string
	for _, attempt := range attempts(log) {
		all = append(all, strings.Join(strings.Fields(attempt)[:3], ""))
	}
	return strings.Join(all, " ")
}

func TestMerging(t *testing.T) {
	const withID, tasks = "id," + header, "task,name\n1,one\n"
	rows := func(header string, lines ...string) string {
		return header + strings.NewReplacer("@", "2018-01-01 10:00:", "#", "2018-01-").Replace(strings.Join(lines, "\n"))
	}
	twice := rows(header, "a,1,0,@00")
	for name, c := range map[string]struct {
		files          files
		settings, want string
	}{
		"the export whose data ends last wins, whatever its name and ids": {
			files: files{"a.csv": rows(withID, "1,a,1,1,@00.2", "2,b,1,1,@09"), "b.csv": rows(withID, "7,a,1,0,@00.7", "2,c,1,1,@05")},
			want:  "a11 c11 b11",
		},
		"then the last by path": {files: files{"week-9.csv": twice, "week-10.csv": rows(header, "a,1,1,@00")}, want: "a11"},
		"all twins of the newest stay": {
			files: files{"a.csv": rows(header, "a,1,1,@00", "a,1,1,@00", "a,1,1,@00"), "b.csv": rows(header, "a,1,0,@00", "a,1,1,@00")},
			want:  "a10 a11",
		},
		"unless they repeat an id": {files: files{"a.csv": rows(withID, "1,a,1,0,@00", "2,a,1,0,@00", "1,a,1,0,@00", "1,a,1,0,@01")}, want: "a10 a10 a10"},
		"and the outcome":          {files: files{"a.csv": rows(withID, "1,a,1,0,@00", "1,a,1,0,@00", "1,a,1,1,@00", "1,b,1,1,@00")}, want: "a10 a11 b11"},
		"order is start, export, id": {
			files: files{"a.csv": rows(withID, "10,b,1,1,@01", "9,a,1,1,@01"), "b.csv": rows(withID, "1,c,1,1,@01", "2,d,1,1,@00")},
			want:  "d11 a11 b11 c11",
		},
		"ids that are not all integers order as text": {
			files: files{"part-0.csv": rows(withID, "x,c,1,1,@00"), "part-1.csv": rows(withID, "9,b,1,1,@00", "10,a,1,1,@00")},
			want:  "a11 b11 c11",
		},
		"a zip is one export":                  {files: files{"a.zip": zipped(files{"a.csv": twice, "b.csv": twice})}, want: "a10 a10"},
		"so is a folder with a catalogue":      {files: files{"a.csv": twice, "b.csv": twice, "tasks.csv": tasks}, want: "a10 a10"},
		"but not its subfolders":               {files: files{"a/a.csv": twice, "b/a.csv": twice, "tasks.csv": tasks}, want: "a10"},
		"so are part files":                    {files: files{"part-0.csv": twice, "part-1.csv": twice}, want: "a10 a10"},
		"a quiet week changes nothing":         {files: files{"a.csv": twice, "b.csv": "user,item,correct,time,duration", "c.parquet": parquet("SELECT 1 AS user, 1 item, 1 correct LIMIT 0")}, want: "a10"},
		"without a clock the id joins the key": {files: files{"a.csv": rows(withID, "1,a,1,0,#01", "2,a,1,0,#01"), "b.csv": rows(withID, "2,a,1,1,#01")}, want: "a10 a11"},
		"disjoint dates need no id":            {files: files{"a.csv": rows(header, "a,1,0,#01"), "b.csv": rows(header, "a,1,1,#02")}, want: "a10 a11"},
		"cumulative by the setting": {
			files:    files{"a.csv": "user,item,correct\na,1,0", "b.csv": "user,item,correct\na,1,0\na,1,1"},
			settings: `export_kind = "cumulative"`, want: "a10 a11",
		},
		"separate by the setting": {
			files:    files{"a.csv": "user,item,correct\na,1,0", "b.csv": "user,item,correct\na,1,0\na,1,1"},
			settings: `export_kind = "separate"`, want: "a10 a10 a11",
		},
	} {
		t.Run(name, func(t *testing.T) { wantSame(t, brief(c.files.read(t, c.settings)), c.want) })
	}
}

func TestExportsThatCannotShowTheirOverlapAreRefused(t *testing.T) {
	for _, pair := range [][2]string{
		{"user,item,correct\na,1,0", "user,item,correct\nb,2,0"},
		{header + "a,1,0,2018-01-01", header + "a,1,0,2018-01-01\na,1,0,2018-01-02"},
		{header + "a,1,0,2018-01-01 00:00:00", header + "a,1,0,2018-01-01 00:00:00"},
		{header + "a,1,0,2018-01-01", header + "a,1,0,2018-01-01 10:00"},
		{header + strings.ReplaceAll(goodRows(40), ":00\n", ":17\n"), header + strings.ReplaceAll(goodRows(50), ":00\n", "\n")},
	} {
		wantRefusal(t, request(t, "", files{"a.csv": pair[0], "b.csv": pair[1]}.write(t.TempDir())), "a.csv", "b.csv", "export_kind")
	}
}

func TestCumulativeFilesBesideOneCatalogueAreNotCountedTwice(t *testing.T) {
	log := files{"tasks.csv": "task,name\nt1,one", "january.csv": header + goodRows(40), "february.csv": header + goodRows(60)}.read(t, "")
	wantSame(t, []int{log.Files[0].Kept, log.Files[1].Superseded}, []int{60, 40})
}

func TestAsOf(t *testing.T) {
	const head = "student,task,solved,start,end,group\n"
	const old = head + "a,1,0,2018-01-01 10:00,,x\nb,1,0,2018-01-02 10:00,,y\n"
	r := request(t, "", files{
		"1/log.csv": old, "1/tasks.csv": "task,name\n1,one\n2,two",
		"2/log.csv":   head + "a,1,1,2018-01-01 10:00,,x\nb,1,1,2018-01-02 10:00,2018-01-09 10:00,y\nc,3,1,2018-01-08 10:00,,z\n",
		"2/tasks.csv": "task,name\n1,uno\n2,two",
	}.write(t.TempDir()))
	r.AsOf = time.Date(2018, 1, 5, 0, 0, 0, 0, time.UTC)
	log := read(t, r)
	wantSame(t, brief(log), "a11")
	wantSame(t, log.Students.Len(), 1)
	wantSame(t, log.Dictionaries[history.Group], []string{"x"})
	wantSame(t, describe(log), []string{"1 uno", "2 two"})
	wantSame(t, log.Files[2].Skipped, 2)
	wantSame(t, log.Files[2].LastDay.FormattedString(), "2018-01-05")

	r.AsOf, r.Scratch = r.AsOf.AddDate(-1, 0, 0), t.TempDir()
	wantRefusal(t, r, "no attempts up to 2017-01-05")
}

func TestEachFileIsFoundOnceAndOutputNever(t *testing.T) {
	rows := header + goodRows(3)
	dir := files{
		"exports/a.csv": rows, "exports/reports/.pipeline": "", "exports/reports/b.csv": rows, "exports/scratch/c.csv": rows,
		"exports/.git/d.csv": rows, "exports/old/e.csv": rows, "elsewhere/f.csv": header,
		"exports/out.zip": zipped(files{"out/.pipeline": "", "out/tables/g.csv": rows}),
	}.write(t.TempDir())
	exports := filepath.Join(dir, "exports")
	for link, target := range map[string]string{"loop": ".", "0-latest.csv": "a.csv", "more": "../elsewhere"} {
		check(os.Symlink(target, filepath.Join(exports, link)))
	}
	r := request(t, `ignore_files = ["old"]`, exports, exports+"/../exports/")
	r.Exclude = []string{filepath.Join(exports, "scratch")}
	names := func(r Request) (names []string) {
		for _, file := range read(t, r).Files {
			names = append(names, file.Name)
		}
		return names
	}
	wantSame(t, names(r), []string{"a.csv", "more/f.csv"})
	r.Paths = append(r.Paths, filepath.Join(exports, "a.csv"))
	wantSame(t, names(r), []string{"exports/a.csv", "exports/more/f.csv"})
}

func TestFilesThatAreNamedAreReadWhateverTheirExtension(t *testing.T) {
	dir := files{"a.export": header + goodRows(1), "b.csv": header + "b,1,1,2018-02-01 10:00", "README": "", "settings.toml": ""}.write(t.TempDir())
	wantSame(t, brief(read(t, request(t, "", must(filepath.Glob(dir+"/*"))...))), "s0t00 b11")
}

func TestOtherTablesAreUnusedUntilAttached(t *testing.T) {
	const events = "id,student,problem,correct,timestamp\n1,007,12.0,True,2018-01-01 10:00:00+02:00\n"
	r := request(t, "", files{
		"1/attempts.csv": header + goodRows(3), "1/tasks.csv": "task,name\nt1,one", "1/feedback.csv": "student,task,comment\n1,1,old",
		"2.zip": zipped(files{
			"2/attempts.csv": header + goodRows(5), "2/tasks.csv": "task,name\nt1,one", "2/events.csv": events, "2/actions.csv": "a,b\n\"open",
			"2/Feedback-2018-01-02.csv": "student;task;\"x\"\"; DROP\";stars;code;day\n007;1;Příliš těžké;1,5;007;2018-01-02\n7;1;;NA;8;\n",
		}),
	}.write(t.TempDir()))
	exports := must(Read(t.Context(), r))
	wantSame(t, exports.Log.Attempts.Len(), 5)
	wantSame(t, exports.Others(), []string{"actions", "events", "feedback", "tasks"})
	for name, want := range map[string]string{
		"events":   `{"id":"1","student":"007","problem":"12","correct":true,"timestamp":"2018-01-01 08:00:00+00"}`,
		"feedback": `{"student":"007","task":"1","x\"; DROP":"Příliš těžké","stars":1.5,"code":"007","day":"2018-01-02"}`,
	} {
		path, students, err := exports.ToParquet(t.Context(), name)
		check(err)
		wantSame(t, students, []string{"student"})
		wantSame(t, must(database().Query(t.Context(), "SELECT to_json(other)::VARCHAR FROM read_parquet("+duck.Path(path)+") AS other")).Column(0).ValueStr(0), want)
	}
	if _, _, err := exports.ToParquet(t.Context(), "actions"); err == nil {
		t.Error("a table with an unclosed quote is attached")
	}
	check(filepath.Walk(r.Scratch, func(path string, info os.FileInfo, err error) error {
		if path != r.Scratch && info.IsDir() && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %s", path, info.Mode())
		}
		return err
	}))
	check(exports.Close())
	wantSame(t, len(must(os.ReadDir(r.Scratch))), 0)
}

func TestALogNamedEventsIsAttemptsWhenItIsAlone(t *testing.T) {
	wantSame(t, brief(files{"events.csv": "user_id,item_id,correct\na,1,1"}.read(t, "")), "a11")
}
