package findings

import (
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
)

func TestAMissingWeekIsAGapButWeekendsAreNot(t *testing.T) {
	c := newCourse(true)
	c.tweak = func(a *try) { a.skip = a.day%7 >= 5 }
	c.expect(t)
	c.tweak = func(a *try) { a.skip = a.day/7 == 8 }
	c.expect(t, "kind=data |severity=high status=new students=1400 |7 days, from 2025-03-03 to 2025-03-09|about 3,780")
}

func TestARecentGapComesFirstAndAnOldOneLast(t *testing.T) {
	for week, want := range map[int][]string{8: {"kind=data ", "kind=misplaced "}, 2: {"kind=misplaced ", "kind=data |severity=low"}} {
		c := newCourse(true)
		c.difficulty[4] += 2
		c.tweak = func(a *try) { a.skip = a.day/7 == week }
		c.expect(t, want...)
	}
}

func TestAQuietWeek(t *testing.T) {
	c := newCourse(true)
	c.tweak = func(a *try) { a.skip = a.day >= days-7 && a.student%perDay > 1 }
	c.expect(t, "kind=data |status=new|378 attempts, against 3,780")
}

func TestRejectedRowsAreNewWhileTheyGrow(t *testing.T) {
	export := func(name string, week arrow.Date32, rejected int) history.File {
		return history.File{Name: name, Role: history.RoleAttempts, Rows: 3780, Rejected: rejected, Dated: true, LastDay: monday + 6 + 7*week}
	}
	c := newCourse(true)
	c.log.Files = []history.File{export("a.csv", 3, 5), export("b.csv", 9, 0)}
	c.expect(t, "kind=data |status=continuing|5 of the 3,780 rows in a.csv")
	c.log.Files[1].Rejected = 7
	c.expect(t, "kind=data |status=new|12 rows in 2 files could not be read, 7 of them in b.csv")
}

func TestAnEmptyLastExport(t *testing.T) {
	c := newCourse(true)
	c.log.Files = []history.File{{Name: "a.csv", Role: history.RoleAttempts, Rows: 9}, {Name: "b.csv", Role: history.RoleAttempts}}
	c.expect(t, "kind=data |status=new|b.csv, has no rows")
}

func TestACatalogueThatDoesNotFit(t *testing.T) {
	c := newCourse(true)
	for i := range c.log.Catalogue.Tasks {
		c.log.Catalogue.Tasks[i].Listed = true
	}
	c.log.Catalogue.Tasks[0].Formerly = "first-step"
	c.expect(t, "kind=data |to first-step with another solution")
	c.log.Catalogue.Tasks[0].Formerly, c.log.Catalogue.Tasks[1].Listed = "", false
	c.log.Catalogue.Tasks[1].Level, c.log.Catalogue.Tasks[1].Phase = history.None, history.None
	c.expect(t, "kind=data |The catalogue lacks 1 task")
}

func TestHeldBackRowsAreNamedAndAreNotCalledUnreadable(t *testing.T) {
	c := newCourse(true)
	c.log.Files = []history.File{{Name: "a.csv", Role: history.RoleAttempts, Rows: 3780, Rejected: 1, Dated: true, LastDay: monday + days - 1}}
	c.log.Rejected = []history.Rejection{{File: "a.csv", Line: 282, Reason: history.HeldBack}}
	c.expect(t, "kind=data |status=new|holds back 1 row|line 282 of a.csv")
}

func TestAFileThatMayBeCut(t *testing.T) {
	c := newCourse(true)
	c.log.Files = []history.File{{Name: "a.csv", Role: history.RoleAttempts, Rows: 9, MayBeCut: true, Dated: true, LastDay: monday + 6}}
	c.expect(t, "kind=data |status=continuing|last row of a.csv has no line end")
}

func TestWithdrawnRowsAreNewInTheWeekOfTheExportThatLacksThem(t *testing.T) {
	for weeksAgo, status := range map[arrow.Date32]string{1: "new", 2: "continuing"} {
		c := newCourse(true)
		c.log.Files = []history.File{{Name: "a.csv", Role: history.RoleAttempts, Rows: 280, Withdrawn: 14, Dated: true, LastDay: monday + days - 1 - 7*weeksAgo}}
		c.expect(t, "kind=data |status="+status+"|the rest of a.csv but lacks 14 rows")
	}
}
