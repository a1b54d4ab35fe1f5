package decode

import (
	"cmp"
	"math"
	"sync"
	"time"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/ingest/internal/tabular"
	"example.com/pipeline/ingest/internal/value"
)

// decoder types one file, a batch at a time and within it column by column.
type decoder struct {
	*Shared
	*Decoded
	Rules
	table  *tabular.Table
	staged *tabular.Staged
	roles  *layout.Layout
	// selected lists the columns to stream, and places gives each role's positions among them.
	selected []int
	places   map[layout.Role][]int
	progress func()
	noting   *Fullest

	outcomes             *value.Outcomes
	startDates, endDates *value.Dates
	numbers              value.Numbers

	// pending holds the attempts that are not yet in a block, and after them the batch.
	pending  *merge.Rows
	batch    arrow.RecordBatch
	cores    []merge.Core
	ends     []int64 // nil without such a column
	fates    []fate
	indexes  []int32
	naturals []int64
	reasons  [fateCount]string
	// day is the latest row's, since most rows share it.
	day       *Day
	dayNumber int32
}

var pendingRows = sync.Pool{New: func() any { return new(merge.Rows) }}

func newDecoder(shared *Shared, file File) *decoder {
	table, roles, rules, assumed := file.Table, file.Roles, file.Rules, file.Assumed
	d := &decoder{
		Shared: shared, Rules: rules, table: table, noting: file.Fill, roles: roles, places: map[layout.Role][]int{},
		Decoded: &Decoded{
			Assumptions: assumed, First: math.MaxInt64, Last: merge.Absent, LastEnd: merge.Absent,
			FirstStart: math.MaxInt64, LastStart: merge.Absent, OnlyStudent: noOne,
			Examples: map[string]Example{}, UnreadOutcomes: map[string]*UnreadOutcome{}, Days: map[int32]*Day{},
		},
		outcomes: value.NewOutcomes(rules.PassMark, value.Words{value.Unsolved: roles.UnsolvedWords, value.NoAnswer: roles.SkippedWords}, rules.Words),
		numbers:  value.Numbers{Comma: assumed.DecimalComma},
		pending:  pendingRows.Get().(*merge.Rows),
	}
	for _, role := range layout.AllRoles {
		for _, column := range roles.Columns[role] {
			d.places[role] = append(d.places[role], len(d.selected))
			d.selected = append(d.selected, column)
		}
	}
	stated := cmp.Or(d.annotation(layout.Time).Seconds, rules.TimeUnit, roles.TimeUnit())
	d.SecondsInUnit, d.UnitAssumed = cmp.Or(stated, 1), stated == 0
	d.startDates, d.endDates = d.newDates(layout.Start), d.newDates(layout.End)
	d.HasAttribute = make([]bool, len(history.Attributes))
	d.pending.Reset()
	return d
}

func (d *decoder) newDates(role layout.Role) *value.Dates {
	format, zoneless := d.DateFormat, d.Zoneless
	if d.table.File.IsSheet() && !d.Counter {
		format.ExcelEpoch = d.table.File.ExcelEpoch
	}
	if d.roles.SaysUTC(role) || d.annotation(role).UTC {
		zoneless = time.UTC
	}
	dates := value.NewDates(format, d.DayFirst, zoneless, d.Zone)
	dates.Counter = d.Counter
	return dates
}

func (d *decoder) annotation(role layout.Role) tabular.Annotation {
	return d.table.Annotations[d.roles.ColumnName(role)]
}

func (d *decoder) has(role layout.Role) bool { return d.places[role] != nil }

// column is the batch's column for a role that has just one, and otherwise nil.
func (d *decoder) column(role layout.Role) arrow.Array {
	if places := d.places[role]; len(places) == 1 {
		return d.batch.Column(places[0])
	}
	return nil
}

// texts reads a role's cells. Several columns are joined: a date and its time by a space, concepts into a list, and
// the parts of an id by " / ".
func (d *decoder) texts(role layout.Role) func(row int) string {
	if column := d.column(role); column != nil {
		return tabular.Texts(column)
	}
	separator, clean := " / ", value.ID
	switch role {
	case layout.Start, layout.End:
		separator, clean = " ", value.Trim
	case layout.Concepts, layout.SpareConcepts:
		separator = history.ListJoint
	}
	var parts []func(int) string
	for _, place := range d.places[role] {
		parts = append(parts, tabular.Texts(d.batch.Column(place)))
	}
	var joined []byte
	return func(row int) string {
		joined = joined[:0]
		length := 0
		for _, part := range parts {
			if text := clean(part(row)); text != "" {
				joined = append(joined, text...)
				length = len(joined)
			}
			joined = append(joined, separator...)
		}
		return unsafe.String(unsafe.SliceData(joined), length)
	}
}

func (d *decoder) decodeBatch(batch arrow.RecordBatch) error {
	from, count := len(d.pending.Cores), int(batch.NumRows())
	d.batch, d.fates = batch, merge.Pad(d.fates[:0], count, kept)
	d.pending.Cores = merge.Pad(d.pending.Cores, from+count, merge.Core{ID: merge.Absent, Time: noTime})
	d.cores = d.pending.Cores[from:]
	if d.has(layout.End) {
		d.pending.Ends = merge.Pad(d.pending.Ends, from+count, merge.Absent)
		d.ends = d.pending.Ends[from:]
	}
	d.readOutcomes()
	d.readStudentsAndTasks()
	d.readDates()
	d.rejectCutStart()
	d.readTimes()
	d.readAttemptIDs(from)
	if len(d.pending.Labels) > 0 {
		d.pending.Labels = merge.Pad(d.pending.Labels, len(d.pending.Cores), merge.Label{})
	}
	d.readAttributes(from)
	d.account(from)
	d.Rows += count
	if len(d.pending.Cores) < merge.BlockRows {
		return nil
	}
	d.progress()
	return d.flush()
}

func (d *decoder) flush() error {
	if len(d.pending.Cores) == 0 {
		return nil
	}
	block, err := d.Store.Put(d.pending)
	d.Blocks = append(d.Blocks, block)
	d.pending.Reset()
	return err
}
