package ingest

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/ingest/internal/decode"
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

// roundedID is how Excel saves a number of 12 digits or more, and other programs one of 16 or more.
var roundedID = regexp.MustCompile(`^[1-9]([.,]\d{1,5})?E\+[1-9]\d$|^[1-9][.,]\d+e\+\d\d$`)

// checkRoundedIDs looks at the first rows, since Excel rounds a whole column.
func (in *input) checkRoundedIDs(ctx context.Context) error {
	for _, role := range []layout.Role{layout.Student, layout.Task} {
		if columns := in.layout.Columns[role]; len(columns) == 1 && in.table.Delimiter != 0 {
			cells := in.table.Sample(ctx, columns[0])
			if len(cells) > 0 && !slices.ContainsFunc(cells, func(cell string) bool { return !roundedID.MatchString(value.ID(cell)) }) {
				return in.Refuse(0, fmt.Sprintf("the ids in %s are rounded, like %s, so different ones look alike", in.layout.ColumnName(role), cells[0]),
					"Use the file as it was exported, or open that column as text before you save it in Excel.")
			}
		}
	}
	return nil
}

// So many times can tell a unit.
const enoughTogether, enoughAlone = 10, 50

// checkTimeUnits refuses bare numbers that cannot well be seconds. It judges all files with one header together, and one
// by itself only if it is large, so that a quiet week of idle tabs stops nothing.
func (r *reader) checkTimeUnits(context.Context) error {
	inputs := slices.DeleteFunc(r.having(history.RoleAttempts), func(in *input) bool {
		return !in.decoded.UnitAssumed || in.decoded.Timed.All == 0 || in.decoded.TimesAreSpelled()
	})
	byHeader := map[string]decode.TimeCounts{}
	for _, in := range inputs {
		own, sum := in.decoded.Timed, byHeader[in.signature]
		byHeader[in.signature] = decode.TimeCounts{All: sum.All + own.All, Instant: sum.Instant + own.Instant, Slow: sum.Slow + own.Slow, Idle: sum.Idle + own.Idle}
	}
	areAllOdd := func(signature string) bool {
		return !slices.ContainsFunc(inputs, func(in *input) bool {
			symptom, _ := in.oddAsSeconds(in.decoded.Timed)
			return in.signature == signature && symptom == ""
		})
	}
	for _, in := range inputs {
		symptom, likely := in.oddAsSeconds(in.decoded.Timed)
		ofAll, _ := in.oddAsSeconds(byHeader[in.signature])
		if symptom == "" || (in.decoded.Timed.All < enoughAlone && (ofAll == "" || byHeader[in.signature].All < enoughTogether)) {
			continue
		}
		in.Refused = r.ask(in, areAllOdd(in.signature), fmt.Sprintf("%s states no unit, and as seconds %s", in.layout.ColumnName(layout.Time), symptom),
			`Set time_unit, which is "s" if they are seconds, for all files or in an entry such as:`, refusal.Setting("time_unit", likely))
	}
	return nil
}

// oddAsSeconds knows that even the longest tasks have some quick answers, while milliseconds have hardly any under 300.
func (in *input) oddAsSeconds(times decode.TimeCounts) (symptom, likelyUnit string) {
	switch {
	case 2*times.Idle > times.All:
		return "most times would be over half an hour", "ms"
	case times.All >= enoughAlone && float64(times.Slow) > 0.97*float64(times.All):
		return "nearly all times would be over 5 minutes", "ms"
	case in.layout.NamesAReaction() && 2*times.Slow > times.All:
		return "most responses would take over 5 minutes", "ms"
	case 2*times.Instant > times.All:
		return "most times would be under a twentieth of a second", "days"
	}
	return "", ""
}

// checkOutcomes refuses an outcome that cannot be read and is in several attempts, since leaving those out would bend every
// success ratio. One attempt in several cumulative exports is still one.
func (r *reader) checkOutcomes(context.Context) error {
	seenIn := map[string][3]int64{}
	for _, in := range r.having(history.RoleAttempts) {
		for _, word := range slices.Sorted(maps.Keys(in.decoded.UnreadOutcomes)) {
			unread := in.decoded.UnreadOutcomes[word]
			other, seen := seenIn[word]
			if seenIn[word] = unread.Attempt; in.Refused == nil && (unread.Rows > 1 || (seen && other != unread.Attempt)) {
				in.Refused = in.Refuse(unread.First.Line,
					fmt.Sprintf("%s: %s; it recurs, and the success ratios would be wrong without those rows", unread.First.Reason, refusal.Quote(unread.Cell)),
					in.decoded.Examples[unread.First.Reason].Remedy)
			}
		}
	}
	return nil
}
