package ingest

import (
	"context"
	"fmt"
	"time"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/decode"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/ingest/internal/value"
)

// guessConventions goes by the first rows and the separator, so that few files need reading twice.
func (r *reader) guessConventions(ctx context.Context, inputs []*input) {
	lead := map[string]int{} // of day first over month first, by header
	for _, in := range inputs {
		if start := in.layout.Columns[layout.Start]; start != nil && in.table.Delimiter != 0 {
			dates := value.NewDates(value.DateFormat{}, true, time.UTC, time.UTC)
			cells, _ := in.table.Sample(ctx, start[0]) // a text's sample is at hand
			for _, cell := range cells {
				dates.Parse(cell)
			}
			lead[in.layout.Header.Signature()] += dates.Seen.DayFirst - dates.Seen.MonthFirst
		}
	}
	for _, in := range inputs {
		continental, lead := in.table.Delimiter == ';', lead[in.layout.Header.Signature()]
		in.assumed = decode.Assumptions{
			DayFirst: lead > 0 || (lead == 0 && continental), DecimalComma: continental,
			From: r.settings.from, To: r.settings.to, EndsTo: r.settings.to,
		}
		if format := r.settings.rules.DateFormat; format.Ordered {
			in.assumed.DayFirst = format.DayFirst
		}
		if r.settings.DecimalMark != "" {
			in.assumed.DecimalComma = r.settings.DecimalMark == ","
		}
	}
}

// settleConventions decides on the evidence of all rows, and reads again the files where the guess was wrong and mattered.
func (r *reader) settleConventions(ctx context.Context) error {
	dayLead, commaLead := map[string]int{}, map[byte]int{}
	for _, in := range r.having(history.RoleAttempts) {
		d := in.decoded
		dayLead[in.layout.Header.Signature()] += d.Starts.DayFirst + d.Ends.DayFirst - d.Starts.MonthFirst - d.Ends.MonthFirst
		commaLead[in.table.Delimiter] += d.Times.Comma - d.Times.Point
	}
	for _, in := range r.having(history.RoleAttempts) {
		if !r.settings.rules.DateFormat.Ordered {
			in.settleDateOrder(dayLead[in.layout.Header.Signature()])
		}
		if r.settings.DecimalMark == "" {
			in.settleDecimalMark(commaLead[in.table.Delimiter])
		}
		in.assumed.Counter = r.settings.EarliestDate == nil && in.startsAreCounters()
	}
	return r.decodeAgain(ctx)
}

func (r *reader) decodeAgain(ctx context.Context) error {
	var stale []*input
	for _, in := range r.having(history.RoleAttempts) {
		if in.assumed != in.decoded.Assumptions {
			stale = append(stale, in)
		}
	}
	return r.decodeThese(ctx, stale)
}

func (in *input) settleDateOrder(lead int) {
	starts, ends := in.decoded.Starts, in.decoded.Ends
	unsure := max(starts.Unsure, ends.Unsure)
	switch {
	case unsure == "" && starts.DayFirst+starts.MonthFirst+ends.DayFirst+ends.MonthFirst == 0:
	case lead == 0:
		cause := "as many dates have the day first as the month"
		if unsure != "" {
			cause = fmt.Sprintf("no row tells whether %s has the day or the month first", refusal.Quote(unsure))
		}
		in.Refused = in.Refuse(0, cause, `Set date_format = "day-first" or "month-first" in the settings.`)
	default:
		in.assumed.DayFirst = lead > 0
	}
}

// settleDecimalMark decides what 1,234 and 1.234 are: by the file's other numbers, then by those of files with its
// separator, and then by what is usual with that separator.
func (in *input) settleDecimalMark(leadOfOthers int) {
	seen, continental := in.decoded.Times, in.table.Delimiter == ';'
	switch {
	case seen.UnsureComma+seen.UnsurePoint == 0:
	case seen.Comma != seen.Point:
		in.assumed.DecimalComma = seen.Comma > seen.Point
	case leadOfOthers != 0:
		in.assumed.DecimalComma = leadOfOthers > 0
	case seen.UnsurePoint == 0 && continental:
		in.assumed.DecimalComma = true
	case seen.UnsureComma == 0 && (!continental || (seen.Whole == 0 && in.decoded.SecondsInUnit >= 1)): // milliseconds all have thousands
		in.assumed.DecimalComma = false
	default:
		example := "1.234"
		if seen.UnsureComma > 0 {
			example = "1,234"
		}
		in.Refused = in.Refuse(0,
			fmt.Sprintf("no row tells whether a %s like %s is about one or over a thousand", in.layout.ColumnName(layout.Time), example),
			`Set decimal_mark = "," or "." in the settings.`)
	}
}

// startsAreCounters reports whether the start column holds nothing but small numbers, as the `timestamp` of many
// knowledge-tracing logs does. Numbers that could all be Excel's days are not taken for that.
func (in *input) startsAreCounters() bool {
	d := in.decoded
	return in.layout.Has(layout.Start) && !in.layout.Has(layout.End) && len(d.Rejected) > 0 && d.UnreadStarts == 0 &&
		d.Starts.Counters == d.Starts.Dates && (d.Starts.Serials < d.Starts.Counters || d.Starts.Dates == 0)
}
