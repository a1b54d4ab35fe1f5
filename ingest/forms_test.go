package ingest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/pipeline/history"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "student,task,solved,start,time\n007,Řehoř,1,2018-12-31 10:00:00,12.5\n7,12,0,2019-01-02 14:30:00,3\n"
	want := []string{"007 Řehoř 1 2018-12-31T10:00:00 12.5", "7 12 0 2019-01-02T14:30:00 3"}
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	dates := func(first, second string) string {
		return edit("2018-12-31 10:00:00", first, "2019-01-02 14:30:00", second)
	}
	at := func(text string) time.Time { return must(time.Parse(time.DateTime, text)) }
	for name, content := range (files{
		"clean.csv":           clean,
		"CAPITALS.CSV":        clean,
		"tabs.txt":            edit(",", "\t"),
		"decimal-commas.csv":  edit(",", ";", ".", ","),
		"sep.csv":             "sep=^\n" + edit(",", "^"),
		"titles.csv":          "Weekly export, by student,,,\n# made on Monday\n\n" + clean,
		"blank-rows.csv":      edit("\n", "\n\n   \n,,,,\n"),
		"crlf.csv":            edit("\n", "\r\n"),
		"cr.csv":              edit("\n", "\r"),
		"mixed-ends.csv":      edit("time\n", "time\r\n", "12.5\n", "12.5\r"),
		"no-last-end.csv":     strings.TrimSpace(clean),
		"spaces.csv":          edit(",", " , ", "Řehoř", `"Řehoř"`),
		"quoted.csv":          `"` + strings.TrimSuffix(edit(",", `","`, "\n", "\"\n\""), `"`),
		"trailing-commas.csv": edit("12.5\n", "12.5,,\n"),
		"header-again.csv":    edit("12.5\n", "12.5\nstudent,task,solved,start,time\n"),
		"bom.csv":             "\uFEFF" + clean,
		"utf16.csv":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"words.csv":           edit(",1,", ",TRUE,", ",0,", ",no,"),
		"full-width.csv":      edit(",1,", ",１,", "12.5", "1２．5", ",3\n", ",０：０３\n", "2018-12-31 10:00:00", "２０１８－１２－３１　１０：００：００"),
		"floats.csv":          edit(",1,", ",1.0,", ",12,0,", ",12.0,0.0,"),
		"names.csv":           edit("student,task,solved,start,time", "User ID,item-id,Is Correct?,Timestamp,Response time (in ms)", "12.5", "12500", ",3\n", ",3000\n"),
		"stopwatch.csv":       edit("12.5", "0:00:12.5", ",3\n", ",0:03\n"),
		"date-and-time.csv":   edit("start,time", "date,time,duration", " 1", ",1"),
		"offsets.csv":         dates("2018-12-31T12:00+02:00", "2019-01-02 09:00:00.000 -0530"),
		"named-zone.csv":      dates("2018-12-31 11:00:00 Europe/Prague", "2019-01-02 14:30:00"),
		"am-pm.csv":           dates("12/31/2018 10:00:00 AM", "1/2/2019 2:30 PM"),
		"dots.csv":            dates("31.12.2018 10:00", "02.01.2019 14:30"),
		"short-years.csv":     dates("31.12.18 10:00", "02.01.19 14:30"),
		"unix.csv":            dates("1546250400", "1546439400000"),
		"row-names.txt":       edit("007", `"1","007"`, "\n7,", "\n\"2\",7,"),
		"write-table.txt": `"student" "task" "solved" "start" "time"` + "\n" + `"1" "007" "Řehoř" TRUE "2018-12-31 10:00:00" 12.5` + "\n" +
			`"2" "7" "12" FALSE "2019-01-02 14:30:00" 3`,
		"multi-line.csv":       edit("time\n", "time,program\n", "12.5\n", "12.5,\"a,\n\"\"b\"\"\r\n\"\n", "3\n", "3,5\" disk\n"),
		"packed.csv.gz":        gzipped(clean),
		"bundle.ZIP":           zipped(files{"../x/a.csv": clean, "__MACOSX/x/._a.csv": "\x00\x05", "x/README.txt": ""}),
		"nested.zip":           zipped(files{"a.zip": zipped(files{"a.csv.gz": gzipped(clean)})}),
		"a[1]'=%#日本/a[1].csv":  clean,
		"student=9/part-00000": clean,
		"book.xlsx": workbook(map[string][][]any{"Notes": {{"Made on Monday"}}, "Log": {
			{"Weekly export"}, {}, {"student", "task", "solved", "start", "time", "remark"},
			{"007", "Řehoř", true, at("2018-12-31 10:00:00"), 12500 * time.Millisecond}, {7, 12, false, at("2019-01-02 14:30:00"), 3 * time.Second},
		}}),
		"dates-in-time.xlsx": workbook(map[string][][]any{"Log": {
			{"student", "task", "solved", "time", "duration"},
			{"007", "Řehoř", 1, at("2018-12-31 10:00:00"), 12.5}, {7, 12, 0, at("2019-01-02 14:30:00"), 3},
		}}),
		"student=9/typed.parquet": parquet(`FROM (VALUES ('007', 'Řehoř', true, TIMESTAMPTZ '2018-12-31 11:00:00+01', 12.5::FLOAT),
			('7', '12', false, TIMESTAMPTZ '2019-01-02 14:30:00Z', 3)) t(student, task, solved, start, time)`),
	}) {
		t.Run(name, func(t *testing.T) {
			r := request(t, "", files{name: content, "_SUCCESS": "", "~$book.xlsx": "lock", "settings.toml": ""}.write(t.TempDir()))
			r.Scratch = files{"[a]*'?/x": ""}.write(t.TempDir()) + "/[a]*'?"
			log := read(t, r)
			wantSame(t, attempts(log), want)
			wantSame(t, log.Rejected, nil)
		})
	}
}

