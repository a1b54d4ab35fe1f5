package ingest

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRefusals(t *testing.T) {
	good := header + goodRows(2000)
	half := func(content string) string { return content[:len(content)/2] }
	for name, c := range map[string]struct {
		files    files
		settings string
		want     []string
	}{
		"unclosed quote":     {files: files{"a.csv": header + goodRows(3) + `"` + goodRows(9000)}, want: []string{"a.csv, line 5", "quote"}},
		"closed by another":  {files: files{"a.csv": header + `"` + goodRows(50) + `a,"b",1,2018-01-01`}, want: []string{"line 2", "quote"}},
		"two stray quotes":   {files: files{"a.csv": good + "a,\"b,1,2018-01-01\n" + goodRows(5) + "a,b\",1,2018-01-01\n"}, want: []string{"line 2002", "quote"}},
		"cut .gz":            {files: files{"a.csv.gz": half(gzipped(good))}, want: []string{"a.csv.gz", "cut off"}},
		"cut .zip":           {files: files{"a.zip": half(zipped(files{"a.csv": good}))}, want: []string{"a.zip", "cut off"}},
		"cut Parquet":        {files: files{"a.parquet": half(parquet("SELECT 1 AS user, 1 item, 1 correct"))}, want: []string{"a.parquet", "cut off"}},
		"cut workbook":       {files: files{"a.xlsx": half(workbook(nil))}, want: []string{"a.xlsx", "cut off"}},
		"no bytes":           {files: files{"a.csv": good, "b.csv": ""}, want: []string{"b.csv", "empty"}},
		"no outcomes":        {files: files{"a.csv": good, "b.csv": header + "a,1,,2018-01-01\n"}, want: []string{"b.csv", "solved, is empty"}},
		"no outcome column":  {files: files{"a.csv": good, "b.csv": "student,task,points\n1,1,1"}, want: []string{"b.csv", `"points"`, "--column solved=NAME"}},
		"a week gone wrong":  {files: files{"week-1.csv": good, "week-2.csv": "<html>Log in</html>"}, want: []string{"week-2.csv", "ignore_files"}},
		"a week as .xls":     {files: files{"week-1.csv": good, "week-2.xls": "x"}, want: []string{"week-2.xls", "format is not read"}},
		"unknown columns":    {files: files{"a.csv": "Title\nwho;what;how\n1;2;3\n4;5;6"}, want: []string{"line 2", `"who", "what", "how"`}},
		"id numbers rows":    {files: files{"a.csv": "id,who,task,solved\n1,a,1,1\n2,a,2,1"}, want: []string{`"who"`, "--column student"}},
		"two students":       {files: files{"a.csv": "student,user_id,task,solved\n1,1,1,1"}, want: []string{`"student", "user_id"`}},
		"a column twice":     {files: files{"a.csv": "student,task,solved,time,time\n1,1,1,1,1"}, want: []string{`"time#1", "time#2"`}},
		"a mistyped column":  {files: files{"a.csv": good}, settings: `columns.student = "studnet"`, want: []string{`"studnet"`}},
		"not Unicode":        {files: files{"a.csv": good + "Z\xfcrich,1,1,2018-01-01\n"}, want: []string{"line 2002", "encoding"}},
		"UTF-16, unmarked":   {files: files{"a.csv": "s\x00t\x00u\x00"}, want: []string{"encoding"}},
		"day or month":       {files: files{"a.csv": header + "a,1,1,01/02/2018\n"}, want: []string{"01/02/2018", "date_format"}},
		"year first or last": {files: files{"a.csv": header + "a,1,1,18-02-01\n"}, want: []string{"18-02-01", "date_format"}},
		"Excel's days":       {files: files{"a.csv": header + "a,1,1,43101.5\n"}, want: []string{`"excel"`}},
		"decimal or not":     {files: files{"a.csv": "user\titem\tcorrect\ttime\na\t1\t1\t1,234"}, want: []string{"decimal_mark"}},
		"scores to 100":      {files: files{"a.csv": "user,item,score\na,1,35"}, want: []string{`"35"`, "pass_mark"}},
		"too many rejected": {
			files: files{"a.csv": good + strings.Repeat("a,1,1,soon\n", 21)},
			want:  []string{"line 2002", `"soon"`, "21 of 2021", "date_format", "max_rejected_share"},
		},
		"only headers":     {files: files{"a.csv": header}, want: []string{"no attempts"}},
		"nothing":          {files: files{"README.md": "x"}, want: []string{"no file of attempts"}},
		"dated and not":    {files: files{"a.csv": good, "b.csv": "user,item,correct\na,1,1"}, want: []string{"b.csv", "no dates"}},
		"a line too long":  {files: files{"a.csv": good + strings.Repeat("x", 17<<20)}, want: []string{"line 2002", "16 MiB"}},
		"too many columns": {files: files{"a.csv": "user,item,correct" + strings.Repeat(",x", 10_000)}, want: []string{"10000 columns"}},
		"too much inside":  {files: files{"a.zip": zipClaiming(1 << 40)}, want: []string{"a.zip", "unpacks to over"}},
		"no such catalogue": {
			files: files{"a.csv": good}, settings: `catalogue = "missing.csv"`, want: []string{"missing.csv", "no such file"},
		},
	} {
		t.Run(name, func(t *testing.T) { wantRefusal(t, request(t, c.settings, c.files.write(t.TempDir())), c.want...) })
	}
}

