package accuracy

import (
	"encoding/csv"
	"flag"
	"os"
	"slices"
	"strconv"
	"testing"

	"example.com/pipeline/estimate"
	"example.com/pipeline/history"
	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/simulate"
	"example.com/pipeline/internal/testutil"
)

var full = flag.Bool("full", false, "run every study on many seeds")

func seeds(usual, many uint64) uint64 {
	if *full {
		return many
	}
	return usual
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// read takes real exports through ingest, as a run does.
func read(t *testing.T, path string, settings ingest.Settings) *history.Log {
	t.Helper()
	request := ingest.Request{Paths: []string{testutil.Shared(t, "data/"+path)}, Settings: settings, Scratch: t.TempDir()}
	return must(ingest.Read(t.Context(), request))(t).Log
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("a study of many simulated logs")
	}
}

func generate(t *testing.T, options simulate.Options) (*history.Log, *simulate.Truth) {
	t.Helper()
	skipIfShort(t)
	log, truth, err := simulate.Generate(options)
	if err != nil {
		t.Fatal(err)
	}
	return log, truth
}

func responses(t *testing.T, log *history.Log) *estimate.Responses {
	t.Helper()
	return must(estimate.NewResponses(estimate.ColumnsOf(log)))(t)
}

func calibrate(t *testing.T, log *estimate.Responses) *estimate.Calibration {
	t.Helper()
	c := must(estimate.Calibrate(t.Context(), log, estimate.DefaultSettings()))(t)
	if !c.Converged {
		t.Errorf("the calibration was not at rest after %d passes", c.Passes)
	}
	return c
}

// oracle is a table of reference results.
type oracle [][]string

func readOracle(t *testing.T, name string) oracle {
	t.Helper()
	file := must(os.Open(testutil.Shared(t, "data/oracle/"+name)))(t)
	defer file.Close()
	return must(csv.NewReader(file).ReadAll())(t)
}

func (o oracle) texts(column string) (values []string) {
	for _, row := range o[1:] {
		values = append(values, row[slices.Index(o[0], column)])
	}
	return values
}

func (o oracle) numbers(t *testing.T, column string) (values []float64) {
	t.Helper()
	for _, text := range o.texts(column) {
		values = append(values, must(strconv.ParseFloat(text, 64))(t))
	}
	return values
}