func TestLayouts(t *testing.T) {
	tabs := func(text string) string { return strings.ReplaceAll(text, ",", "\t") }
	for name, c := range map[string]struct {
		content, settings string
		want              []string
	}{
		"RoboMission, autumn 2019": {
			content: "id,student,item,start,solved,time,response_time_sec,item_order\n" +
				`1,5,9,2019-09-01 10:00:00+00:00,True,2.3,10,"(1, 2, 3)"` + "\n" + `2,5,8,2019-09-01 10:01:00+00:00,False,,0,"(1, 1, 1)"`,
			want: []string{"5 9 1 2019-09-01T10:00:00 10"},
		},
		"RoboMission, December 2019": {
			content: "id,student,problem,problemset,start,solved,time,n_edits,n_executions,program\n" +
				"1,5,9,2,2019-12-01 10:00:00+00:00,True,0,3,1,ff\n2,5,8,2,2019-12-01 10:01:00+00:00,False,0,0,0,",
			want: []string{"5 9 1 2019-12-01T10:00:00 0"},
		},
		"0 seconds elsewhere are an attempt": {content: "user,item,correct,rt\na,1,0,0", want: []string{"a 1 0 0"}},
		"DataShop transactions": {
			content: tabs("Row,Transaction Id,Anon Student Id,Time,Duration (sec),Problem Name,Problem Start Time,Step Name,Outcome\n" +
				"1,ff,a,2005-10-14 14:51:00,2,p,2005-10-14 14:50:00,s,HINT\n2,ee,a,2005-10-14 14:51:00,.,p,,s,CORRECT\n" +
				"3,dd,a,2005-10-14 14:52:00,1,p,,s,STUDY\n4,cc,a,2005-10-14 14:53:00,1,p,,,\n"),
			want: []string{"a p / s 0 2005-10-14T14:51:00 2", "a p / s 1 2005-10-14T14:51:00 NaN"},
		},
		"DataShop's zones as offsets": {
			content: tabs("Transaction Id,Anon Student Id,Time,Time Zone,Problem Name,Outcome\n" +
				"z,a,2024-02-10 02:00:00,GMT-05:00,p,BUG\ny,a,2024-02-10 14:00:00,UTC+5:30,p,CORRECT\n"),
			want: []string{"a p 0 2024-02-10T07:00:00", "a p 1 2024-02-10T08:30:00"},
		},
		"DataShop's samples, zones, tutor and hierarchy": {
			content: tabs("Sample Name,Transaction Id,Anon Student Id,Time,Time Zone,Student Response Subtype,Level (Unit),Problem Name,Outcome," +
				"Condition Name,Condition Name\nAll,z,a,2024-02-10 02:00:00,US/Eastern,,u1,p,BUG,x,y\nAll,y,a,2024-02-10 02:00:00,US/Eastern,,u1,p,HELP,x,y\n" +
				"All,x,a,2024-02-10 09:00:00,UNKNOWN,,u2,p,CORRECT,x,y\nAll,w,a,2024-02-10 09:00:01,GMT,tutor-performed,u2,p,CORRECT,x,y\n" +
				"Pretest,z,a,2024-02-10 02:00:00,US/Eastern,,u1,p,BUG,x,y\n"),
			settings: `columns.group = "Condition Name#2"`,
			want:     []string{"a u1 / p 0 2024-02-10T07:00:00", "a u1 / p 0 2024-02-10T07:00:00", "a u2 / p 1 2024-02-10T09:00:00"},
		},
		"DataShop steps, repeated for each skill": {
			content: tabs("Anon Student Id,Problem Hierarchy,Problem Name,Problem View,Step Name,First Attempt,KC\n" +
				"a,u,p,1,s,correct,add\na,u,p,1,s,correct,carry\na,u,p,2,s,correct,add\n"),
			want: []string{"a u / p / s 1", "a u / p / s 1"},
		},
		"a file that only resembles ASSISTments 2015": {
			content: "user_id,qid,sequence_id,log_id,correct\na,1,9,5,1\na,2,9,5,1", want: []string{"a 1 1", "a 2 1"},
		},
		"round numbers from R": {
			content: "user,item,correct,timestamp\n1e+05,1.2e+07,1,1.7e+09\n100000,1.23457e+06,1,1700000001",
			want:    []string{"100000 12000000 1 2023-11-14T22:13:20", "100000 1.23457e+06 1 2023-11-14T22:13:21"},
		},
		"DataShop steps without a start": {
			content: tabs("Anon Student Id,Problem Name,Step Name,Step Start Time,First Transaction Time,First Attempt\na,p,s,.,10/14/05 14:51,correct"),
			want:    []string{"a p / s 1 2005-10-14T14:51:00"},
		},
		"ASSISTments repeats a row for each skill": {
			content: "order_id,user_id,assistment_id,problem_id,correct,ms_first_response,skill_id\n10,a,1,2,1,1500,1\n9,a,1,3,0,-7,1\n10,a,1,2,1,1500,2",
			want:    []string{"a 3 0 NaN", "a 2 1 1.5"},
		},
		"a timestamp that only counts": {content: "user_id,item_id,timestamp,correct\na,2,50,1\na,1,0,0", want: []string{"a 1 0", "a 2 1"}},
		"the long form":                {content: "id,item,resp\n1,a,1\n1,b,0\n2,a,NA", want: []string{"1 a 1", "1 b 0"}},
		"time holds dates":             {content: "user,item,correct,time\na,1,1,1546250400", want: []string{"a 1 1 2018-12-31T10:00:00"}},
		"time from start to end": {
			content: "user,item,correct,start_time,end_time\na,1,1,2018-12-31 10:00,2018-12-31 10:02",
			want:    []string{"a 1 1 2018-12-31T10:00:00 120"},
		},
		"ids are text": {
			content: "user,item,correct\n1.10,1e3,1\n1.1,1000,1\n12345678901234567890123,nan,1\n12345678901234567890124,1,1",
			want:    []string{"1.10 1e3 1", "1.1 1000 1", "12345678901234567890123 nan 1", "12345678901234567890124 1 1"},
		},
		"times that are no times": {
			content: "user,item,correct,time\na,1,1,nan\na,2,1,inf\na,3,1,-1\na,4,1,\na,5,1,1e99\na,6,1,\"1,234.5\"\na,7,1,\"1,234\"",
			want:    []string{"a 1 1 NaN", "a 2 1 NaN", "a 3 1 NaN", "a 4 1 NaN", "a 5 1 NaN", "a 6 1 1234.5", "a 7 1 1234"},
		},
		"partial credit": {content: "user,item,score\na,1,0.99\na,2,100%", want: []string{"a 1 0", "a 2 1"}},
		"all by settings": {
			content: must(charmap.Windows1250.NewEncoder().String("Kdo;Test;Č.;Body;Kdy;Doba\nž;A;1;7;18-02-01 10h30;1,500\nž;A;2;6,5;18-02-01 11h30;2\n" +
				"ž;A;3;výborně;18-02-01 12h30;2\nž;A;4;-1;18-02-01 12h30;2\n99;A;1;7;;\nž;A;5;7;;")),
			settings: `encoding = "windows-1250"
				pass_mark = 7
				solved_words = ["Výborně"]
				skipped_words = [-1]
				exclude_students = [99]
				exclude_tasks = ["A / 5"]
				time_unit = "min"
				decimal_mark = ","
				date_format = "%y-%m-%d %Hh%M"
				source_time_zone = "Europe/Prague"
				columns = {student = "kdo", task = "Test + Č.", solved = "Body", start = "Kdy", time = "Doba"}`,
			want: []string{"ž A / 1 1 2018-02-01T09:30:00 90", "ž A / 2 0 2018-02-01T10:30:00 120", "ž A / 3 1 2018-02-01T11:30:00 120"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			log := files{"log.csv": c.content}.read(t, c.settings)
			wantSame(t, attempts(log), c.want)
			wantSame(t, log.Rejected, nil)
		})
	}
}

