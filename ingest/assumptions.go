package ingest

import (
	"context"
	"fmt"
	"math"
	"time"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/decode"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/table"
)

// guessConventions goes by the first rows and the separator, so that few files need reading twice.
func (r *reader) guessConventions(ctx context.Context, inputs []*input) {
	lead := map[string]int{} // of day first over month first, by header
	for _, in := range inputs {
		if start := in.layout.Columns[layout.Start]; start != nil && in.table.Delimiter != 0 {
			dates := value.NewDates(value.DateFormat{}, true, time.UTC, time.UTC)
			for _, cell := range in.table.Sample(ctx, start[0]) {
				dates.Parse(cell)
			}
			lead[in.signature] += dates.Seen.DayFirst - dates.Seen.MonthFirst
		}
	}
	for _, in := range inputs {
		continental, lead := in.table.Delimiter == ';', lead[in.signature]
		in.assumed = decode.Assumptions{
			DayFirst: lead > 0 || (lead == 0 && continental), DecimalComma: continental,
			OutOfMax: in.layout.Has(layout.MaxScore) && (in.layout.NamesAScore() || in.settings.given[layout.MaxScore] != ""),
			From:     in.settings.from, To: in.settings.to, EndsTo: in.settings.to, HeldFrom: math.MaxInt64,
		}
		if format := in.settings.rules.DateFormat; format.Ordered {
			in.assumed.DayFirst = format.DayFirst
		}
		if in.settings.DecimalMark != "" {
			in.assumed.DecimalComma = in.settings.DecimalMark == ","
		}
	}
}

// settleConventions decides on the evidence of all rows, and reads again the files where the guess was wrong and mattered.
func (r *reader) settleConventions(ctx context.Context) error {
	dayLead, commaLead, countsPoints := map[string]int{}, map[byte]int{}, map[string]bool{}
	for _, in := range r.having(history.RoleAttempts) {
		d := in.decoded
		if !in.settings.rules.DateFormat.Ordered {
			dayLead[in.signature] += in.dayLead()
		}
		if in.settings.DecimalMark == "" {
			commaLead[in.table.Delimiter] += d.Times.Comma - d.Times.Point
		}
		countsPoints[in.signature] = countsPoints[in.signature] || d.UnreadOutcomes[decode.OffScale] != nil
	}
	for _, in := range r.having(history.RoleAttempts) {
		if !in.settings.rules.DateFormat.Ordered {
			r.settleDateOrder(in, dayLead[in.signature])
		}
		if in.settings.DecimalMark == "" {
			in.settleDecimalMark(commaLead[in.table.Delimiter])
		}
		in.assumed.OutOfMax = in.assumed.OutOfMax || (in.layout.Has(layout.MaxScore) && countsPoints[in.signature])
		in.assumed.Counter = in.settings.EarliestDate == nil && in.startsAreCounters()
	}
	return r.decodeAgain(ctx)
}

func (r *reader) decodeAgain(ctx context.Context) error {
	isStale := func(in *input) bool { return in.assumed != in.decoded.Assumptions }
	return r.decodeThese(ctx, table.Filter(r.having(history.RoleAttempts), isStale))
}

// dayLead is how many more of the file's dates must have the day first than the month.
func (in *input) dayLead() int {
	starts, ends := in.decoded.Starts, in.decoded.Ends
	return starts.DayFirst + ends.DayFirst - starts.MonthFirst - ends.MonthFirst
}

// scatters reports whether an order spreads over months the dates that the other order puts in about one week.
func (in *input) scatters(dayFirst bool) bool {
	const week, month = 12, 28 // a week's export may run over by some days, and from the 13th on the dates decide
	seen := in.decoded.Ordering()
	own, other := seen.AsDayFirst, seen.AsMonthFirst
	if !dayFirst {
		own, other = other, own
	}
	return own.Days() > month && other.Days() <= week
}

// settleDateOrder goes by the file's own dates, and then by those of all files with its header.
func (r *reader) settleDateOrder(in *input, leadOfAll int) {
	starts, ends, lead := in.decoded.Starts, in.decoded.Ends, in.dayLead()
	unsure, cause := max(starts.Unsure, ends.Unsure), ""
	switch {
	case unsure == "" && starts.DayFirst+starts.MonthFirst+ends.DayFirst+ends.MonthFirst == 0:
	case lead != 0 && (leadOfAll == 0 || (lead > 0) == (leadOfAll > 0) || !in.scatters(lead > 0)):
		in.assumed.DayFirst = lead > 0
	case leadOfAll == 0 && unsure == "":
		cause = "as many dates have the day first as the month"
	case leadOfAll == 0:
		cause = fmt.Sprintf("no row tells whether %s has the day or the month first", refusal.Quote(unsure))
	case in.scatters(leadOfAll > 0):
		cause = fmt.Sprintf("in the order of the other files, dates like %s would be months apart, but with day and month swapped they are one week",
			refusal.Quote(unsure))
	default:
		in.assumed.DayFirst = leadOfAll > 0
	}
	if cause != "" {
		likely := "day-first"
		if in.scatters(true) {
			likely = "month-first"
		}
		in.Refused = r.ask(in, leadOfAll == 0, cause, `Set date_format to "day-first" or "month-first", for all files or in an entry such as:`,
			refusal.Setting("date_format", likely))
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
		in.Refused = in.Ask(0,
			fmt.Sprintf("no row tells whether a %s like %s is about one or over a thousand", in.layout.ColumnName(layout.Time), example),
			`Set decimal_mark to "," or ".", for all files or in an entry such as:`, `decimal_mark = ","`)
	}
}

// startsAreCounters reports whether the start column holds nothing but small numbers, as the `timestamp` of many
// knowledge-tracing logs does. Numbers that could all be Excel's days are not taken for that, but a few like 20110315
// among them prove nothing.
func (in *input) startsAreCounters() bool {
	d := in.decoded
	return in.layout.Has(layout.Start) && !in.layout.Has(layout.End) && len(d.Rejected) > 0 && d.UnreadStarts == 0 &&
		d.Starts.Counters+d.Starts.Compact == d.Starts.Dates && (max(d.Starts.Serials, d.Starts.Compact) < d.Starts.Counters || d.Starts.Dates == 0)
}
