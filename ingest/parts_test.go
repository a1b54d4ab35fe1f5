package ingest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestALongFileIsReadTheSameInParts(t *testing.T) {
	const rows, unreadable = 280_000, 200_001
	text := func(lineEnd string, remark func(row int) string) string {
		lines := []string{"student,task,solved,remark"}
		for row := range rows {
			student := fmt.Sprint("s", row/7)
			if row == unreadable {
				student = ""
			}
			lines = append(lines, fmt.Sprintf("%s,t%d,%d,%s", student, row%101, row%3%2, remark(row)))
		}
		return strings.Join(lines, lineEnd)
	}
	short := func(int) string { return "x" }
	var want []string
	for row := range rows {
		if row != unreadable {
			want = append(want, fmt.Sprintf("s%d t%d %d", row/7, row%101, row%3%2))
		}
	}
	for name, c := range map[string]struct {
		content     string
		linesPerRow int
	}{
		"plain":              {text("\n", short) + "\n", 1},
		"CRLF, with no last": {text("\r\n", short), 1},
		"lines in quotes":    {text("\n", func(int) string { return "\"a\nb\"" }) + "\n", 2},
		"copied":             {"\ufeff" + text("\r\n", func(row int) string { return []string{"x", `5" disk`}[row%2] }) + "\r\n", 1},
	} {
		t.Run(name, func(t *testing.T) {
			r := request(t, "", files{"log.csv": c.content}.write(t.TempDir()))
			r.Cores = 3
			log := read(t, r)
			if !slices.Equal(attempts(log), want) {
				t.Error("the attempts are not those of the file, in its order")
			}
			wantSame(t, len(log.Rejected), 1)
			wantSame(t, log.Rejected[0].Line, 2+unreadable*c.linesPerRow)
		})
	}
}