func TestValuesFarDownAFileAreReadLikeTheFirst(t *testing.T) {
	rows := strings.Repeat("1,1,1,2018-01-01 10:00:00,1\n", 150_000)
	log := files{"a.csv": "student,task,solved,start,time\n" + rows + "007,1,1,2018-01-02 10:00:00+02:00,1.6\n"}.read(t, "")
	wantSame(t, attempts(log)[150_000:], []string{"007 1 1 2018-01-02T08:00:00 1.6"})
}

// The rows straddle DuckDB's buffers, and the lines inside the quotes look like rows.
func TestLargeFilesWithWindowsLineEnds(t *testing.T) {
	for _, program := range []string{"ff", "\"f\r\n2,2,0,x\nf\""} {
		log := files{"a.csv": "student,task,solved,program\r\n" + strings.Repeat("1,1,1,"+program+"\r\n11,1,1,\r\n", 300_000)}.read(t, "")
		wantSame(t, []int{log.Attempts.Len(), log.Students.Len()}, []int{600_000, 2})
	}
}

func TestEachFileKeepsItsOwnNameAndTypes(t *testing.T) {
	log := files{
		"a[1].csv":  "user,item,correct,id\nbrackets,1,1,1",
		"a1.csv":    "correct,id,item,user\n1,2,1.0,plain",
		"b.parquet": parquet("SELECT 3 id, 7 AS user, 1.0::DOUBLE item, 1 correct"),
		"c.parquet": parquet("SELECT 4 id, '007' AS user, 1.00::DECIMAL(5,2) item, 0.5::DOUBLE correct"),
	}.read(t, "")
	wantSame(t, attempts(log), []string{"plain 1 1", "brackets 1 1", "7 1 1", "007 1 0"})
}

