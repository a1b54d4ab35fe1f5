package changes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/dustin/go-humanize/english"

	"example.com/pipeline/history"
	"example.com/pipeline/table/schema"
)

// turn is a point in a task's history: an edit, a step, or both.
type turn struct {
	// span is the days on which it is not known which version students met. They count on neither side.
	span
	day    arrow.Date32
	source schema.ChangeSource
	// note is for the table, and cause is the edit as a clause.
	note, cause string
	steps       [aspects]*step
}

// leading is the aspect in which a detected turn was found first.
func (t turn) leading() Aspect {
	if t.steps[Success] != nil {
		return Success
	}
	return Time
}

// among gives the days from the turn before this one to the turn after it.
func (t turn) among(turns []turn) around {
	days := around{span{dawn, t.from}, span{t.to, never}}
	for _, other := range turns {
		if other.day < t.day {
			days.before.from = max(days.before.from, other.to)
		} else if other.day > t.day {
			days.after.to = min(days.after.to, other.from)
		}
	}
	return days
}

func byDay(a, b turn) int { return cmp.Compare(a.day, b.day) }

// listEdits gathers, by task, the declared changes and the catalogues' edits. Those that may be one and the same are joined.
func (s *study) listEdits() (map[int][]turn, error) {
	// A change just after the last export is awaited. A later one belongs to another report, as under --as-of.
	const awaitedDays = 28
	edits, tasks := map[int][]turn{}, s.Log.Catalogue.Tasks
	add := func(task int, edit turn) {
		if from := s.Log.Period.From; from != nil && edit.to <= *from {
			return
		}
		same := slices.IndexFunc(edits[task], func(known turn) bool {
			return edit.from <= known.day && known.day <= edit.to && known.source == schema.Declared
		})
		if same < 0 {
			edits[task] = append(edits[task], edit)
		} else if known := &edits[task][same]; !strings.Contains(known.note, edit.note) {
			known.note = strings.TrimSpace(known.note + " " + edit.note)
		}
	}
	if len(s.Declared) > 0 {
		find := TaskFinder(tasks)
		for _, d := range s.Declared {
			if s.Log.Attempts.Calendar.Dated && d.Day > s.AsOf+awaitedDays {
				continue
			}
			task, err := find(d.Task)
			if err != nil {
				return nil, err
			}
			add(task, turn{span: span{d.Day, d.Day}, day: d.Day, source: schema.Declared, note: d.Note, cause: "a change is declared for " + d.Day.FormattedString()})
		}
	}
	for task := range tasks {
		for _, edit := range tasks[task].Edits {
			if edit.After < s.AsOf {
				add(task, fromCatalogue(edit))
			}
		}
	}
	return edits, nil
}

func fromCatalogue(edit history.Edit) turn {
	words := fmt.Sprintf("%s changed in the catalogue between %s and %s",
		english.WordSeries(edit.Fields, "and"), edit.After.FormattedString(), edit.By.FormattedString())
	return turn{span: span{edit.After + 1, edit.By + 1}, day: edit.By, source: schema.FromCatalogue, note: "Its " + words + ".", cause: "its " + words}
}

// turnsOf lists a task's edits and steps in order. A step that may be the effect of an edit, or of what made another, joins it.
func (s *study) turnsOf(task int) []turn {
	turns := slices.Clone(s.edits[task])
	for aspect, t := range s.tracks {
		for _, found := range t.steps(task) {
			at := t.owner(task, found, turns)
			if at == nil {
				turns = append(turns, turn{span: span{found.day, found.day}, day: found.day, source: schema.Detected})
				at = &turns[len(turns)-1]
			}
			at.steps[aspect] = &found
		}
	}
	slices.SortStableFunc(turns, byDay)
	return turns
}

// owner returns the nearest turn if the step belongs to it, with its days mended by what the step shows.
func (t *track) owner(task int, found step, turns []turn) *turn {
	distance := func(at *turn) arrow.Date32 { return max(0, at.from-found.day, found.day-at.to) }
	var nearest *turn
	for i := range turns {
		if at := &turns[i]; at.steps[t.aspect] == nil && (nearest == nil || distance(at) < distance(nearest)) {
			nearest = at
		}
	}
	switch {
	case nearest == nil:
	case distance(nearest) == 0 && nearest.source == schema.FromCatalogue:
		nearest.span, nearest.day = span{found.day, found.day}, found.day
	case t.fits(task, found, nearest.span):
	case distance(nearest) <= history.WeekDays: // as when a change reaches students some days after it was made
		nearest.span = span{min(nearest.from, found.day), max(nearest.to, found.day)}
	default:
		return nil
	}
	return nearest
}
