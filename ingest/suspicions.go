package ingest

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/layout"
	"example.com/pipeline/ingest/internal/refusal"
	"example.com/pipeline/ingest/internal/value"
)

// checkHeaders refuses files that could be read, but only into wrong figures.
func (r *reader) checkHeaders(ctx context.Context) error {
	attempts := r.having(history.RoleAttempts)
	numbered := slices.IndexFunc(attempts, func(in *input) bool { return layout.Key(in.layout.ColumnName(layout.ID)) == "id" })
	firstOfLayout := map[string]*input{}
	for _, in := range attempts {
		other := firstOfLayout[in.layout.Duplicates]
		switch spare := in.layout.Spare(); {
		case in.layout.StudentIsID && len(spare) > 0 && numbered >= 0:
			in.Refused = in.refuseIDForStudent("id numbers the attempts in " + attempts[numbered].Name)
		case other != nil && r.settings.ExportKind != separate:
			in.Refused = in.Refuse(0, fmt.Sprintf("holds %s, and %s the same answers as %s", in.layout.Name, other.Name, other.layout.Name),
				`Leave one out with the setting ignore_files or, if no answer is in both, set export_kind = "separate".`)
		default:
			in.Refused = in.checkRoundedIDs(ctx)
		}
		if firstOfLayout[in.layout.Name] == nil {
			firstOfLayout[in.layout.Name] = in
		}
	}
	return nil
}

func (in *input) refuseIDForStudent(why string) error {
	return in.Refuse(in.table.HeaderLine,
		"no column is known as student, and "+why+"; the others are "+refusal.List(in.layout.Spare()), "Say which with --column student=NAME.")
}

// roundedID is how Excel saves a number of 12 digits or more.
var roundedID = regexp.MustCompile(`^[1-9]([.,]\d{1,5})?E\+[1-9]\d$`)

// checkRoundedIDs looks at the first rows, since Excel rounds a whole column.
func (in *input) checkRoundedIDs(ctx context.Context) error {
	for _, role := range []layout.Role{layout.Student, layout.Task} {
		if columns := in.layout.Columns[role]; len(columns) == 1 && in.table.Delimiter != 0 {
			cells, _ := in.table.Sample(ctx, columns[0]) // a text's sample is at hand
			if len(cells) > 0 && !slices.ContainsFunc(cells, func(cell string) bool { return !roundedID.MatchString(cell) }) {
				return in.Refuse(0, fmt.Sprintf("the ids in %s are rounded, like %s, so different ones look alike", in.layout.ColumnName(role), cells[0]),
					"Use the file as it was exported, or open that column as text before you save it in Excel.")
			}
		}
	}
	return nil
}

// checkTimeUnits refuses bare numbers that cannot well be seconds. It judges all files with one header together, so that
// a quiet week of idle tabs stops nothing.
func (r *reader) checkTimeUnits(context.Context) error {
	const enoughToTell = 50
	type counts struct{ all, long, brief int }
	inputs := slices.DeleteFunc(r.having(history.RoleAttempts), func(in *input) bool {
		return !in.decoded.UnitAssumed || (in.table.Delimiter != 0 && in.decoded.Times == value.NumberEvidence{})
	})
	byHeader := map[string]counts{}
	for _, in := range inputs {
		d, sum := in.decoded, byHeader[in.layout.Header.Signature()]
		byHeader[in.layout.Header.Signature()] = counts{sum.all + d.Timed, sum.long + d.LongTimes, sum.brief + d.BriefTimes}
	}
	for _, in := range inputs {
		sum := byHeader[in.layout.Header.Signature()]
		if sum.all < enoughToTell || 2*max(sum.long, sum.brief) <= sum.all || in.decoded.Timed == 0 {
			continue
		}
		symptom, likely := "over an hour", "ms"
		if sum.brief > sum.long {
			symptom, likely = "under a twentieth of a second", "days"
		}
		in.Refused = in.Refuse(0, fmt.Sprintf("%s states no unit, and as seconds most times would be %s", in.layout.ColumnName(layout.Time), symptom),
			fmt.Sprintf(`Set time_unit in the settings, such as time_unit = %q, or "s" if they are seconds.`, likely))
		break
	}
	return nil
}
