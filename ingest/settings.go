package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/source"
	"example.com/pipeline/table"
)

// Settings say how to read the exports, where the files leave it open.
type Settings struct {
	// TimeZone is the IANA zone of the report's days and hours.
	TimeZone string `toml:"time_zone"`
	Conventions
	// ExcludeStudents and ExcludeTasks list ids whose rows are skipped.
	ExcludeStudents []Text `toml:"exclude_students"`
	ExcludeTasks    []Text `toml:"exclude_tasks"`
	// IgnoreFiles lists patterns of files, folders and sheets that are not read.
	IgnoreFiles []string `toml:"ignore_files"`
	// Catalogue is a file, folder or zip that counts as the newest catalogue.
	Catalogue string `toml:"catalogue"`
	// ExportKind is "cumulative" or "separate", for exports whose rows cannot tell.
	ExportKind string `toml:"export_kind"`
	// A file is refused if its rejected rows are over both MaxRejectedShare and MaxRejectedRows.
	MaxRejectedShare float64 `toml:"max_rejected_share"`
	MaxRejectedRows  int     `toml:"max_rejected_rows"`
	// Files gives some files conventions of their own. Where several entries match, the later is the stronger.
	Files []FileEntry `toml:"files"`
}

// Text is an id or a word, which a settings file may give with or without quotes.
type Text string

// UnmarshalText takes the value as it is written.
func (t *Text) UnmarshalText(text []byte) error {
	*t = Text(text)
	return nil
}

func plain(texts []Text) []string {
	return table.Map(texts, func(text Text) string { return string(text) })
}

// The values of ExportKind.
const (
	cumulative = "cumulative"
	separate   = "separate"
)

// DefaultSettings read all that needs no telling.
func DefaultSettings() Settings {
	return Settings{TimeZone: "UTC", Encoding: "utf-8", MaxRejectedShare: 0.01, MaxRejectedRows: 10}
}

// SetColumn applies a flag of the form ROLE=NAME.
func (s *Settings) SetColumn(flag string) error {
	role, name, found := strings.Cut(flag, "=")
	if !found {
		return fmt.Errorf("--column %s: write it as ROLE=NAME, such as student=user_id", flag)
	}
	role = strings.ToLower(strings.TrimSpace(role))
	if err := checkColumn(role, name); err != nil {
		return fmt.Errorf("--column %w", err)
	}
	columns := map[string]string{}
	maps.Copy(columns, s.Columns)
	columns[role], s.Columns = strings.TrimSpace(name), columns
	return nil
}

// Roles lists the roles that a column can be given, with commas between them.
func Roles() string { return joinRoles(layout.Roles, ", ") }

func checkColumn(role, name string) error {
	if !slices.Contains(layout.Roles, layout.Role(role)) {
		return fmt.Errorf("%s: there is no such role, only %s", role, Roles())
	}
	if strings.TrimSpace(name) == "" && slices.Contains(layout.Required, layout.Role(role)) {
		return fmt.Errorf("%s must name a column", role)
	}
	return nil
}

func joinRoles(roles []layout.Role, separator string) string {
	return strings.Join(table.Map(roles, func(role layout.Role) string { return string(role) }), separator)
}

// Validate names the first setting that is out of range.
func (s Settings) Validate() error {
	switch {
	case !slices.Contains([]string{"", cumulative, separate}, s.ExportKind):
		return errors.New(`export_kind must be "cumulative" or "separate"`)
	case !(s.MaxRejectedShare >= 0 && s.MaxRejectedShare <= 1):
		return errors.New("max_rejected_share must be from 0 to 1")
	case s.MaxRejectedRows < 0:
		return errors.New("max_rejected_rows must be 0 or more")
	}
	_, err := s.instruct()
	for _, pattern := range s.IgnoreFiles {
		err = cmp.Or(err, checkPattern("ignore_files", pattern))
	}
	for i, entry := range s.Files {
		_, ofEntry := s.instruct(entry)
		if ofEntry = cmp.Or(checkPattern("match", entry.Match), ofEntry); ofEntry != nil {
			err = cmp.Or(err, fmt.Errorf("[[files]] entry %d: %w", i+1, ofEntry))
		}
	}
	return err
}

func checkPattern(key, pattern string) error {
	if _, err := path.Match(pattern, ""); err != nil || (pattern == "" && key == "match") {
		return fmt.Errorf(`%s takes patterns such as "old-*", which %q is not`, key, pattern)
	}
	return nil
}

// entriesFor lists the entries that match a file.
func (s Settings) entriesFor(name string) []FileEntry {
	return table.Filter(s.Files, func(entry FileEntry) bool { return source.Matches([]string{entry.Match}, name) })
}
