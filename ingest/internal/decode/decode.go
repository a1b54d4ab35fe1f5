// Package decode types the rows of a file of attempts, and accounts for each of them.
package decode

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/answers"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/ingest/internal/tabular"
	"example.com/pipeline/ingest/internal/value"
)

// Rules are what the settings say of the values.
type Rules struct {
	Words    value.Words
	PassMark float64
	// TimeUnit is in seconds; 0 goes by the column's name.
	TimeUnit float64
	// DeriveTime is whether a file with no time column takes the time from start to end.
	DeriveTime bool
	DateFormat value.DateFormat
	// Zoneless is the zone of times that state none, and Zone that of the report's days.
	Zoneless, Zone *time.Location
	// ZoneIsGiven and HasEarliestDate are whether the settings state the zoneless zone, and the first real day.
	ZoneIsGiven, HasEarliestDate bool
}

// Assumptions are what cannot be known of a file until all files are read. A file is read again if they prove wrong.
type Assumptions struct {
	DayFirst, DecimalComma bool
	// Counter is whether the start column holds no dates, and only orders the rows.
	Counter bool
	// OutOfMax is whether the outcome is a score out of the row's max_score.
	OutOfMax bool
	// Starts outside [From, To) are stray, and so are ends from EndsTo on. Rows that reach HeldFrom are held back.
	From, To, EndsTo, HeldFrom int64
}

// IDs numbers the ids of one kind for all files.
type IDs struct {
	mutex      sync.Mutex
	dictionary value.Dictionary
	excluded   int32 // the lowest numbers are those of the excluded ids
	united     map[[2]int32]int32
}

// NewIDs makes a numbering in which rows with the excluded ids are skipped.
func NewIDs(excluded []string) *IDs {
	ids := &IDs{united: map[[2]int32]int32{}}
	for _, id := range excluded {
		ids.dictionary.Index(id)
	}
	ids.excluded = int32(len(ids.dictionary.IDs()))
	return ids
}

// List gives the ids by their numbers, which depend on the order in which files happened to be read.
func (ids *IDs) List() []string { return ids.dictionary.IDs() }

// Unite numbers the list that has the names of two others.
func (ids *IDs) Unite(a, b int32) int32 {
	if a == value.NoID || b == value.NoID || a == b {
		return max(a, b)
	}
	ids.mutex.Lock()
	defer ids.mutex.Unlock()
	pair := [2]int32{a, b}
	if _, known := ids.united[pair]; !known {
		names := history.SplitList(ids.List()[a] + history.ListJoint + ids.List()[b])
		ids.united[pair] = ids.dictionary.Index(strings.Join(names, history.ListJoint))
	}
	return ids.united[pair]
}

// Shared is what the readers of all files have in common.
type Shared struct {
	Students, Tasks *IDs
	// Dictionaries numbers the values of each attribute that is text.
	Dictionaries map[history.Attribute]*IDs
	Answers      *answers.Dictionary
	Store        *merge.Store
}

// Decoded is a file's attempts, and the account of its other rows.
type Decoded struct {
	Assumptions
	Blocks []*merge.Block
	// Rows = Attempts + Skipped + len(Rejected). NoOutcome counts among the skipped, and HeldBack among the rejected.
	Rows, Attempts, Skipped, NoOutcome, HeldBack int
	Rejected                                     []tabular.BadRow
	// Repeats counts the attempts that are in no block, since the Fullest export has them. RepeatsByDay goes by their starts.
	Repeats      int
	RepeatsByDay map[int32]*int
	// Examples holds the first cell that was rejected for each reason.
	Examples map[string]Example
	// UnreadOutcomes is by the word, or OffScale.
	UnreadOutcomes map[string]*UnreadOutcome
	// OpenEnded is whether the last row has no line end.
	OpenEnded bool
	// Days says who practised on each UTC day, by the attempts' ends or else their starts.
	Days map[int32]*Day

	// First and Last span the attempts' ends, or starts where they have none. LastEnd is of the ends alone.
	First, Last, LastEnd  int64
	FirstStart, LastStart int64
	// OnlyStudent is the student of all the attempts, and negative if there are several or none.
	OnlyStudent  int32
	Starts, Ends value.DateEvidence
	Times        value.NumberEvidence
	// SecondsInUnit is the unit of the times, and UnitAssumed whether nothing stated it.
	SecondsInUnit float64
	UnitAssumed   bool
	// Timed counts the times above 0, by how they would look as seconds.
	Timed        TimeCounts
	timesAreText bool
	// UnreadStarts counts the starts that are neither missing nor dates.
	UnreadStarts int
	// These say whether any attempt has such a value.
	HasIDs, HasTextIDs, HasTimes bool
	HasAttribute                 []bool // by the place in history.Attributes
}

