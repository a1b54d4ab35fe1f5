// Package decode types the rows of a file of attempts, and accounts for each of them.
package decode

import (
	"context"
	"math"
	"sync"
	"time"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/ingest/internal/tabular"
	"example.com/pipeline/ingest/internal/value"
)

// Rules are what the settings say of the values.
type Rules struct {
	Words    map[value.Outcome][]string
	PassMark float64
	// TimeUnit is in seconds; 0 goes by the column's name.
	TimeUnit float64
	// DeriveTime is whether a file with no time column takes the time from start to end.
	DeriveTime bool
	DateFormat value.DateFormat
	// Zoneless is the zone of times that state none, and Zone that of the report's days.
	Zoneless, Zone *time.Location
}

// Assumptions are what cannot be known of a file until all files are read. A file is read again if they prove wrong.
type Assumptions struct {
	DayFirst, DecimalComma bool
	// Counter is whether the start column holds no dates, and only orders the rows.
	Counter bool
	// Starts outside [From, To) are stray, and so are ends from EndsTo on.
	From, To, EndsTo int64
}

// IDs numbers the ids of one kind for all files.
type IDs struct {
	mutex      sync.Mutex
	dictionary value.Dictionary
	excluded   int32 // the lowest numbers are those of the excluded ids
}

// NewIDs makes a numbering in which rows with the excluded ids are skipped.
func NewIDs(excluded []string) *IDs {
	ids := &IDs{}
	for _, id := range excluded {
		ids.dictionary.Index(id)
	}
	ids.excluded = int32(len(ids.dictionary.IDs()))
	return ids
}

// List gives the ids by their numbers, which depend on the order in which files happened to be read.
func (ids *IDs) List() []string { return ids.dictionary.IDs() }

// Shared is what the readers of all files have in common.
type Shared struct {
	Rules
	Students, Tasks *IDs
	// Dictionaries numbers the values of each attribute that is text.
	Dictionaries map[history.Attribute]*IDs
	Store        *merge.Store
}

// Decoded is a file's attempts, and the account of its other rows.
type Decoded struct {
	Assumptions
	Blocks []*merge.Block
	// Rows = Attempts + Skipped + len(Rejected). NoOutcome counts among the skipped.
	Rows, Attempts, Skipped, NoOutcome int
	Rejected                           []tabular.BadRow
	// Examples holds the first cell that was rejected for each reason.
	Examples map[string]Example
	// First and Last span the attempts' ends, or starts where they have none. LastEnd is of the ends alone.
	First, Last, LastEnd int64
	Starts, Ends         value.DateEvidence
	Times                value.NumberEvidence
	// SecondsInUnit is the unit of the times, and UnitAssumed whether nothing stated it.
	SecondsInUnit float64
	UnitAssumed   bool
	// Timed counts the times above 0, of which some are longer or briefer than an answer usually takes.
	Timed, LongTimes, BriefTimes int
	// UnreadStarts counts the starts that are neither missing nor dates.
	UnreadStarts int
	// These say whether any attempt has such a value.
	HasIDs, HasTextIDs, HasTimes bool
	HasAttribute                 []bool // by the place in history.Attributes
}

// Example is for a refusal. It stays out of the report, since a cell in the wrong column may be a student's id.
type Example struct{ Cell, Remedy string }

// Read decodes a table whose layout has the required roles. It tells progress what share of the rows it has been through.
func (s *Shared) Read(
	ctx context.Context, table *tabular.Table, roles *layout.Layout, assumed Assumptions, progress func(share float64),
) (*Decoded, error) {
	staged, err := table.Stage(ctx)
	if err != nil {
		return nil, err
	}
	defer staged.Close()
	d := newDecoder(s, table, staged, roles, assumed)
	defer d.release()
	d.progress = func() { progress(float64(d.Rows) / float64(staged.Rows)) }
	if err := staged.Stream(ctx, d.selected, d.decodeBatch); err != nil {
		return nil, err
	}
	if err := d.flush(); err != nil {
		return nil, err
	}
	d.Rows += len(staged.Ragged)
	d.Starts, d.Ends, d.Times = d.startDates.Seen, d.endDates.Seen, d.numbers.Seen
	d.Rejected, err = staged.Locate(ctx, d.Rejected)
	return d.Decoded, err
}

// HasDates reports whether the attempts are dated.
func (d *Decoded) HasDates() bool { return !d.Counter && d.Starts.Dates+d.Ends.Dates > 0 }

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