func zipClaiming(size uint64) string {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	must(archive.CreateRaw(&zip.FileHeader{Name: "a.csv", UncompressedSize64: size}))
	check(archive.Close())
	return buffer.String()
}

func TestRejectedRowsMustPassBothLimitsToRefuse(t *testing.T) {
	bad := "a,1,1,soon\n"
	wantSame(t, len(files{"a.csv": header + goodRows(5) + strings.Repeat(bad, 10)}.read(t, "").Rejected), 10)
	wantSame(t, len(files{"a.csv": header + goodRows(1980) + strings.Repeat(bad, 20)}.read(t, "").Rejected), 20)
	wantSame(t, len(files{"a.csv": header + goodRows(5) + strings.Repeat(bad, 50)}.read(t, "max_rejected_share = 1").Rejected), 50)
}

func TestCancellingIsNoRefusal(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r := request(t, "", files{"a.csv": header + goodRows(10), "b.csv": header + goodRows(10)}.write(t.TempDir()))
	r.Progress = func(int64, int64) { cancel() }
	if _, err := Read(ctx, r); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}

func TestWrongSettingsNameTheirKey(t *testing.T) {
	for _, setting := range []string{
		`time_zone = "Local"`, `source_time_zone = "Mars"`, `date_format = "DD.MM.YYYY"`,
		`latest_date = 1980-01-01`, `time_unit = "weeks"`, `decimal_mark = ";"`, `encoding = "klingon"`, `pass_mark = nan`,
		`export_kind = "weekly"`, `max_rejected_share = 2`, `max_rejected_rows = -1`, `ignore_files = ["["]`,
		`columns.pupil = "x"`, "[[files]] \nsql = 'FROM file'", "[[files]] \nmatch = '*'\ntime_unit = 'weeks'", `columns.task = ""`, "solved_words = ['a']\nunsolved_words = ['a']",
	} {
		key, _, _ := strings.Cut(setting, " ")
		if err := request(t, setting).Settings.Validate(); err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%s gives %v", setting, err)
		}
	}
	settings := DefaultSettings()
	if settings.SetColumn("student") == nil || settings.SetColumn("pupil=x") == nil {
		t.Error("a wrong --column is accepted")
	}
	check(settings.SetColumn("Student=a=b"))
	wantSame(t, settings.Columns, map[string]string{"student": "a=b"})
}

func TestCheckGoesOnPastARefusedFile(t *testing.T) {
	exports := files{"a.csv": "student,task,points\n1,1,1", "b.csv": header + goodRows(30) + "a,1,maybe,\n", "students.csv": "id,age\n1,9"}
	var out strings.Builder
	err := Check(t.Context(), request(t, "", exports.write(t.TempDir())), &out)
	if refused, ok := errors.AsType[*Refusal](err); !ok || refused.File != "a.csv" {
		t.Errorf("got %v, want the refusal of a.csv", err)
	}
	wantPhrases(t, out.String(), "a.csv: refused", "[columns]", `task = "task"`, `solved = ""  # one of "points"`,
		"b.csv: attempts", "student=student, task=task, solved=solved, start=start", "ISO 8601, 2018-01-01 to 2018-01-02",
		"31 = 30 kept + 0 superseded + 0 skipped + 1 rejected", "line 32: solved is not", "students.csv: unused")

	out.Reset()
	check(Check(t.Context(), request(t, `ignore_files = ["a.*"]`, exports.write(t.TempDir())), &out))
	wantPhrases(t, out.String(), "30 attempts (15 solved) by 7 students on 5 tasks")
}

func TestALinkToAFolderThatIsNotThereIsRefused(t *testing.T) {
	dir := files{"a.csv": header + goodRows(3), ".pipeline.lock": ""}.write(t.TempDir())
	for _, harmless := range []string{"notes.pdf", "latest"} {
		check(os.Symlink("nowhere", filepath.Join(dir, harmless)))
	}
	read(t, request(t, "", dir))
	check(os.Symlink("nowhere", filepath.Join(dir, "2018.02")))
	wantRefusal(t, request(t, "", dir), "2018.02", "link", "ignore_files")
}
