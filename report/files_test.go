package report

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"

	"example.com/pipeline/table"
)

func csvOf(t *testing.T, columns ...table.Column) string {
	t.Helper()
	var out strings.Builder
	if err := NewCSV(&out).Write(table.New("t", "", "", columns...)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestCSVLeavesUndefinedValuesEmpty(t *testing.T) {
	got := csvOf(t,
		table.Integer("n", "", "", []int{-3, table.Missing}),
		table.Number("x", "", "", []float64{0.1, math.Inf(1)}),
		table.Date("day", "", "", []arrow.Date32{17599, table.Missing}),
	)
	if want := "n,x,day\n-3,0.1,2018-03-09\n,,\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCSVTextCannotBecomeAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+A1": "'+A1", "-2+3": "'-2+3", "@SUM(A1)": "'@SUM(A1)", " =1": "' =1", "\t=1": "\"'\t=1\"",
		"-12": "-12", "Řehoř 日本": "Řehoř 日本", `say "a", b`: `"say ""a"", b"`, "a;=1": `"a;=1"`, "": `""`,
	} {
		if got := csvOf(t, table.Text("name", "", "", []string{text})); got != "name\n"+want+"\n" {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestParquetKeepsTextAndMeaning(t *testing.T) {
	name := table.Text("name", "Name", "What it is called.", []string{"=1+1", "", "Řehoř 日本"})
	var file bytes.Buffer
	if err := WriteParquet(&file, table.New("t", "", "", name)); err != nil {
		t.Fatal(err)
	}
	read, err := pqarrow.ReadTable(t.Context(), bytes.NewReader(file.Bytes()), nil, pqarrow.ArrowReadProperties{}, memory.DefaultAllocator)
	if err != nil {
		t.Fatal(err)
	}
	if got := read.Column(0).Data().Chunk(0); !array.Equal(got, name.Values) {
		t.Errorf("got %v", got)
	}
	if meaning, _ := read.Schema().Field(0).Metadata.GetValue("meaning"); meaning != name.Meaning {
		t.Errorf("the meaning is %q", meaning)
	}
}

func TestAlignedTextCannotSteerATerminal(t *testing.T) {
	var out strings.Builder
	err := WriteAligned(&out, table.New("t", "", "",
		table.Text("name", "", "", []string{"a\x1b[2J\nb"}), table.Number("x", "", "", []float64{100.0 / 3})))
	if want := "name     x\na [2J b  33.3333\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestAlignedNumbersAreNotRoundedToZero(t *testing.T) {
	var out strings.Builder
	err := WriteAligned(&out, table.New("t", "", "", table.Number("p", "", "", []float64{0, -1.25e-9, 100, 1e300})))
	if want := "p\n0\n-1.25e-09\n100\n1e+300\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
