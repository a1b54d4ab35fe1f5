package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/ingest/internal/source"
	"example.com/pipeline/table"
)

// Check writes how each file would be read. It goes on past a refused file, and returns at the end what Read would.
func Check(ctx context.Context, request Request, out io.Writer) error {
	r, err := newReader(request)
	if err != nil {
		return err
	}
	r.persists = true
	log, err := r.read(ctx)
	if removal := r.close(); removal != nil || (err != nil && !refusal.Is(err)) {
		return errors.Join(err, removal)
	}
	var text checkText
	for _, in := range r.inputs {
		text.describe(in, r.account(in))
		if refused, isRefused := errors.AsType[*Refusal](in.Refused); isRefused {
			text.advise(in, refused)
		} else if in.role == history.RoleUnused && in.mayBeAttempts() {
			text.advise(in, r.lacksRoles(in))
		}
	}
	for _, entry := range r.settings.Files {
		if !slices.ContainsFunc(r.inputs, func(in *input) bool { return source.Matches([]string{entry.Match}, in.Name) }) {
			fmt.Fprintf(&text, "The [[files]] entry for %s matches no file.\n", refusal.Quote(entry.Match))
		}
	}
	if err = cmp.Or(r.firstRefusal(), err); err == nil {
		text.sumUp(log)
	}
	_, unwritten := io.WriteString(out, text.String())
	return cmp.Or(err, unwritten)
}

type checkText struct{ strings.Builder }

func (t *checkText) line(label, text string) {
	if text != "" {
		fmt.Fprintf(t, "  %-9s %s\n", label, refusal.Printable(text))
	}
}

func (t *checkText) describe(in *input, file history.File) {
	what := fmt.Sprintf("%s (%s)", file.Role, cmp.Or(file.Layout, in.note))
	if in.Refused != nil {
		what = "refused"
	}
	fmt.Fprintf(t, "%s: %s\n", refusal.Printable(in.Name), what)
	if file.Name != in.Name {
		t.line("shown as", file.Name)
	}
	if file.Role != history.RoleUnused {
		t.line("format", in.format())
		t.line("sql", in.settings.sql)
		t.line("columns", file.Columns)
		if models := in.layout.Header.SkillModels(); len(models) > 1 {
			t.line("skills", fmt.Sprintf("its skill models are %s; choose one with --column concepts=%q", refusal.List(models), models[0]))
		}
		t.describeDates(file)
		t.describeRows(in, file)
	}
}

// advise says why a file is not read, and prints the settings that would have it read.
func (t *checkText) advise(in *input, refused *Refusal) {
	t.line("because", lineOf(refused.Line)+refused.Cause)
	t.line("to mend", refused.Remedy)
	if refused.Entry != "" {
		t.WriteString("\n    " + strings.ReplaceAll(refused.Entry, "\n", "\n    ") + "\n\n")
	} else if in.layout != nil && in.role != history.RoleCatalogue && in.table.Reshaped == nil {
		t.offerSettings(in.layout)
	}
}

func lineOf(line int) string {
	if line == 0 {
		return ""
	}
	return fmt.Sprintf("line %d: ", line)
}

func (in *input) mayBeAttempts() bool {
	return in.layout != nil && !in.isBundleTable() && (len(in.layout.Missing()) == 1 || in.layout.Wide() != nil)
}

func (in *input) format() string {
	switch {
	case in.Format == source.Parquet:
		return "Parquet"
	case in.IsSheet():
		return "Excel"
	}
	separator := cmp.Or(map[byte]string{',': "commas", ';': "semicolons", '\t': "tabs", ' ': "spaces"}[in.table.Delimiter], strconv.Quote(string(in.table.Delimiter)))
	return fmt.Sprintf("text separated by %s, with its header on line %d", separator, in.table.HeaderLine)
}

func (t *checkText) describeDates(file history.File) {
	switch {
	case file.Dated:
		t.line("dates", fmt.Sprintf("%s, %s to %s", file.DateFormat, file.FirstDay.FormattedString(), file.LastDay.FormattedString()))
	case file.Role == history.RoleAttempts && file.Rows > 0:
		t.line("dates", cmp.Or(file.DateFormat, "none"))
	}
}

