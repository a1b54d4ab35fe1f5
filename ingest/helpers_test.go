package ingest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"
	"github.com/xuri/excelize/v2"

	"example.com/pipeline/history"
	"example.com/pipeline/internal/duck"
)

// files maps paths to their content.
type files map[string]string

var database = sync.OnceValue(func() *duck.DB { return must(duck.Open(duck.Options{})) })

func must[Value any](value Value, err error) Value {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func (f files) write(dir string) string {
	for name, content := range f {
		path := filepath.Join(dir, name)
		check(os.MkdirAll(filepath.Dir(path), 0o700))
		check(os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

func request(t testing.TB, settings string, paths ...string) Request {
	r := Request{Paths: paths, Settings: DefaultSettings(), Scratch: t.TempDir()}
	check(toml.NewDecoder(strings.NewReader(settings)).DisallowUnknownFields().Decode(&r.Settings))
	return r
}

// read also holds the log to what is true of every log.
func read(t testing.TB, r Request) *history.Log {
	t.Helper()
	exports, err := Read(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	defer exports.Close()
	kept := 0
	for _, file := range exports.Log.Files {
		if file.Rows != file.Kept+file.Superseded+file.Skipped+file.Rejected {
			t.Errorf("the rows do not add up: %+v", file)
		}
		if file.Role == history.RoleAttempts {
			kept += file.Kept
		}
	}
	if kept != exports.Log.Attempts.Len() {
		t.Errorf("the files kept %d rows, but there are %d attempts", kept, exports.Log.Attempts.Len())
	}
	return exports.Log
}

func (f files) read(t *testing.T, settings string) *history.Log {
	t.Helper()
	return read(t, request(t, settings, f.write(t.TempDir())))
}

func wantRefusal(t *testing.T, r Request, phrases ...string) {
	t.Helper()
	_, err := Read(t.Context(), r)
	refused, isRefused := errors.AsType[*Refusal](err)
	if !isRefused {
		t.Fatalf("got %v, want a refusal", err)
	}
	wantPhrases(t, err.Error(), phrases...)
	if refused.Cause == "" || refused.Remedy == "" || strings.Contains(refused.Cause+refused.Remedy, "\n") {
		t.Errorf("the refusal is not a cause and a remedy: %s", err)
	}
	if left := must(os.ReadDir(r.Scratch)); len(left) > 0 {
		t.Errorf("%s is left in the scratch folder", left[0].Name())
	}
}

func wantPhrases(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is not in:\n%s", phrase, text)
		}
	}
}

func wantSame[Value any](t *testing.T, got, want Value) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// attempts shows each as "student task solved [start] [time]".
func attempts(log *history.Log) []string {
	v := log.Attempts.Values()
	lines := make([]string, len(v.Student))
	for i := range lines {
		lines[i] = fmt.Sprintf("%s %s %d", log.Students.Value(int(v.Student[i])), log.Catalogue.Tasks[v.Task[i]].ID, v.Solved[i])
		if v.Start != nil {
			lines[i] += time.UnixMicro(int64(v.Start[i])).UTC().Format(" 2006-01-02T15:04:05.999999")
		}
		if v.Time != nil {
			lines[i] += fmt.Sprint(" ", v.Time[i])
		}
	}
	return lines
}

func zipped(members files) string {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		must(must(archive.Create(name)).Write([]byte(members[name])))
	}
	check(archive.Close())
	return buffer.String()
}

func gzipped(content string) string {
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	must(writer.Write([]byte(content)))
	check(writer.Close())
	return buffer.String()
}

func workbook(sheets map[string][][]any) string {
	book := excelize.NewFile()
	for name, rows := range sheets {
		must(book.NewSheet(name))
		for i, row := range rows {
			check(book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
	}
	return must(book.WriteToBuffer()).String()
}

func parquet(query string) string { return parquetWith(query, "note", "") }

// parquetWith also writes a key and its value in the footer.
func parquetWith(query, key, value string) string {
	dir := must(os.MkdirTemp("", "parquet"))
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "rows.parquet")
	check(database().Exec(context.Background(), fmt.Sprintf("COPY (%s) TO %s (KV_METADATA {%q: %s})", query, duck.Literal(path), key, duck.Literal(value))))
	return string(must(os.ReadFile(path)))
}

// goodRows are hourly attempts under the header student,task,solved,start.
func goodRows(count int) string {
	var rows strings.Builder
	for i := range count {
		fmt.Fprintf(&rows, "s%d,t%d,%d,%s\n", i%7, i%5, i%2, time.Date(2018, 1, 1, i, 30, 0, 0, time.UTC).Format(time.DateTime))
	}
	return rows.String()
}

const header = "student,task,solved,start\n"
