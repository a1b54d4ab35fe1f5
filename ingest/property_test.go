package ingest

import (
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/duck"
)

var seeds = flag.Uint64("seeds", 100, "how many random logs the property test writes")

type attempt struct {
	student, task string
	solved        bool
	start         time.Time
	seconds       float64
}

// One log, written in random ordinary forms and split into random overlapping exports, always gives the same history.
func TestAnyFormAndSplitGivesTheSameLog(t *testing.T) {
	for seed := range *seeds {
		random := rand.New(rand.NewPCG(seed, 0))
		truth := randomLog(random)
		want := files{"log.csv": writeText(plainForm.rows(truth), ',')}.read(t, "")
		if want.Attempts.Len() != len(truth) {
			t.Fatalf("seed %d: %d of %d attempts were read from the plain file", seed, want.Attempts.Len(), len(truth))
		}
		r := request(t, "", splitAtRandom(random, truth).write(t.TempDir()))
		r.Memory = random.Int64N(2) // 1 sends all rows through the scratch folder
		if diff := cmp.Diff(contents(want), contents(read(t, r))); diff != "" {
			t.Fatalf("seed %d:\n%s", seed, diff)
		}
	}
}

// contents is all that the later stages see, but for the account of the files.
func contents(log *history.Log) []any {
	return []any{attempts(log), log.Attempts.Values(), log.Students.String(), log.Catalogue, log.HasClock, log.Rejected}
}

func pick[Choice any](random *rand.Rand, choices ...Choice) Choice {
	return choices[random.IntN(len(choices))]
}

// randomLog has each attempt in a minute of its own, but for some immediate retries.
func randomLog(random *rand.Rand) []attempt {
	var log []attempt
	start := time.Date(2018, 12, 13, 9, 1, 0, 0, time.UTC)
	for range 20 + random.IntN(150) {
		start = start.Add(time.Duration(1+random.IntN(900)) * time.Minute)
		student := pick(random, "7", "007", "12", "Řehoř", "a, b", `o"neil`, "x;y", "1.10")
		next := attempt{student, strconv.Itoa(1 + random.IntN(9)), random.IntN(3) > 0, start, float64(1+random.IntN(8000)) / 4}
		log = append(log, next)
		if random.IntN(10) == 0 {
			next.solved = true
			log = append(log, next)
		}
	}
	return log
}

// splitAtRandom makes exports that each end later than the last. An attempt that a later one repeats may be out of date.
func splitAtRandom(random *rand.Rand, log []attempt) files {
	boundary := func(at int) int { // retries stay together
		for at > 0 && at < len(log) && log[at].start.Equal(log[at-1].start) {
			at++
		}
		return at
	}
	localDates := pick(random, "02.01.2006 15:04", "2/1/2006 15:04:05", "1/2/06 15:04", "01/02/2006 3:04:05 PM")
	exports := files{}
	for from, end := 0, 0; end < len(log); {
		end = boundary(min(len(log), end+1+random.IntN(len(log))))
		next := boundary(pick(random, 0, end, random.IntN(end+1)))
		rows := slices.Clone(log[from:end])
		for i := max(next, from); i < end && end < len(log); i++ {
			rows[i-from].solved, rows[i-from].seconds = false, 1
		}
		name, content := randomForm(random, localDates, from == 0).write(random, rows)
		exports[fmt.Sprintf("%s/%d%s", pick(random, "a", "z [1]", "x=1"), random.Uint32(), name)] = content
		from = next
	}
	return exports
}

type form struct {
	header     []string
	outcomes   [2]string
	date       func(time.Time) string
	perSecond  float64
	taskSuffix string
}

var plainForm = form{
	header: []string{"student", "task", "solved", "start", "time"}, outcomes: [2]string{"0", "1"}, perSecond: 1,
	date: func(t time.Time) string { return t.Format(time.RFC3339) },
}

