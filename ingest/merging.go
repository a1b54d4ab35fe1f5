package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/decode"
	"example.com/pipeline/ingest/internal/merge"
	"example.com/pipeline/table"
)

// merge makes one history of the exports.
func (r *reader) merge(ctx context.Context) error {
	r.noteCuts()
	r.exports = r.group(nil)
	if err := r.checkDated(); err != nil {
		return err
	}
	if err := r.mergeExports(ctx, r.exports); err != nil {
		return err
	}
	// Cumulative files that lie beside one catalogue, or in one zip, are not one export but several.
	apart := map[*export]bool{}
	for _, in := range r.inputs {
		if r.echoesSiblings(in) {
			apart[in.export] = true
		}
	}
	if len(apart) == 0 {
		return nil
	}
	return r.mergeExports(ctx, r.group(apart))
}

// echoesSiblings reports whether more of a file's attempts recur in its export's other files than double clicks explain.
// Without a time of day retries look like repeats, so there it takes nearly all. Among week-1.csv and week-2.csv, one
// resumed attempt is enough.
func (r *reader) echoesSiblings(in *input) bool {
	echoed := in.tally.Echoed
	if echoed == 0 || in.IsPart() || r.settings.ExportKind != "" {
		return echoed > 0 && !in.IsPart() && r.settings.ExportKind == cumulative
	}
	share := float64(echoed) / float64(in.decoded.Attempts)
	return (echoed > 2 && share >= 0.9) || (in.decoded.Ordering().PastMidnight && ((echoed > 10 && share >= 0.05) || in.isOneOfSeries()))
}

// isOneOfSeries reports whether a loose file has a sibling whose name differs only in its numbers.
func (in *input) isOneOfSeries() bool {
	return in.Bundle == nil && slices.ContainsFunc(in.export.inputs, func(other *input) bool {
		return other != in && other.hasAttempts() && other.series() == in.series()
	})
}

func (r *reader) withAttempts() []*input { return table.Filter(r.inputs, (*input).hasAttempts) }

func (r *reader) anyFile(has func(*decode.Decoded) bool) bool {
	return slices.ContainsFunc(r.inputs, func(in *input) bool { return in.hasAttempts() && has(in.decoded) })
}

func (r *reader) isDated() bool { return r.anyFile((*decode.Decoded).HasDates) }

// hasClock is false also where all times are 00:00, which is how databases write bare dates.
func (r *reader) hasClock() bool {
	return r.anyFile(func(d *decode.Decoded) bool { return d.HasDates() && d.Ordering().PastMidnight })
}

func (r *reader) checkDated() error {
	inputs := r.withAttempts()
	if len(inputs) == 0 {
		return r.refuseForNoRows()
	}
	undated := slices.IndexFunc(inputs, func(in *input) bool { return !in.decoded.HasDates() })
	switch {
	case undated >= 0 && r.isDated():
		return inputs[undated].Refuse(0, "has no dates while other exports do, so its attempts have no place among theirs",
			`Name its dates with --column start=NAME, leave it out with the setting ignore_files, or drop all dates with --column start= --column end=`)
	case undated >= 0 && !r.request.AsOf.IsZero():
		return inputs[undated].Refuse(0, "has no dates, which --as-of needs", "Name them with --column start=NAME, or drop --as-of.")
	}
	return nil
}

func (r *reader) refuseForNoRows() error {
	skipped := 0
	for _, in := range r.having(history.RoleAttempts) {
		skipped += in.decoded.Skipped
	}
	if skipped == 0 {
		return &Refusal{Cause: "the exports hold no attempts, only headers", Remedy: "There will be a report once an export has rows."}
	}
	return &Refusal{
		Cause:  fmt.Sprintf("the exports hold no attempts: %d rows were skipped as not answers, or as excluded", skipped),
		Remedy: "See how they are read with `pipeline check`.",
	}
}

func (r *reader) lastDay() int32 {
	if r.request.AsOf.IsZero() {
		return merge.NoLastDay
	}
	return dayNumber(r.request.AsOf)
}

func (r *reader) mergeExports(ctx context.Context, exports []*export) (err error) {
	r.mergedAs, r.merged = exports, nil // an earlier merge makes room for this one
	var sources []merge.Source
	var inputs []*input
	hasClock := r.hasClock()
	for rank, e := range exports {
		textIDs := slices.ContainsFunc(e.inputs, func(in *input) bool { return in.hasAttempts() && in.decoded.HasTextIDs })
		for _, in := range e.inputs {
			if in.export = e; in.hasAttempts() {
				in.source = merge.Source{
					Blocks: in.decoded.Blocks, Export: rank, HasClock: hasClock && in.decoded.Ordering().Clock,
					TextIDs: textIDs, Unordered: in.layout.IDIsIdentity,
				}
				sources, inputs = append(sources, in.source), append(inputs, in)
			}
		}
	}
	if err := cmp.Or(r.checkOverlaps(inputs), checkPrecision(inputs)); err != nil && r.settings.ExportKind != separate {
		return err
	}
	options := r.mergeOptions()
	if allocator := r.request.Allocator; allocator != nil {
		if options.Allocate, err = allocator.Allocate, allocator.Free(); err != nil {
			return err
		}
	}
	if r.merged, err = merge.Merge(ctx, r.shared.Store, sources, options); err != nil {
		return err
	}
	for i, in := range inputs {
		if in.tally = r.merged.Tallies[i]; in.isAbridged() {
			in.tally.CountUnmerged(merge.Repeat{Export: in.repeatedIn.source.Export, Rows: in.decoded.Repeats}, in.source.Export)
		}
	}
	return nil
}

func (r *reader) mergeOptions() merge.Options {
	var attributes []int
	unite := map[int]func(a, b int32) int32{}
	for i, attribute := range history.Attributes {
		if r.anyFile(func(d *decode.Decoded) bool { return d.HasAttribute[i] }) {
			attributes = append(attributes, i)
		}
		if attribute.Kind == history.List {
			unite[i] = r.shared.Dictionaries[attribute.Role].Unite
		}
	}
	return merge.Options{
		Separate: r.settings.ExportKind == separate, KeyHasID: r.settings.ExportKind == "",
		Students: len(r.shared.Students.List()), Zone: r.zone, LastDay: r.lastDay(), Admit: r.request.Admit,
		Dates: r.isDated(), Ends: !r.request.WithoutEnds && r.anyFile((*decode.Decoded).HasEnds),
		Times:      r.anyFile(func(d *decode.Decoded) bool { return d.HasTimes }),
		Attributes: attributes, Unite: unite, Workers: r.workers(),
	}
}
