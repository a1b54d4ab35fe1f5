package ingest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/overlap"
	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/table"
)

const ifSeparate = `If no attempt is in both, set export_kind = "separate".`

// compare looks at what the merge left of exports that cover the same days, and merges again if rows are to go.
func (r *reader) compare(ctx context.Context) error {
	if r.settings.ExportKind == separate {
		return nil
	}
	exports := table.Map(r.mergedAs, func(e *export) []*input { return e.withAttempts() })
	anyLeft, err := r.comparison(exports).Withdraw()
	if err != nil {
		return err
	}
	// Files beside one catalogue may be cumulative too, and under another key they do not echo each other.
	groups := [][][]*input{exports}
	for _, inputs := range exports {
		inputs = slices.DeleteFunc(slices.Clone(inputs), func(in *input) bool { return in.IsPart() })
		slices.SortStableFunc(inputs, func(a, b *input) int { return cmp.Compare(a.decoded.Last, b.decoded.Last) })
		if len(inputs) > 1 {
			groups = append(groups, slices.Collect(slices.Chunk(inputs, 1)))
		}
	}
	for _, group := range groups {
		replaced, err := r.replaceChanged(group)
		if err != nil {
			return err
		}
		anyLeft = anyLeft || replaced
	}
	if err := r.checkRestarts(exports); err != nil || !anyLeft {
		return err
	}
	r.merged = nil
	return r.mergeExports(ctx, r.mergedAs)
}

func (r *reader) comparison(exports [][]*input) overlap.Comparison {
	return overlap.Comparison{Store: r.shared.Store, Dated: r.isDated(), Exports: table.Map(exports, func(inputs []*input) overlap.Export {
		e := overlap.Export{First: math.MaxInt64, Last: math.MinInt64}
		for _, in := range inputs {
			e.Files = append(e.Files, overlap.File{Source: in.source, Tally: in.tally})
			e.First, e.Last = min(e.First, in.decoded.FirstStart), max(e.Last, in.decoded.LastStart)
			e.MayBeCut, e.HasRejected = e.MayBeCut || in.mayBeCut, e.HasRejected || len(in.decoded.Rejected) > 0
		}
		return e
	})}
}

// replaceChanged refuses exports that hold the same attempts under another key, unless the settings let the newer one stand
// for both.
func (r *reader) replaceChanged(exports [][]*input) (replaced bool, err error) {
	comparison := r.comparison(exports)
	changes, err := comparison.FindChanges()
	for _, change := range changes {
		if r.settings.ExportKind != cumulative || !change.Covers {
			return false, r.refuseChange(exports[change.Older][0], exports[change.Newer][0], change)
		}
		err = cmp.Or(err, comparison.Replace(change))
	}
	return len(changes) > 0, err
}

func (r *reader) refuseChange(older, newer *input, change overlap.Change) error {
	const bySQL = "an sql that writes them as the newer export does"
	shift := time.Duration(change.Is.Start-change.Was.Start) * time.Microsecond
	tasks := r.shared.Tasks.List()
	what, entryNeeds := "other ids for the students and the tasks", bySQL
	switch {
	case change.Key == overlap.Students:
		what = "other ids for the students"
	case change.Key == overlap.Tasks:
		what = fmt.Sprintf("other ids for the tasks, such as %s for %s", refusal.Quote(tasks[change.Is.Task]), refusal.Quote(tasks[change.Was.Task]))
	case change.Key < overlap.Zone:
	case !newer.source.HasClock:
		what, change.Covers = "other ids for the attempts", true // which that setting takes out of the key
	case shift%(15*time.Minute) == 0:
		what, entryNeeds = fmt.Sprintf("starts that differ by %s, as in another time zone", shift.Abs()), "its source_time_zone"
	default:
		what, entryNeeds = "other starts, as from another column", "the column of the start"
	}
	remedy := fmt.Sprintf("Give the older export a [[files]] entry with %s.", entryNeeds)
	if change.Covers {
		remedy = fmt.Sprintf(`Set export_kind = "cumulative" to keep only the newer rows, or give the older export a [[files]] entry with %s.`, entryNeeds)
	}
	return newer.Refuse(0, fmt.Sprintf("repeats the attempts of %s with %s, so they would count twice", refusal.Printable(older.Name), what), remedy+" "+ifSeparate)
}

// checkRestarts refuses exports whose ids are all that tells their attempts apart, where the ids start again in each.
func (r *reader) checkRestarts(exports [][]*input) error {
	if r.settings.ExportKind != "" {
		return nil
	}
	older, newer, found, err := r.comparison(exports).FindRestart()
	if !found {
		return err
	}
	return exports[newer][0].Refuse(0,
		fmt.Sprintf("gives the ids of %s to other attempts, and has no times of day that would tell which are repeats", refusal.Printable(exports[older][0].Name)),
		whichKind)
}

// noteCuts marks a text file whose last row has no line end, where that is the exception.
func (r *reader) noteCuts() {
	texts := slices.DeleteFunc(r.having(history.RoleAttempts), func(in *input) bool {
		return in.table.Delimiter == 0 || in.IsSheet() || in.decoded.Rows == 0
	})
	open := slices.DeleteFunc(slices.Clone(texts), func(in *input) bool { return !in.decoded.OpenEnded })
	for _, in := range open {
		in.mayBeCut = len(texts)-len(open) > 2*(len(open)-1)
	}
}
