package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"example.com/pipeline/ingest/internal/decode"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/value"
)

// Settings say how to read the exports, where the files leave it open.
type Settings struct {
	// TimeZone is the IANA zone of the report's days and hours.
	TimeZone string `toml:"time_zone"`
	// SourceTimeZone is the zone of times that state none; "" is TimeZone.
	SourceTimeZone string `toml:"source_time_zone"`
	// DateFormat is "day-first", "month-first", "excel" or a strftime pattern; "" lets the dates decide.
	DateFormat string `toml:"date_format"`
	// EarliestDate and LatestDate each replace the rule for stray dates on their side.
	EarliestDate *toml.LocalDate `toml:"earliest_date"`
	LatestDate   *toml.LocalDate `toml:"latest_date"`
	// TimeUnit is that of the time column; "" goes by its name, and otherwise takes seconds.
	TimeUnit string `toml:"time_unit"`
	// DecimalMark is "." or ","; "" lets the numbers decide.
	DecimalMark string `toml:"decimal_mark"`
	// Encoding is that of text files without a byte-order mark.
	Encoding string `toml:"encoding"`
	// SolvedWords, UnsolvedWords and SkippedWords add to the usual outcomes, and overrule them.
	SolvedWords   []Text `toml:"solved_words"`
	UnsolvedWords []Text `toml:"unsolved_words"`
	SkippedWords  []Text `toml:"skipped_words"`
	// PassMark is the least score that counts as solved; 0 takes scores from 0 to 1, with a pass mark of 1.
	PassMark float64 `toml:"pass_mark"`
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
	// Columns names the column of a role, or several joined by "+"; "" leaves the role unfilled.
	Columns map[string]string `toml:"columns"`
}

// Text is an id or a word, which a settings file may give with or without quotes.
type Text string

// UnmarshalText takes the value as it is written.
func (t *Text) UnmarshalText(text []byte) error {
	*t = Text(text)
	return nil
}

func plain(texts []Text) []string {
	list := make([]string, len(texts))
	for i, text := range texts {
		list[i] = string(text)
	}
	return list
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
	names := make([]string, len(roles))
	for i, role := range roles {
		names[i] = string(role)
	}
	return strings.Join(names, separator)
}

// Validate names the first setting that is out of range.
func (s Settings) Validate() error {
	_, err := s.parse()
	return err
}

// parsedSettings are the settings in the form that reading uses.
type parsedSettings struct {
	Settings
	rules    decode.Rules
	given    layout.Given
	encoding encoding.Encoding // nil for UTF-8
	// Starts outside [from, to) are always stray.
	from, to int64
}

func (s Settings) parse() (*parsedSettings, error) {
	p := &parsedSettings{Settings: s, given: layout.Given{}}
	for _, step := range []func() error{p.checkRanges, p.parseColumns, p.parseValues, p.parseZones, p.parseDates} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *parsedSettings) checkRanges() error {
	switch {
	case !slices.Contains([]string{"", cumulative, separate}, p.ExportKind):
		return errors.New(`export_kind must be "cumulative" or "separate"`)
	case !slices.Contains([]string{"", ".", ","}, p.DecimalMark):
		return errors.New(`decimal_mark must be "." or ","`)
	case p.TimeUnit != "" && p.secondsInUnit() == 0:
		return errors.New(`time_unit must be "us", "ms", "s", "min", "h" or "days"`)
	case !(p.PassMark >= 0 && p.PassMark < math.Inf(1)):
		return errors.New("pass_mark must be a number above 0")
	case !(p.MaxRejectedShare >= 0 && p.MaxRejectedShare <= 1):
		return errors.New("max_rejected_share must be from 0 to 1")
	case p.MaxRejectedRows < 0:
		return errors.New("max_rejected_rows must be 0 or more")
	}
	for _, pattern := range p.IgnoreFiles {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf(`ignore_files must hold patterns such as "old-*", which %q is not`, pattern)
		}
	}
	return nil
}

func (p *parsedSettings) parseColumns() error {
	for _, role := range slices.Sorted(maps.Keys(p.Columns)) {
		if err := checkColumn(role, p.Columns[role]); err != nil {
			return fmt.Errorf("columns.%w", err)
		}
		p.given[layout.Role(role)] = p.Columns[role]
	}
	name, named := p.given[layout.Time]
	p.rules.DeriveTime = !named || name != ""
	return nil
}

func (p *parsedSettings) parseValues() (err error) {
	if p.encoding, err = htmlindex.Get(strings.Replace(cmp.Or(p.Encoding, "utf-8"), "latin-", "latin", 1)); err != nil {
		return fmt.Errorf(`encoding must be a name such as "utf-8", "windows-1252" or "iso-8859-2", which %q is not`, p.Encoding)
	}
	if p.encoding == unicode.UTF8 {
		p.encoding = nil
	}
	p.rules.PassMark, p.rules.TimeUnit = p.PassMark, p.secondsInUnit()
	p.rules.Words = map[value.Outcome][]string{
		value.Solved: plain(p.SolvedWords), value.Unsolved: plain(p.UnsolvedWords), value.NoAnswer: plain(p.SkippedWords),
	}
	seen := map[string]bool{}
	for _, word := range plain(slices.Concat(p.SolvedWords, p.UnsolvedWords, p.SkippedWords)) {
		if seen[word] {
			return fmt.Errorf("solved_words, unsolved_words and skipped_words must have a word once, but %q is there twice", word)
		}
		seen[word] = true
	}
	return nil
}

func (p *parsedSettings) parseZones() (err error) {
	const wanted = `%s must be a zone such as "UTC" or "Europe/Prague", which %q is not`
	if p.rules.Zone, err = value.LoadZone(p.TimeZone); err != nil {
		return fmt.Errorf(wanted, "time_zone", p.TimeZone)
	}
	if p.rules.Zoneless, err = value.LoadZone(cmp.Or(p.SourceTimeZone, p.TimeZone)); err != nil {
		return fmt.Errorf(wanted, "source_time_zone", p.SourceTimeZone)
	}
	return nil
}

func (p *parsedSettings) parseDates() (err error) {
	if p.rules.DateFormat, err = value.ParseDateFormat(p.DateFormat); err != nil {
		return fmt.Errorf(`date_format must be "day-first", "month-first", "excel" or a pattern such as "%%d.%%m.%%Y %%H:%%M": %w`, err)
	}
	earliest := cmp.Or(p.EarliestDate, &toml.LocalDate{Year: 1990, Month: 1, Day: 1}).AsTime(time.UTC)
	latest := cmp.Or(p.LatestDate, &toml.LocalDate{Year: 2199, Month: 12, Day: 31}).AsTime(time.UTC)
	if latest.Before(earliest) {
		return errors.New("latest_date must not be before earliest_date, which is 1990-01-01 unless set")
	}
	zone := value.NewZone(p.rules.Zone)
	p.from, p.to = zone.Midnight(dayNumber(earliest)), zone.Midnight(dayNumber(latest)+1)
	return nil
}

// dayNumber counts the days from 1970 to the date that a time shows.
func dayNumber(t time.Time) int32 {
	return int32(time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC).Unix() / 86400)
}

// secondsInUnit knows days beside the units of column names, as that is what Excel's durations count.
func (s Settings) secondsInUnit() float64 {
	if s.TimeUnit == "days" {
		return 24 * layout.Units["h"]
	}
	return layout.Units[s.TimeUnit]
}
