package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/catalogue"
	"example.com/pipeline/ingest/internal/decode"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/ingest/internal/tabular"
)

const readableFormats = "CSV, Parquet and .xlsx files are read, also inside .zip and .gz."

func (r *reader) whyNotAttempts(in *input) error {
	switch {
	case in.unopened != nil:
		return in.unopened
	case in.layout == nil:
		return in.Refuse(0, "this format is not read", readableFormats+" Convert it, or leave it out with the setting ignore_files.")
	case len(in.layout.Missing()) == 0:
		return in.Refuse(0, "holds "+in.note+", not attempts", "Give the file of attempts, or pick the attempts from this one with the sql of a [[files]] entry.")
	}
	return r.lacksRoles(in)
}

// checkLayouts refuses what the headers leave open.
func (r *reader) checkLayouts(context.Context) error {
	attempts := r.having(history.RoleAttempts)
	if len(attempts) == 0 && r.firstRefusal() == nil {
		return r.refuseForNoAttempts()
	}
	for _, role := range layout.Roles {
		found := map[string]bool{"": true}
		for _, in := range attempts {
			if name := in.settings.given[role]; !found[name] {
				columns, _ := in.layout.Header.Find(name)
				found[name] = columns != nil
			}
		}
		for _, in := range attempts {
			if name := in.settings.given[role]; !found[name] {
				return in.Refuse(in.table.HeaderLine, fmt.Sprintf("there is no column %q among %s", name, refusal.List(in.table.Header)),
					fmt.Sprintf("Correct --column %[1]s=NAME, or %[1]s among the columns in the settings.", role))
			}
			if rivals := in.layout.Header.Pick(in.layout.Rivals[role]); len(rivals) > 0 && in.Refused == nil {
				in.Refused = in.refuseRivals(role, rivals)
			}
		}
	}
	isNamedTasks := func(in *input) bool {
		return in.named && (in.Refused != nil || (in.columns != nil && in.columns.Kind == catalogue.Tasks))
	}
	if r.settings.Catalogue != "" && !slices.ContainsFunc(r.inputs, isNamedTasks) {
		return &Refusal{
			File: r.settings.Catalogue, Cause: "the setting catalogue names this, but it holds no table of tasks",
			Remedy: "A catalogue has a column task (or id), and any of name, level, phase and concepts.",
		}
	}
	return nil
}

func (in *input) refuseRivals(role layout.Role, rivals []string) error {
	remedy := fmt.Sprintf("Choose with --column %s=%q, or under [columns] in the settings.", role, rivals[0])
	if !slices.Contains(layout.Required, role) {
		remedy += fmt.Sprintf(" If none is, give --column %s=.", role)
	}
	return in.Refuse(in.table.HeaderLine, fmt.Sprintf("the columns %s could each be the %s", refusal.List(rivals), role), remedy)
}

// refuseForNoAttempts blames the file that comes closest to being attempts.
func (r *reader) refuseForNoAttempts() error {
	candidates := slices.DeleteFunc(r.having(history.RoleUnused), func(in *input) bool { return in.onlyNamed })
	if len(candidates) == 0 {
		return &Refusal{Cause: "there is no file of attempts in " + refusal.Printable(strings.Join(r.request.Paths, ", ")), Remedy: readableFormats}
	}
	distance := func(in *input) int {
		if in.layout == nil || len(in.table.Header) == 1 {
			return len(layout.Required) + 1
		}
		if in.layout.Wide() != nil {
			return 1
		}
		return len(in.layout.Missing())
	}
	closest := slices.MinFunc(candidates, func(a, b *input) int {
		return cmp.Or(distance(a)-distance(b), cmp.Compare(b.Size, a.Size))
	})
	closest.Refused = r.whyNotAttempts(closest)
	return nil
}

// checkRows refuses files of which too little could be read.
func (r *reader) checkRows(context.Context) error {
	for _, in := range r.having(history.RoleAttempts) {
		d := in.decoded
		switch {
		case d.Rows > 0 && d.NoOutcome == d.Rows:
			in.Refused = in.Refuse(0, fmt.Sprintf("the outcome, %s, is empty in all %d rows", in.layout.ColumnName(layout.Solved), d.Rows),
				"If another column holds it, name that with --column solved=NAME.")
		case r.settings.isTooMany(len(d.Rejected)-d.HeldBack, d.Rows):
			first, remedy := typicalRejection(d)
			in.Refused = in.tooManyRejected(first, len(d.Rejected)-d.HeldBack, d.Rows, remedy)
		}
	}
	return nil
}

// typicalRejection is the first row that was rejected for the commonest reason.
func typicalRejection(d *decode.Decoded) (row tabular.BadRow, remedy string) {
	counts := map[string]int{}
	for _, rejected := range d.Rejected {
		counts[rejected.Reason]++
	}
	delete(counts, history.HeldBack)
	row = slices.MaxFunc(d.Rejected, func(a, b tabular.BadRow) int { return counts[a.Reason] - counts[b.Reason] })
	example, known := d.Examples[row.Reason]
	if !known {
		return row, "Quote the values that hold the separator, or export the file again."
	}
	if example.Cell != "" {
		row.Reason += ": " + refusal.Quote(example.Cell)
	}
	return row, example.Remedy
}

func (s Settings) isTooMany(rejected, rows int) bool {
	return rejected > 0 && (rejected == rows || (rejected > s.MaxRejectedRows && float64(rejected) > s.MaxRejectedShare*float64(rows)))
}

func (in *input) tooManyRejected(first tabular.BadRow, rejected, rows int, remedy string) error {
	if rejected < rows {
		remedy += " To go on without such rows, raise max_rejected_share."
	}
	return in.Refuse(first.Line, fmt.Sprintf("%s; %d of %d rows cannot be read", first.Reason, rejected, rows), remedy)
}
