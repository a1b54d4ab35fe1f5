package ingest

import (
	"cmp"
	"context"
	"slices"

	"example.com/pipeline/ingest/internal/decode"
	"example.com/pipeline/ingest/internal/value"
)

// findCumulative gives, for each file that opens with mostly the same rows as a larger one that is read alike, that larger one.
func (r *reader) findCumulative(inputs []*input) map[*input]*input {
	type opening struct {
		row      string
		settings *instructions
		assumed  decode.Assumptions
	}
	if r.settings.ExportKind == separate {
		return nil
	}
	bySize := slices.Clone(inputs)
	slices.Reverse(bySize)
	slices.SortStableFunc(bySize, func(a, b *input) int { return cmp.Compare(b.Size, a.Size) })
	opens, larger := map[opening]*input{}, map[*input]*input{}
	for _, in := range bySize {
		rows, votes := in.table.Opening(), map[*input]int{}
		for _, row := range rows {
			if other := opens[opening{row, in.settings, in.assumed}]; other != nil {
				if votes[other]++; 2*votes[other] > len(rows) {
					larger[in] = other
				}
			}
		}
		// What is kept of the larger file takes about as many bytes as it has.
		if larger[in] == nil && (r.request.Memory == 0 || in.Size <= r.request.Memory/8) {
			for _, row := range rows {
				opens[opening{row, in.settings, in.assumed}] = in
			}
		}
	}
	return larger
}

// canStandForOthers is false without times of day, where comparing exports takes all of their rows.
func (in *input) canStandForOthers() bool {
	return in.hasAttempts() && in.decoded.HasDates() && in.decoded.Ordering().PastMidnight
}

func (in *input) isAbridged() bool { return in.hasAttempts() && in.decoded.Repeats > 0 }

func (in *input) isPlainlyOlderThan(other *input) bool {
	return other.hasAttempts() && in.source.Export < other.source.Export && value.CompareNatural(in.Origin, other.Origin) < 0
}

// unabridge reads in whole, and merges again, the files for which counting the repeats was not enough: those that may
// be no older than the larger one, and those with rows of their own, which are judged by the rows around them.
func (r *reader) unabridge(ctx context.Context) error {
	inputs := slices.DeleteFunc(r.withAttempts(), func(in *input) bool {
		return !in.isAbridged() || (in.isPlainlyOlderThan(in.repeatedIn) && in.tally.Kept+in.tally.Later == 0)
	})
	if len(inputs) == 0 {
		return nil
	}
	r.merged = nil
	if err := r.decodeSideBySide(ctx, inputs, newMeter(r.request.Progress, inputs), func(*input, *decode.File) {}); err != nil {
		return err
	}
	return r.merge(ctx)
}
