package query

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/pipeline/estimate"
	"example.com/pipeline/ingest"
	"example.com/pipeline/internal/duck"
	"example.com/pipeline/table"
)

func TestOnlySQLThatReadsTheForecastsPaysForThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "attempts.csv")
	if err := os.WriteFile(path, []byte("student,task,solved\na,t,1\nb,t,0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	exports, err := ingest.Read(t.Context(), ingest.Request{Paths: []string{path}, Settings: ingest.DefaultSettings()})
	if err != nil {
		t.Fatal(err)
	}
	defer exports.Close()
	for sql, want := range map[string]bool{
		"SELECT count(*) FROM attempts":                                       false,
		"SELECT task AS forecast, median(time) FROM attempts GROUP BY 1":      false,
		"SELECT student, start FROM (FROM attempts) ORDER BY position;":       false,
		"SELECT * EXCLUDE (forecast) FROM attempts":                           false,
		"SELECT count(*) FROM attempts JOIN student_concepts USING (student)": false,
		"SHOW TABLES": false,
		"SELECT task FROM attempts ORDER BY forecast LIMIT 1":                                 true,
		"SELECT count(*) FROM attempts a JOIN attempts b USING (forecast)":                    true,
		"SELECT rank() OVER (ORDER BY forecast) FROM attempts":                                true,
		"WITH a AS MATERIALIZED (FROM attempts) SELECT forecast FROM a":                       true,
		"SELECT (SELECT max(forecast) FROM attempts b WHERE b.task = a.task) FROM attempts a": true,
		"FROM attempts": true,
		"SELECT task FROM attempts WHERE Forecast > 0.5":     true,
		"SELECT max(COLUMNS('cast')) FROM attempts":          true,
		"WITH a AS (FROM attempts) SELECT a::VARCHAR FROM a": true,
		"SUMMARIZE attempts":                                 true,
	} {
		d, err := Open(t.Context(), duck.Options{}, exports, estimate.DefaultSettings(), func() (table.Set, error) { return nil, nil })
		if err != nil {
			t.Fatal(err)
		}
		if _, err := d.Query(t.Context(), sql, 10); err != nil || d.hasForecasts != want {
			t.Errorf("%s: forecasts loaded: %v; error: %v", sql, d.hasForecasts, err)
		}
		d.Close()
	}
}