func TestOneRowDecidesDayOrMonthForAllFilesWithItsHeader(t *testing.T) {
	log := files{
		"1.csv": header + "a,1,1,01/02/2018\n",
		"2.csv": "task,student,solved,start\n" + strings.Repeat("2,a,1,03/02/2018\n", 500) + "3,a,1,13/02/2018\n",
	}.read(t, "")
	wantSame(t, attempts(log)[0], "a 1 1 2018-02-01T00:00:00")
	wantSame(t, log.HasClock, false)
}

func TestDaysAreInTheConfiguredZone(t *testing.T) {
	log := files{"a.csv": "student,task,solved,start,end\n" +
		"a,1,1,2018-01-01T03:00Z,\na,2,1,2018-01-02,\na,3,1,2018-01-03 23:30,\na,4,1,2018-01-04 10:00,2018-07-05T04:30Z\n",
	}.read(t, `time_zone = "America/New_York"`)
	var days []string
	for _, day := range log.Attempts.Values().Day {
		days = append(days, day.FormattedString())
	}
	wantSame(t, days, []string{"2017-12-31", "2018-01-02", "2018-01-03", "2018-07-05"})
}

func TestRejectedRowsHaveTheirLines(t *testing.T) {
	content := "Title\n\nstudent,task,solved,start,program\n" +
		"a,1,1,2018-01-01 10:00,\"two\nlines\"\n\n" + // lines 4 to 6
		"secret,1,maybe,2018-01-01 10:00,\n# short\n,1,1,2018-01-01 10:00,\na,1,1,epoch,\na,1,1,2018-01-01 10:00,x,extra\n" +
		"a,1,1,1970-01-01 00:00,\na,1,1,2018-02-30 10:00,\na,1,1,,\na,1,1,2018-01-0"
	for _, f := range []files{{"a.csv": content}, {"a.csv": gzipped(strings.ReplaceAll(content, "\n", "\r\n"))}} {
		var got []string
		for _, row := range f.read(t, "").Rejected {
			got = append(got, fmt.Sprintf("%s:%d %s", row.File, row.Line, row.Reason))
		}
		wantSame(t, got, []string{
			"a.csv:7 solved is not a known outcome", "a.csv:8 the row has 1 fields, but the header has 5", "a.csv:9 student is empty",
			"a.csv:10 start is not a date in the file's format", "a.csv:11 the row has 6 fields, but the header has 5",
			"a.csv:12 start is a stray date, too early", "a.csv:13 start is not a date in the file's format", "a.csv:14 start is empty",
			"a.csv:15 the row has 4 fields, but the header has 5",
		})
	}
}

