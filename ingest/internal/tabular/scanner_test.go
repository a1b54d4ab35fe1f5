package tabular

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
)

type scanned struct {
	Line   int
	Fields []string
}

func scanAll(text string, bufferSize int) (records []scanned, err error) {
	s := newScanner(iotest.HalfReader(strings.NewReader(text)), ',', bufferSize)
	for s.scan() {
		if len(s.text) > 0 {
			records = append(records, scanned{s.line, s.fields()})
		}
	}
	return records, s.err
}

// The scanner gives the same records wherever its buffer ends, and those of encoding/csv wherever that reads the text.
func FuzzScanner(f *testing.F) {
	for _, seed := range []string{"a,b\r\n\"1\n\"\"2\",3\n\n,\n", "0123456789abcde\r\nx\ry", "0123456789abc,\"\"\"\" ,x", ` "a" ,"b"c,"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := scanAll(text, len(text)+1)
		if inParts, partsErr := scanAll(text, 16); !cmp.Equal(got, inParts) || err != partsErr { //nolint:errorlint // the very same error
			t.Fatalf("at once: %v, %v; in parts: %v, %v", got, err, inParts, partsErr)
		}
		want, csvErr := csv.NewReader(strings.NewReader(text)).ReadAll()
		if csvErr != nil || strings.Contains(text, "\r") || len(text) > maxColumns {
			return
		}
		same := slices.EqualFunc(got, want, func(record scanned, fields []string) bool {
			return slices.EqualFunc(record.Fields, fields, func(a, b string) bool { return a == strings.TrimSpace(b) })
		})
		if !same || err != nil {
			t.Fatalf("got %v, %v; want %q", got, err, want)
		}
	})
}

func TestScannerCountsLinesOfEveryKind(t *testing.T) {
	got, err := scanAll("a\r\n\"b\rc\", \"d\"\r\r5\" disk,\"x\"y\n", 16)
	want := []scanned{{1, []string{"a"}}, {2, []string{"b\nc", "d"}}, {5, []string{`5" disk`, `"x"y`}}}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}