// TimeCounts counts times that are under 0.05 s, over 5 minutes and over half an hour, among all.
type TimeCounts struct{ All, Instant, Slow, Idle int }

// Day is how much was practised on a day.
type Day struct {
	Rows int
	// Students lists the first few.
	Students []int32
}

// ListedStudents is the most students that a Day lists.
const ListedStudents = 10

// OffScale stands for all the scores outside the scale.
const OffScale = ""

// UnreadOutcome is an outcome that cannot be read, in rows that have a student and a task.
type UnreadOutcome struct {
	Rows int
	// First is the first such row, Cell its outcome and Attempt its student, task and start.
	First   tabular.BadRow
	Cell    string
	Attempt [3]int64

	index int // of First among the rejected
}

// Example is for a refusal. It stays out of the report, since a cell in the wrong column may be a student's id.
type Example struct{ Cell, Remedy string }

// File is a table whose layout has the required roles, and how to read it.
type File struct {
	Table   *tabular.Table
	Roles   *layout.Layout
	Rules   Rules
	Assumed Assumptions
	// Cores is how many the file has to itself.
	Cores int
	// At most one of these is set, for a text file. Reading fills Fill, and leaves out of the blocks the attempts that Beside has.
	Fill, Beside *Fullest
}

func (f File) stage(ctx context.Context, d *decoder) (*tabular.Staged, error) {
	switch {
	case f.Fill != nil:
		return f.Table.StageSifted(ctx, tabular.Sieve{Note: f.Fill.noteText})
	case f.Beside != nil:
		return f.Table.StageSifted(ctx, tabular.Sieve{Pass: f.Beside.follow(d).pass})
	}
	return f.Table.Stage(ctx)
}

// Read decodes a file. It tells progress what share of the rows it has been through.
func (s *Shared) Read(ctx context.Context, file File, progress func(share float64)) (*Decoded, error) {
	d := newDecoder(s, file)
	defer pendingRows.Put(d.pending)
	staged, err := file.stage(ctx, d)
	if err != nil {
		return nil, err
	}
	defer staged.Close()
	d.staged, staged.Shortened, staged.Cores = staged, d.places[layout.Answer], file.Cores
	d.pending.Cores = slices.Grow(d.pending.Cores, min(staged.Rows, merge.BlockRows))
	d.progress = func() { progress(float64(d.Rows) / float64(staged.Rows)) }
	if err := staged.Stream(ctx, d.selected, d.decodeBatch); err != nil {
		return nil, err
	}
	if err := d.flush(); err != nil {
		return nil, err
	}
	d.Rows += len(staged.Ragged) + d.Repeats
	d.Starts, d.Ends, d.Times = d.startDates.Seen, d.endDates.Seen, d.numbers.Seen
	if d.Repeats > 0 {
		file.Beside.lendEvidence(d.Decoded)
	} else if file.Fill != nil {
		file.Fill.finish(d.Decoded)
	}
	located, err := staged.Locate(ctx, d.Rejected)
	for _, unread := range d.UnreadOutcomes {
		unread.First = d.Rejected[unread.index]
	}
	d.Rejected, d.OpenEnded = located, staged.OpenEnded
	return d.Decoded, err
}

// HasDates reports whether the attempts are dated.
func (d *Decoded) HasDates() bool { return !d.Counter && d.Starts.Dates+d.Ends.Dates > 0 }

// TimesAreSpelled reports whether all times state their unit, as 1:30 and 90s do.
func (d *Decoded) TimesAreSpelled() bool { return d.timesAreText && d.Times == value.NumberEvidence{} }

// HasEnds reports whether any attempt has an end.
func (d *Decoded) HasEnds() bool { return d.LastEnd != merge.Absent }

// Ordering is the evidence of the column that orders the attempts.
func (d *Decoded) Ordering() value.DateEvidence {
	if d.Starts.Dates == 0 {
		return d.Ends
	}
	return d.Starts
}

var noTime = float32(math.NaN())