func TestRejectedRowsOfASheetHaveItsRowNumbers(t *testing.T) {
	rows := [][]any{{"user", "item", "correct", "remark"}, {"a", 1, 1, "two\nlines"}, {}, {"a", nil, 1}}
	log := files{"a.xlsx": workbook(map[string][][]any{"Log": rows})}.read(t, "")
	wantSame(t, log.Rejected, []history.Rejection{{File: "a.xlsx", Line: 4, Reason: "item is empty"}})
}

func TestStrayDates(t *testing.T) {
	rows := strings.ReplaceAll(goodRows(300), "\n", ",\n")
	strays := files{
		"old.csv": "student,task,solved,start,end\n" + rows + "x,1,0,2018-01-05 10:00,\nx,2,1,2031-01-01 10:00,\nx,3,1,2001-01-01 10:00,\n",
		"new.csv": "student,task,solved,start,end\n" + rows + "x,1,1,2018-01-05 10:00,\nx,4,1,2018-01-19 10:00,2099-01-01 00:00\n",
	}
	log := strays.read(t, "")
	first, last := log.Attempts.Calendar.FirstDay, log.Attempts.Calendar.LastDay
	wantSame(t, first.FormattedString()+" "+last.FormattedString(), "2018-01-01 2018-01-19")
	wantSame(t, []int{log.Files[0].Kept, log.Files[0].LostEnds, log.Files[1].Kept, log.Files[1].Rejected}, []int{302, 1, 0, 2})

	log = strays.read(t, "earliest_date = 2000-01-01\nlatest_date = '2031-01-01'")
	first, last = log.Attempts.Calendar.FirstDay, log.Attempts.Calendar.LastDay
	wantSame(t, first.FormattedString()+" "+last.FormattedString(), "2001-01-01 2031-01-01")
}

func TestOneAttemptIDOfTextAmongThousandsOfNumbersLosesNoRow(t *testing.T) {
	const rows = 10_000
	var text strings.Builder
	text.WriteString("id,student,task,solved,start\nx1,a,1,1,2018-01-09 10:00:00\n")
	for i := range rows {
		solved := "1"
		if i == rows-5 {
			solved = ""
		}
		fmt.Fprintf(&text, "%d,s%d,1,%s,2018-01-0%d 10:00:01\n", i+1, i, solved, 1+i%7)
	}
	wantSame(t, files{"log.csv": text.String()}.read(t, "").Attempts.Len(), rows)
}
