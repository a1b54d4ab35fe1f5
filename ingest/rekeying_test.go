package ingest

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// school is a random log, and the ways to write it.
type school struct {
	attempts []numberedAttempt
	// dates is the layout of the starts, or "" for none. Without times of day the rows have ids.
	dates string
}

type numberedAttempt struct {
	attempt
	id int
}

func randomSchool(random *rand.Rand, dates string, students, tasks int) school {
	s := school{dates: dates}
	start := time.Date(2025, 3, 17, 8, 0, 0, 0, time.UTC) // two weeks before the clocks change
	count := 100 + random.IntN(900)
	for id := range count {
		start = start.Add(time.Duration(60+random.IntN(pick(random, 2, 40)*86400/count)) * time.Second)
		student, task := fmt.Sprintf("%03d", random.IntN(students)), strconv.Itoa(random.IntN(tasks))
		s.attempts = append(s.attempts, numberedAttempt{attempt{student, task, random.IntN(10) < 7, start, float64(5 + random.IntN(90))}, id + 1})
	}
	return s
}

// write gives the rows in time's order, or in that of the students.
func (s school) write(random *rand.Rand, rows []numberedAttempt) string {
	if random.IntN(3) == 0 {
		rows = slices.Clone(rows)
		slices.SortStableFunc(rows, func(a, b numberedAttempt) int { return strings.Compare(a.student, b.student) })
	}
	table := [][]string{{"student", "task", "solved", "start", "id"}}
	for _, a := range rows {
		table = append(table, []string{a.student, a.task, strconv.FormatBool(a.solved), a.start.Format(s.dates), strconv.Itoa(a.id)})
	}
	for i := range table {
		if s.dates == "" {
			table[i] = slices.Delete(table[i], 3, 4)
		} else if s.dates != time.DateOnly {
			table[i] = table[i][:4]
		}
	}
	return writeText(table, ',')
}

// split cuts a log into cumulative, weekly or overlapping exports, as ranges of its attempts. Those that overlap do so by
// more than a few rows.
func (s school) split(random *rand.Rand) (ranges [][2]int) {
	const least = 30
	kind := random.IntN(3)
	for end := 0; end < len(s.attempts); {
		from := []int{0, end, random.IntN(max(1, end-least))}[kind]
		if end += least + random.IntN(len(s.attempts)/2-least); end+least > len(s.attempts) {
			end = len(s.attempts)
		}
		ranges = append(ranges, [2]int{from, end})
	}
	return ranges
}

var rekeyings = map[string]func(a *numberedAttempt, export int){
	"nothing": func(*numberedAttempt, int) {},
	"a zone is added": func(a *numberedAttempt, _ int) {
		_, offset := a.start.In(must(time.LoadLocation("Europe/Prague"))).Zone()
		a.start = a.start.Add(-time.Duration(offset) * time.Second)
	},
	"a far zone":          func(a *numberedAttempt, _ int) { a.start = a.start.Add(330 * time.Minute) },
	"another time column": func(a *numberedAttempt, _ int) { a.start = a.start.Add(time.Duration(60+a.seconds) * time.Second) },
	"a task is renamed":   func(a *numberedAttempt, _ int) { a.task = strings.Replace(a.task, "3", "three", 1) },
	"all tasks are":       func(a *numberedAttempt, _ int) { a.task = "task-" + a.task },
	"zeros are lost":      func(a *numberedAttempt, _ int) { a.student = strconv.Itoa(must(strconv.Atoi(a.student))) },
	"students are hashed": func(a *numberedAttempt, export int) { a.student = fmt.Sprintf("%x", fmt.Sprint(export, a.student)) },
	"ids are renumbered":  func(a *numberedAttempt, export int) { a.id += 1000 * export },
}