// randomForm writes local dates only in files that begin with the log, whose first day tells the day from the month.
func randomForm(random *rand.Rand, localDates string, beginsLog bool) form {
	f := form{
		header: []string{
			pick(random, "student", "User ID"), pick(random, "task", "item_id"), pick(random, "solved", "Correct"),
			pick(random, "start", "timestamp"), pick(random, "time_spent", "duration (ms)"),
		},
		outcomes:  pick(random, [2]string{"0", "1"}, [2]string{"FALSE", "TRUE"}, [2]string{"no", "yes"}, [2]string{"0.0", "1.0"}, [2]string{"wrong", "correct"}),
		perSecond: 1, taskSuffix: pick(random, "", ".0"),
	}
	if strings.Contains(f.header[4], "ms") {
		f.perSecond = 1000
	}
	if !beginsLog {
		localDates = time.DateTime
	}
	zone := time.FixedZone("", (random.IntN(48)-24)*1800)
	f.date = pick(random,
		plainForm.date,
		func(t time.Time) string { return t.In(zone).Format("2006-01-02 15:04-07:00") },
		func(t time.Time) string { return strconv.FormatInt(t.Unix(), 10) },
		func(t time.Time) string { return strconv.FormatInt(t.UnixMilli(), 10) },
		func(t time.Time) string { return t.Format(localDates) })
	return f
}

func (f form) rows(log []attempt) [][]string {
	rows := [][]string{slices.Clone(f.header)}
	for _, a := range log {
		outcome := f.outcomes[0]
		if a.solved {
			outcome = f.outcomes[1]
		}
		rows = append(rows, []string{a.student, a.task + f.taskSuffix, outcome, f.date(a.start), strconv.FormatFloat(a.seconds*f.perSecond, 'f', -1, 64)})
	}
	return rows
}

func (f form) write(random *rand.Rand, log []attempt) (extension, content string) {
	if random.IntN(3) == 0 { // any order of rows that keeps retries in theirs
		salt := random.Int64()
		slices.SortStableFunc(log, func(a, b attempt) int { return int((a.start.Unix()^salt)%97 - (b.start.Unix()^salt)%97) })
	}
	rows, delimiter := f.rows(log), pick(random, ',', ';', '\t')
	order := random.Perm(len(f.header))
	for i, row := range rows {
		if delimiter == ';' {
			row[4] = strings.Replace(row[4], ".", ",", 1)
		}
		rows[i] = nil
		for _, column := range order {
			rows[i] = append(rows[i], row[column])
		}
	}
	switch random.IntN(8) {
	case 0:
		return ".parquet", writeParquet(rows)
	case 1:
		return ".xlsx", writeWorkbook(rows)
	}
	rows = slices.Insert(rows, 1+random.IntN(len(rows)), pick(random, nil, [][]string{{""}}, [][]string{make([]string, 5)})...)
	rows = slices.Insert(rows, 0, pick(random, nil, nil, [][]string{{"Export", "", "", "", ""}, {""}})...)
	content = strings.ReplaceAll(writeText(rows, delimiter), "\n", pick(random, "\n", "\r\n", "\r"))
	content = pick(random, content, content, "\uFEFF"+content, must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(content)))
	switch random.IntN(5) {
	case 0:
		return ".csv.gz", gzipped(content)
	case 1:
		return ".zip", zipped(files{"bundle/log.csv": content})
	}
	return pick(random, ".csv", ".TXT"), content
}

func writeText(rows [][]string, delimiter rune) string {
	var buffer bytes.Buffer
	writer := csv.NewWriter(&buffer)
	writer.Comma = delimiter
	check(writer.WriteAll(rows))
	return buffer.String()
}

// writeParquet lets DuckDB type all columns but the students'.
func writeParquet(rows [][]string) string {
	file := must(os.CreateTemp("", "rows"))
	defer os.Remove(file.Name())
	must(file.WriteString(writeText(rows, ',')))
	check(file.Close())
	student := rows[0][slices.IndexFunc(rows[0], func(name string) bool { return name == "student" || name == "User ID" })]
	return parquet(fmt.Sprintf(`FROM read_csv(%s, header = true, delim = ',', quote = '"', escape = '"', types = {%s: 'VARCHAR'},
		timestampformat = '%%Y-%%m-%%d %%H:%%M:%%S', auto_type_candidates = ['BOOLEAN', 'BIGINT', 'DOUBLE', 'TIMESTAMP'])`,
		duck.Literal(file.Name()), duck.Literal(student)))
}

func writeWorkbook(rows [][]string) string {
	cells := make([][]any, len(rows))
	for i, row := range rows {
		for _, text := range row {
			var cell any = text
			if start, err := time.Parse(time.RFC3339, text); err == nil {
				cell = start
			} else if number, err := strconv.ParseFloat(text, 64); err == nil && strconv.FormatFloat(number, 'f', -1, 64) == text {
				cell = number
			}
			cells[i] = append(cells[i], cell)
		}
	}
	return workbook(map[string][][]any{"Sheet1": cells})
}
