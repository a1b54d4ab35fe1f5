package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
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

// Conventions are the settings that say how a file writes things. They hold for all files, or for those of a FileEntry.
type Conventions struct {
	// SourceTimeZone is the zone of times that state none; "" is the report's.
	SourceTimeZone string `toml:"source_time_zone"`
	// DateFormat is "day-first", "month-first", "excel" or a strftime pattern; "" lets the dates decide.
	DateFormat string `toml:"date_format"`
	// EarliestDate and LatestDate each replace the rules for stray dates on their side.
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
	// PassMark is the least score that counts as solved or, under 1, the least share of full marks; 0 takes full marks.
	PassMark float64 `toml:"pass_mark"`

	// Columns names the column of a role, or several joined by "+"; "" leaves the role unfilled.
	Columns map[string]string `toml:"columns"`
}

// FileEntry gives some files conventions of their own, and may reshape them.
type FileEntry struct {
	// Match is a pattern of files, folders or sheets, as in Settings.IgnoreFiles.
	Match string `toml:"match"`
	// SQL is a query on the view `file`, whose result is read in the file's place.
	SQL string `toml:"sql"`
	// TimeZone stands in for SourceTimeZone, as it does for all files.
	TimeZone string `toml:"time_zone"`
	Conventions
}

// over lays the conventions that are set over more general ones.
func (c Conventions) over(general Conventions) Conventions {
	columns := map[string]string{}
	maps.Copy(columns, general.Columns)
	maps.Copy(columns, c.Columns)
	own := slices.Concat(c.SolvedWords, c.UnsolvedWords, c.SkippedWords)
	words := func(special, general []Text) []Text {
		return append(slices.DeleteFunc(slices.Clone(general), func(word Text) bool { return slices.Contains(own, word) }), special...)
	}
	return Conventions{
		SourceTimeZone: cmp.Or(c.SourceTimeZone, general.SourceTimeZone), DateFormat: cmp.Or(c.DateFormat, general.DateFormat),
		EarliestDate: cmp.Or(c.EarliestDate, general.EarliestDate), LatestDate: cmp.Or(c.LatestDate, general.LatestDate),
		TimeUnit: cmp.Or(c.TimeUnit, general.TimeUnit), DecimalMark: cmp.Or(c.DecimalMark, general.DecimalMark),
		Encoding: cmp.Or(c.Encoding, general.Encoding), PassMark: cmp.Or(c.PassMark, general.PassMark), Columns: columns,
		SolvedWords: words(c.SolvedWords, general.SolvedWords), UnsolvedWords: words(c.UnsolvedWords, general.UnsolvedWords),
		SkippedWords: words(c.SkippedWords, general.SkippedWords),
	}
}

// instructions are all that the settings say of one file, in the form that reading uses.
type instructions struct {
	Conventions
	sql string
	// isDescribed is whether an entry gives the file its own SQL or columns, and so says that it is to be read.
	isDescribed bool
	rules       decode.Rules
	given       layout.Given
	encoding    encoding.Encoding // nil for UTF-8
	// Starts outside [from, to) are always stray.
	from, to int64
}

// instruct lays entries over the general conventions, each over those before it.
func (s Settings) instruct(entries ...FileEntry) (*instructions, error) {
	p := &instructions{Conventions: s.Conventions, given: layout.Given{}}
	for _, entry := range entries {
		entry.SourceTimeZone = cmp.Or(entry.SourceTimeZone, entry.TimeZone)
		p.Conventions, p.sql = entry.over(p.Conventions), cmp.Or(entry.SQL, p.sql)
		p.isDescribed = p.isDescribed || entry.SQL != "" || len(entry.Columns) > 0
	}
	if err := cmp.Or(p.checkRanges(), p.parseColumns(), p.parseValues(), p.parseZones(s.TimeZone)); err != nil {
		return nil, err
	}
	return p, p.parseDates()
}

func (c Conventions) checkRanges() error {
	switch {
	case !slices.Contains([]string{"", ".", ","}, c.DecimalMark):
		return errors.New(`decimal_mark must be "." or ","`)
	case c.TimeUnit != "" && c.secondsInUnit() == 0:
		return errors.New(`time_unit must be "us", "ms", "s", "min", "h" or "days"`)
	case !(c.PassMark >= 0 && c.PassMark < math.Inf(1)):
		return errors.New("pass_mark must be a number above 0")
	}
	return nil
}

func (p *instructions) parseColumns() error {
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

func (p *instructions) parseValues() (err error) {
	if p.encoding, err = htmlindex.Get(strings.Replace(cmp.Or(p.Encoding, "utf-8"), "latin-", "latin", 1)); err != nil {
		return fmt.Errorf(`encoding must be a name such as "utf-8", "windows-1252" or "iso-8859-2", which %q is not`, p.Encoding)
	}
	if p.encoding == unicode.UTF8 {
		p.encoding = nil
	}
	p.rules.PassMark, p.rules.TimeUnit = p.PassMark, p.secondsInUnit()
	p.rules.Words = value.Words{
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

func (p *instructions) parseZones(reportZone string) (err error) {
	const wanted = `%s must be a zone such as "UTC" or "Europe/Prague", which %q is not`
	if p.rules.Zone, err = value.LoadZone(reportZone); err != nil {
		return fmt.Errorf(wanted, "time_zone", reportZone)
	}
	if p.rules.Zoneless, err = value.LoadZone(cmp.Or(p.SourceTimeZone, reportZone)); err != nil {
		return fmt.Errorf(wanted, "source_time_zone", p.SourceTimeZone)
	}
	p.rules.ZoneIsGiven = p.SourceTimeZone != ""
	return nil
}

func (p *instructions) parseDates() (err error) {
	if p.rules.DateFormat, err = value.ParseDateFormat(p.DateFormat); err != nil {
		return fmt.Errorf(`date_format must be "day-first", "month-first", "excel" or a pattern such as "%%d.%%m.%%Y %%H:%%M": %w`, err)
	}
	earliest := cmp.Or(p.EarliestDate, &toml.LocalDate{Year: 1990, Month: 1, Day: 1}).AsTime(time.UTC)
	latest := cmp.Or(p.LatestDate, &toml.LocalDate{Year: 2199, Month: 12, Day: 31}).AsTime(time.UTC)
	if latest.Before(earliest) {
		return errors.New("latest_date must not be before earliest_date, which is 1990-01-01 unless set")
	}
	zone := value.NewZone(p.rules.Zone)
	p.rules.HasEarliestDate = p.EarliestDate != nil
	p.from, p.to = zone.Midnight(dayNumber(earliest)), zone.Midnight(dayNumber(latest)+1)
	return nil
}

// dayNumber counts the days from 1970 to the date that a time shows.
func dayNumber(t time.Time) int32 {
	return int32(time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC).Unix() / 86400)
}

// secondsInUnit knows days beside the units of column names, as that is what Excel's durations count.
func (c Conventions) secondsInUnit() float64 {
	if c.TimeUnit == "days" {
		return 24 * layout.Units["h"]
	}
	return layout.Units[c.TimeUnit]
}
