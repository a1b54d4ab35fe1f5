package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func load(t *testing.T, text string, columns ...string) (Settings, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Load(path, columns)
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"timezone = 'UTC'":                    "line 1: there is no setting timezone; did you mean time_zone?",
		"[findings]\nmax_age_days = 3":        "line 2: there is no setting findings.max_age_days; did you mean max_age_days, above the first [heading]?",
		"batch = 'week'":                      "did you mean models.batch?",
		"zebra = 1":                           "docs/settings.md",
		"exclude_tasks = 3":                   "exclude_tasks must be a list",
		"title = Robots":                      "line 1",
		"command_timeout_seconds = nan":       "command_timeout_seconds must be above 0",
		"[requirements.targets]\nspeed = 0.5": "speed",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestOnFailureSurvivesAMistakeElsewhere(t *testing.T) {
	if settings, err := load(t, "zebra = 1\non_failure = 'mail'"); err == nil || settings.OnFailure != "mail" {
		t.Errorf("got %q, %v", settings.OnFailure, err)
	}
}

func TestTheTableShowsWhatDecidesTheFiguresAndNoSecret(t *testing.T) {
	settings, err := load(t, "\ufeffon_success = 'secret'\r\nexclude_students = ['secret', 7]\r\ncatalogue = 'secret/tasks.csv'\r\n"+
		"latest_date = 2025-01-31\r\n[columns]\r\ntask = 'a'\r\n[requirements.targets]\r\nsolved-in-15-minutes = 0.5", "task=b")
	if err != nil {
		t.Fatal(err)
	}
	if !filepath.IsAbs(settings.Catalogue) {
		t.Errorf("the catalogue %s is not taken from the file's folder", settings.Catalogue)
	}
	shown, values := settings.Table(), map[string]string{}
	for row := range shown.Rows() {
		key, value := shown.Col("setting").Text(row), shown.Col("value").Text(row)
		if values[key] = value; strings.Contains(value, "secret") {
			t.Errorf("%s shows %s", key, value)
		}
	}
	for key, want := range map[string]string{
		"exclude_students": "2 listed", "catalogue": "tasks.csv", "latest_date": "2025-01-31", "earliest_date": "", "columns.task": "b",
		"requirements.targets.solved-in-15-minutes": "0.5", "requirements.min_cases": "30",
	} {
		if got, listed := values[key]; got != want || !listed {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
}
