package ingest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// line is an attempt of a log in which 40 students take turns, 50 times a day.
type line struct{ number, student, day int }

func fortnights(count int, keep func(line) bool) (lines []line) {
	for number := range count * 14 * 50 {
		if l := (line{number, number % 40, number / 50}); keep == nil || keep(l) {
			lines = append(lines, l)
		}
	}
	return lines
}

func inTimeOrder(lines []line) string {
	text := []byte(header)
	for _, l := range lines {
		start := time.Date(2025, 3, 3+l.day, 8, l.number%50*9, l.number%53, 0, time.UTC)
		text = fmt.Appendf(text, "s%02d,t%d,%d,%s\n", l.student, l.number%11, min(1, l.number%3), start.Format(time.DateTime))
	}
	return string(text)
}

func byStudent(lines []line) string {
	return inTimeOrder(slices.SortedStableFunc(slices.Values(lines), func(a, b line) int { return a.student - b.student }))
}

func TestWhatANewerExportLacks(t *testing.T) {
	older := fortnights(1, nil)
	without := func(gone func(line) bool) []line { return fortnights(2, func(l line) bool { return !gone(l) }) }
	student := func(number int) []line { return without(func(l line) bool { return l.student == number }) }
	whole := byStudent(fortnights(2, nil))
	for name, c := range map[string]struct {
		older, newer string
		withdrawn    int
	}{
		"an erased student":             {inTimeOrder(older), inTimeOrder(student(27)), 17},
		"who made the first attempt":    {inTimeOrder(older), inTimeOrder(student(0)), 18},
		"who stands last in the file":   {byStudent(older), byStudent(student(39)), 17},
		"one deleted attempt":           {inTimeOrder(older), inTimeOrder(without(func(l line) bool { return l.number == 699 })), 1},
		"an export of some students":    {inTimeOrder(older), inTimeOrder(without(func(l line) bool { return l.student%8 == 1 })), 0},
		"an export that begins mid-day": {inTimeOrder(older), inTimeOrder(without(func(l line) bool { return l.number < 20 })), 0},
		"an export that lacks a day":    {inTimeOrder(older), inTimeOrder(without(func(l line) bool { return l.day == 5 })), 0},
		"and also a student": {
			inTimeOrder(older), inTimeOrder(without(func(l line) bool { return l.day == 5 || l.student == 27 })), 17,
		},
		"a window of days, without a student": {
			inTimeOrder(older), inTimeOrder(without(func(l line) bool { return l.day < 4 || l.student == 27 })), 12,
		},
		"an export cut at a row's end": {byStudent(older), whole[:strings.Index(whole, "s38,t1,")], 0},
		"an export cut within a row":   {inTimeOrder(older), whole[:strings.Index(whole, "s38,t1,")+3], 0},
		"a row that cannot be read":    {inTimeOrder(older), strings.Replace(whole, "s05,t5,1,2025", "s05,t5,1,x025", 1), 0},
	} {
		t.Run(name, func(t *testing.T) {
			log := files{"1.csv": c.older, "2.csv": c.newer}.read(t, "")
			wantSame(t, log.Files[0].Withdrawn, c.withdrawn)
			wantSame(t, log.Files[0].Kept > 0, c.withdrawn == 0 || strings.Contains(name, "day") || strings.Contains(name, "also"))
		})
	}
}

func TestStudentsErasedOneAfterAnotherAreAllGone(t *testing.T) {
	exports := files{}
	for week := range 5 {
		exports[fmt.Sprint(week, ".csv")] = inTimeOrder(fortnights(1+week, func(l line) bool { return l.student%10 > week || l.student >= 30 || l.student%10 == 0 }))
	}
	r := request(t, "", exports.write(t.TempDir()))
	r.Memory = 1 << 26
	log := read(t, r)
	wantSame(t, []int{log.Students.Len(), log.Attempts.Len()}, []int{28, log.Files[4].Rows})
}

func TestAFileWithoutItsLastLineEndIsMarkedWhereTheOthersHaveTheirs(t *testing.T) {
	rows := inTimeOrder(fortnights(1, nil))
	cut := func(exports files) (marked []bool) {
		for _, file := range exports.read(t, "").Files {
			marked = append(marked, file.MayBeCut)
		}
		return marked
	}
	wantSame(t, cut(files{"1.csv": rows, "2.csv": strings.TrimSpace(rows)}), []bool{false, true})
	wantSame(t, cut(files{"1.csv": strings.TrimSpace(rows), "2.csv": strings.TrimSpace(rows)}), []bool{false, false})
}
