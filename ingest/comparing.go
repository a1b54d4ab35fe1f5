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
	"example.com/pipeline/ingest/internal/value"
	"example.com/pipeline/table"
)

const ifSeparate = `If no attempt is in both, set export_kind = "separate".`

// compare looks at what the merge left of exports that cover the same days, and merges again if rows are to go.
func (r *reader) compare(ctx context.Context) error {
	if r.settings.ExportKind == separate {
		return nil
	}
	if err := r.rankAfterErasure(ctx); err != nil {
		return err
	}
	exports := table.Map(r.mergedAs, (*export).withAttempts)
	anyLeft := r.comparison(exports).Withdraw()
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
	return r.mergeExports(ctx, r.mergedAs)
}

// rankAfterErasure lets the paths decide between the last two exports, where the later by path has only lost its last students.
func (r *reader) rankAfterErasure(ctx context.Context) error {
	exports := slices.Clone(r.mergedAs)
	withData := table.Filter(exports, func(e *export) bool { return e.hasData })
	if len(withData) < 2 {
		return nil
	}
	pair := withData[len(withData)-2:]
	if value.CompareNatural(pair[0].origin, pair[1].origin) < 0 || !r.comparison(table.Map(pair, (*export).withAttempts)).EndsEarlyByErasure() {
		return nil
	}
	exports[slices.Index(r.mergedAs, pair[0])], exports[slices.Index(r.mergedAs, pair[1])] = pair[1], pair[0]
	return r.mergeExports(ctx, exports)
}

func (r *reader) comparison(exports [][]*input) overlap.Comparison {
	return overlap.Comparison{Store: r.shared.Store, Dated: r.isDated(), Workers: r.workers(), Exports: table.Map(exports, func(inputs []*input) overlap.Export {
		e := overlap.Export{First: math.MaxInt64, Last: math.MinInt64}
		for _, in := range inputs {
			e.Files = append(e.Files, overlap.File{Source: in.source, Tally: in.tally})
			e.First, e.Last = min(e.First, in.decoded.FirstStart), max(e.Last, in.decoded.LastStart)
			e.Abridged = e.Abridged || in.isAbridged()
			e.MayBeCut, e.HasRejected = e.MayBeCut || in.mayBeCut, e.HasRejected || len(in.decoded.Rejected) > 0
		}
		return e
	})}
}

// replaceChanged refuses exports that hold the same attempts under another key, unless the settings let the newer one stand
// for both.
func (r *reader) replaceChanged(exports [][]*input) (replaced bool, err error) {
	comparison := r.comparison(exports)
	changes := comparison.FindChanges()
	for _, change := range changes {
		if r.settings.ExportKind != cumulative || !change.Covers {
			return false, r.refuseChange(exports[change.Older][0], exports[change.Newer][0], change)
		}
		comparison.Replace(change)
	}
	return len(changes) > 0, nil
}

func (r *reader) refuseChange(older, newer *input, change *overlap.Change) error {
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
	case change.Key == overlap.ZoneAndStudents:
		what, entryNeeds = "other ids for the students, and starts as in another time zone", "its source_time_zone and "+bySQL
	case change.Key == overlap.ZoneAndTasks:
		what, entryNeeds = "other ids for the tasks, and starts as in another time zone", "its source_time_zone and "+bySQL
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
	older, newer, found := r.comparison(exports).FindRestart()
	if !found {
		return nil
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
	open := table.Filter(texts, func(in *input) bool { return in.decoded.OpenEnded })
	for _, in := range open {
		in.mayBeCut = len(texts)-len(open) > 2*(len(open)-1)
	}
}
