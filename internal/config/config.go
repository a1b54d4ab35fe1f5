// Package config reads the settings file.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/pipeline/ingest"
	"example.com/pipeline/metrics"
)

// Reading and Analysis name the stages' own settings, so that both can be embedded.
type (
	Reading  = ingest.Settings
	Analysis = metrics.Settings
)

// Settings is the whole file.
type Settings struct {
	// Title heads the page, the workbook and the digest.
	Title string `toml:"title"`
	// MaxAgeDays fails a run whose last day with data is longer ago; 0 never does.
	MaxAgeDays int `toml:"max_age_days"`
	// OnSuccess and OnFailure are shell commands that get the digest or the error on standard input.
	OnSuccess string `toml:"on_success"`
	OnFailure string `toml:"on_failure"`
	// CommandTimeoutSeconds ends either of them.
	CommandTimeoutSeconds float64 `toml:"command_timeout_seconds"`
	// SectionTimeoutSeconds ends the SQL of one section.
	SectionTimeoutSeconds float64 `toml:"section_timeout_seconds"`
	// NotesWorkbook is a workbook whose fix list is read for notes, besides those in the output folder.
	NotesWorkbook string `toml:"notes"`
	// StudentIDs is false for a report that may hold none, not even in the students table or in users' sections.
	StudentIDs bool `toml:"student_ids"`
	Reading
	Analysis
}

// Default returns the settings of an empty file.
func Default() Settings {
	return Settings{
		Title: "Practice report", CommandTimeoutSeconds: 60, SectionTimeoutSeconds: 600, StudentIDs: true,
		Reading: ingest.DefaultSettings(), Analysis: metrics.DefaultSettings(),
	}
}

// Load reads a file, if path names one, and then applies --column flags. With an error it still returns what it could
// read, so that on_failure can report a mistake elsewhere in the file.
func Load(path string, columns []string) (Settings, error) {
	settings := Default()
	if path != "" {
		if err := settings.read(path); err != nil {
			return settings, err
		}
	}
	for _, column := range columns {
		if err := settings.SetColumn(column); err != nil {
			return settings, err
		}
	}
	if err := settings.Validate(); err != nil {
		return settings, fmt.Errorf("settings: %w", err)
	}
	return settings, nil
}

func (s *Settings) read(path string) error {
	text, err := os.ReadFile(path)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return fmt.Errorf("--config: %w", err)
	}
	if err := s.Decode(bytes.NewReader(text)); err != nil {
		// Decoding stops at the mistake, which may come before the command that is to report it.
		var rest struct {
			OnFailure string `toml:"on_failure"`
		}
		_ = toml.Unmarshal(text, &rest)
		s.OnFailure = rest.OnFailure
		return fmt.Errorf("%s %w", path, err)
	}
	// Cron starts anywhere, so a path in the file is taken from the file's folder.
	for _, named := range []*string{&s.Catalogue, &s.NotesWorkbook} {
		if *named != "" && !filepath.IsAbs(*named) {
			*named = filepath.Join(filepath.Dir(path), *named)
		}
	}
	return nil
}

// Decode lays TOML over the settings. An unknown key is an error.
func (s *Settings) Decode(text io.Reader) error {
	err := toml.NewDecoder(text).DisallowUnknownFields().Decode(s)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		key := strings.Join(first.Key(), ".")
		return fmt.Errorf("line %d: there is no setting %s; %s", line, key, suggest(key))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		return fmt.Errorf("line %d: %s", line, describe(malformed))
	}
	return err
}

// Validate names the first setting that is out of range.
func (s Settings) Validate() error {
	const day = 24 * 60 * 60
	switch {
	case s.MaxAgeDays < 0:
		return errors.New("max_age_days must be 0 (off) or more")
	case !(s.CommandTimeoutSeconds > 0 && s.CommandTimeoutSeconds <= day):
		return fmt.Errorf("command_timeout_seconds must be above 0 and at most %d", day)
	case !(s.SectionTimeoutSeconds > 0 && s.SectionTimeoutSeconds <= day):
		return fmt.Errorf("section_timeout_seconds must be above 0 and at most %d", day)
	}
	return cmp.Or(s.Reading.Validate(), s.Analysis.Validate())
}
