package ingest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/pipeline/history"
)

func lastDay(log *history.Log) string {
	last := log.Attempts.Calendar.LastDay
	return last.FormattedString()
}

func TestIsolatedRowsAfterTheLogAreHeldBack(t *testing.T) {
	body := "end," + strings.ReplaceAll(inTimeOrder(fortnights(1, nil)), "\ns", "\n,s")
	each := func(count int, format string) (rows string) {
		for i := range count {
			rows += fmt.Sprintf(format, 10+i)
		}
		return rows
	}
	for name, c := range map[string]struct {
		rows, settings, lastDay string
		held                    int
	}{
		"a start":                    {rows: ",s01,t1,1,2025-03-23 09:00\n", lastDay: "2025-03-16", held: 1},
		"an end":                     {rows: "2025-05-15 09:00,s01,t1,1,2025-03-10 09:00\n", lastDay: "2025-03-16", held: 1},
		"a session on a wrong clock": {rows: each(30, ",s01,t1,1,2025-05-15 09:%d\n"), lastDay: "2025-03-16", held: 30},
		"several clocks":             {rows: each(6, ",s%d,t1,1,2025-06-%[1]d 09:00\n"), lastDay: "2025-03-16", held: 6},
		"less than a week on":        {rows: ",s01,t1,1,2025-03-22 09:00\n", lastDay: "2025-03-22"},
		"a class after its holiday":  {rows: each(6, ",s%d,t1,1,2025-05-15 09:00\n"), lastDay: "2025-05-15"},
		"by the settings":            {rows: ",s01,t1,1,2025-05-15 09:00\n", settings: "latest_date = 2026-01-01", lastDay: "2025-05-15"},
	} {
		t.Run(name, func(t *testing.T) {
			log := files{"a.csv": body + c.rows}.read(t, c.settings)
			wantSame(t, fmt.Sprint(lastDay(log), len(log.Rejected)), fmt.Sprint(c.lastDay, c.held))
			if c.held > 0 {
				wantSame(t, log.Rejected[0], history.Rejection{File: "a.csv", Line: 702, Reason: history.HeldBack})
			}
		})
	}
}

func TestAStrayDoesNotMakeAnOldExportTheNewest(t *testing.T) {
	newer := inTimeOrder(fortnights(2, nil))
	for _, stray := range []string{"2025-04-02", "2025-06-01"} {
		older := strings.ReplaceAll(inTimeOrder(fortnights(1, nil)), "s01,t1,1,", "s01,t1,0,") + "s01,t1,1," + stray + " 09:00\n"
		wantSame(t, files{"b.csv": older, "a.csv": newer}.read(t, "").Files[0].Superseded, 0)
	}
}

func TestTheColumnOfDatesIsFoundByItsCells(t *testing.T) {
	const start, end = "2025-03-04 10:00:00", "2025-03-04 10:02:00"
	for columns, want := range map[[2]string]string{
		{"time_start", start}:                                 " 2025-03-04T10:00:00",
		{"Started on", "4 March 2025  10:00 AM"}:              " 2025-03-04T10:00:00",
		{"Submission date,birth_date", start + ",2014-01-20"}: " 2025-03-04T10:00:00",
		{"Datum,version", start + ",1.2.10"}:                  " 2025-03-04T10:00:00",
		{"time_end,time_start", end + "," + start}:            " 2025-03-04T10:00:00 120",
		{"school,Born", "1741082400,2014-01-20"}:              "",
	} {
		log := files{"a.csv": "student,task,solved," + columns[0] + "\na,1,1," + columns[1]}.read(t, "")
		wantSame(t, attempts(log), []string{"a 1 1" + want})
	}
	two := files{"a.csv": "student,task,solved,sent,seen\na,1,1," + start + "," + end}
	wantRefusal(t, request(t, "", two.write(t.TempDir())), `"sent", "seen"`, "--column start=")
	wantSame(t, attempts(two.read(t, `columns.start = ""`)), []string{"a 1 1"})
}

func TestACounterMayPassThroughANumberLikeADate(t *testing.T) {
	log := files{"a.csv": "user,item,timestamp,correct\na,4,20110316,1\na,3,20110315,1\na,2,1e+05,1\na,1,0,1\na,5,20119999,1\n"}.read(t, "")
	wantSame(t, attempts(log), []string{"a 1 1", "a 2 1", "a 3 1", "a 4 1", "a 5 1"})
}

func TestAFileBorrowsNoOrderOfDayAndMonthThatScattersIt(t *testing.T) {
	exports := files{
		"1.csv": header + "a,1,1,24/02/2025 10:00\na,2,1,25/02/2025 10:00\n",
		"2.csv": header + "a,3,1,03/03/2025 10:00\na,4,1,03/04/2025 10:00\na,5,1,03/07/2025 10:00\n",
	}
	entry := "[[files]]\nmatch = \"2.csv\"\ndate_format = \"month-first\""
	wantRefusal(t, request(t, "", exports.write(t.TempDir())), "2.csv", "one week", entry)
	wantSame(t, lastDay(exports.read(t, entry)), "2025-03-07")
	exports["2.csv"] = header + "a,3,1,03/12/2025 10:00\na,4,1,03/13/2025 10:00\n"
	wantSame(t, lastDay(exports.read(t, "")), "2025-03-13")
}

func TestTheRepeatedHourIsReadTheNearerWay(t *testing.T) {
	for zone, c := range map[string]struct{ day, times string }{
		"Europe/Prague":    {"2025-10-26", "01:59 02:01 02:59 02:01 02:10 02:12 02:59 03:01"},
		"America/New_York": {"2025-11-02", "00:59 01:01 01:59 01:01 01:10 01:12 01:59 02:01"},
	} {
		rows := "student,task,solved,start,end\n"
		for pair := range slices.Chunk(strings.Fields(c.times), 2) {
			rows += fmt.Sprintf("a,1,1,%s %s,%[1]s %[3]s\n", c.day, pair[0], pair[1])
		}
		wantSame(t, files{"a.csv": rows}.read(t, fmt.Sprintf("time_zone = %q", zone)).Attempts.Values().Time, []float32{120, 120, 120, 120})
	}
}
