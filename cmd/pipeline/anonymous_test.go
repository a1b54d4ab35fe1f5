package main

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestASettingPublishesNoStudentIDAtAll(t *testing.T) {
	w := newWorkplace(t)
	w.write("1.csv", firstWeek)
	w.write("sections/busiest.sql", "SELECT student AS who, count(*) AS attempts FROM attempts GROUP BY ALL ORDER BY 2")
	w.write("sections/ids.sql", "SELECT student FROM students")
	w.write("sections/late.sql", "SELECT i, CASE WHEN i = 2500 THEN (SELECT min(student) FROM attempts) END AS who, "+
		"CASE WHEN i = 2501 THEN 'ask pupil-b' ELSE 'fine' END AS remark FROM range(3000) AS r(i)")
	w.write("sections/broken.sql", "SELECT student::INTEGER AS n FROM attempts")
	for _, published := range []bool{true, false} {
		w.write("settings.toml", fmt.Sprint("student_ids = ", published))
		w.run(0, "run", "1.csv", "--sections", "sections", "--config", "settings.toml")
		files := w.snapshot("reports")
		workbook := w.read(latestWorkbook)
		for _, part := range must(zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))).File {
			files[part.Name] = string(must(io.ReadAll(must(part.Open()))))
		}
		var withIDs []string
		for name, content := range files {
			if strings.Contains(content, "pupil-") {
				withIDs = append(withIDs, name)
			}
		}
		if (withIDs != nil) != published {
			t.Errorf("with student_ids = %v, ids are in %q", published, withIDs)
		}
	}
	w.equal(fmt.Sprint(w.rows("busiest"), len(w.rows("students"))), "[[attempts] [1] [2]] 1")
	w.equal(fmt.Sprint(w.rows("late")[3000]), "[2999 fine]")
	w.contains(w.read("reports/latest/report.html"), "it holds only student ids")
}