// However a log is split, and whichever key its later exports write anew, no attempt is lost or counted twice.
func TestARewrittenKeyGivesTheRightCountOrARefusal(t *testing.T) {
	names := slices.Sorted(maps.Keys(rekeyings))
	for seed := range 3 * *seeds {
		random := rand.New(rand.NewPCG(seed, 1))
		name := names[int(seed)%len(names)]
		dates := pick(random, time.DateTime, time.DateTime, "2006-01-02 15:04", time.DateOnly, "")
		if strings.Contains(name, "zone") || strings.Contains(name, "time") {
			dates = pick(random, time.DateTime, "2006-01-02 15:04")
		}
		s := randomSchool(random, dates, pick(random, 8, 30, 200), pick(random, 5, 12, 60))
		ranges, exports := s.split(random), files{}
		changesAt := 1 + random.IntN(len(ranges)-1)
		for i, span := range ranges {
			rows := slices.Clone(s.attempts[span[0]:span[1]])
			for row := range rows {
				if i >= changesAt {
					rekeyings[name](&rows[row], i)
				}
			}
			exports[fmt.Sprintf("week-%d.csv", i)] = s.write(random, rows)
		}
		if random.IntN(4) == 0 && dates != "" {
			exports["tasks.csv"] = "task,name\n1,one\n"
		}
		got, err := Read(t.Context(), request(t, "", exports.write(t.TempDir())))
		if _, refused := errors.AsType[*Refusal](err); refused && name != "nothing" {
			wantPhrases(t, err.Error(), "export_kind")
			continue
		}
		if err != nil {
			t.Fatalf("seed %d, %s: %v", seed, name, err)
		}
		check(got.Close())
		if got.Log.Attempts.Len() != len(s.attempts) {
			t.Errorf("seed %d, %s, dates %q, exports %v from %d: %d attempts, not %d",
				seed, name, dates, ranges, changesAt, got.Log.Attempts.Len(), len(s.attempts))
		}
	}
}

// Both schools number their students, tasks and attempts from the same start, and each has cumulative exports.
func TestTwoSchoolsInTheSameWeeksAddUp(t *testing.T) {
	for seed := range *seeds / 2 {
		random := rand.New(rand.NewPCG(seed, 2))
		dates, students, tasks := pick(random, time.DateTime, "2006-01-02 15:04", time.DateOnly), pick(random, 8, 30, 200), pick(random, 5, 12, 60)
		exports, want := files{}, 0
		for number, name := range []string{"north", "south"} {
			s := randomSchool(random, dates, students, tasks)
			for i := range s.attempts { // else one student could make two attempts at a task at once
				if a := &s.attempts[i]; dates == time.DateOnly {
					a.id = 2*a.id + number
				} else {
					a.start = a.start.Add(time.Duration(number-a.start.Minute()%2) * time.Minute).Add(time.Duration(i) * 2 * time.Minute)
				}
			}
			exports[name+"-1.csv"], exports[name+"-2.csv"] = s.write(random, s.attempts[:len(s.attempts)/2]), s.write(random, s.attempts)
			want += len(s.attempts)
		}
		if got := exports.read(t, "").Attempts.Len(); got != want {
			t.Errorf("seed %d: %d attempts, not %d", seed, got, want)
		}
	}
}

func TestARefusalSaysWhichKeyChangedAndItsSettingMendsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for name, phrase := range map[string]string{
		"a far zone": "5h30m", "another time column": "another column", "all tasks are": `such as "task-`,
		"students are hashed": "ids for the students", "ids are renumbered": "ids for the attempts",
	} {
		s := randomSchool(random, map[bool]string{true: time.DateOnly, false: time.DateTime}[name == "ids are renumbered"], 30, 12)
		rows := slices.Clone(s.attempts)
		for row := range rows {
			rekeyings[name](&rows[row], 1)
		}
		exports := files{"1.csv": s.write(random, s.attempts[:len(rows)/2]), "2.csv": s.write(random, rows)}
		wantRefusal(t, request(t, "", exports.write(t.TempDir())), "1.csv", "2.csv", phrase, `export_kind = "cumulative"`)
		log := exports.read(t, `export_kind = "cumulative"`)
		wantSame(t, []int{log.Attempts.Len(), log.Files[0].Kept, log.Files[0].Withdrawn}, []int{len(rows), 0, 0})
	}
}

func TestUndatedFilesWhoseIDsRestartLoseNothing(t *testing.T) {
	const head = "id,student,task,solved\n"
	for _, second := range []string{"1,a,t1,1\n2,b,t1,1\n3,c,t1,1\n", "1,a,t1,0\n2,c,t2,1\n3,b,t1,0\n"} {
		exports := files{"1.csv": head + "1,a,t1,0\n2,b,t1,0\n3,c,t1,1\n", "2.csv": head + second}
		wantRefusal(t, request(t, "", exports.write(t.TempDir())), "ids of 1.csv", "export_kind")
		wantSame(t, exports.read(t, `export_kind = "separate"`).Attempts.Len(), 6)
	}
	wantSame(t, brief(files{"1.csv": head + "1,a,t1,0\n", "2.csv": head + "1,b,t1,1\n"}.read(t, "")), "at10 bt11")
}