func count(number int) string { return humanize.Comma(int64(number)) }

func (t *checkText) describeRows(in *input, file history.File) {
	if in.decoded == nil && in.part == nil {
		return
	}
	kept := fmt.Sprintf("%s kept + %s superseded", count(file.Kept), count(file.Superseded))
	if unmerged := file.Rows - file.Kept - file.Superseded - file.Skipped - file.Rejected; unmerged > 0 {
		kept = count(unmerged) + " readable"
	}
	t.line("rows", fmt.Sprintf("%s = %s + %s skipped + %s rejected", count(file.Rows), kept, count(file.Skipped), count(file.Rejected)))
	if file.LostTimes+file.LostEnds > 0 {
		t.line("unusable", fmt.Sprintf("%s times and %s ends, of attempts that are kept", count(file.LostTimes), count(file.LostEnds)))
	}
	if file.Withdrawn > 0 {
		t.line("withdrawn", count(file.Withdrawn)+" of the superseded rows, which a newer export lacks although it repeats the rest")
	}
	if file.Partial > 0 {
		t.line("partial", count(file.Partial)+" attempts have partial credit, and count as unsolved")
	}
	if file.MayBeCut {
		t.line("cut off?", "its last row has no line end, unlike those of the other files")
	}
	const shown = 5
	rejected := in.rejected()
	for _, row := range rejected[:min(len(rejected), shown)] {
		t.line("rejected", lineOf(row.Line)+row.Reason)
	}
	if len(rejected) > shown {
		t.line("rejected", "and "+count(len(rejected)-shown)+" more")
	}
}

// offerSettings prints a [columns] table to paste, if any role is open.
func (t *checkText) offerSettings(roles *layout.Layout) {
	if (len(roles.Missing()) == 0 && len(roles.Rivals) == 0 && !roles.StudentIsID) || len(roles.Spare()) < len(roles.Missing()) {
		return
	}
	t.line("header", refusal.List(roles.Header.Names))
	t.WriteString("  Settings to complete, and pass with --config:\n\n    [columns]\n")
	for _, role := range layout.Roles {
		switch rivals := roles.Header.Pick(roles.Rivals[role]); {
		case len(rivals) > 0:
			fmt.Fprintf(t, "    %s = %q  # or %s\n", role, rivals[0], refusal.List(rivals[1:]))
		case roles.Has(role) && (role != layout.ID || !roles.IDIsIdentity):
			fmt.Fprintf(t, "    %s = %q\n", role, roles.ColumnName(role))
		case slices.Contains(layout.Required, role):
			fmt.Fprintf(t, "    %s = \"\"  # one of %s\n", role, refusal.List(roles.Spare()))
		}
	}
	t.WriteString("\n")
}

func (t *checkText) sumUp(log *history.Log) {
	solved, attempted := 0, make([]bool, len(log.Catalogue.Tasks))
	for i, task := range log.Attempts.Task.Values() {
		solved, attempted[task] = solved+int(log.Attempts.Solved.Value(i)), true
	}
	tasks := len(table.Filter(attempted, func(is bool) bool { return is }))
	unlisted := len(table.Filter(log.Catalogue.Tasks, func(task history.Task) bool { return !task.Listed }))
	fmt.Fprintf(t, "\nTogether: %s attempts (%s solved) by %s students on %s tasks",
		count(log.Attempts.Len()), count(solved), count(log.Students.Len()), count(tasks))
	if days := log.Attempts.Calendar; days.Dated {
		fmt.Fprintf(t, ", %s to %s (%s)", days.FirstDay.FormattedString(), days.LastDay.FormattedString(), log.Zone)
	}
	t.WriteString(".\n")
	if listed := len(log.Catalogue.Tasks) - unlisted; listed > 0 {
		fmt.Fprintf(t, "Catalogue: %s tasks, %s levels, %s phases. Attempted but not in it: %s.\n",
			count(listed), count(len(log.Catalogue.Levels)), count(len(log.Catalogue.Phases)), count(unlisted))
	}
}
