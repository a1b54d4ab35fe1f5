package page

import (
	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const mostChanges = 100

type changesView struct {
	Leading, Rest []change
	Omitted       int
}

type change struct {
	Name, Link, When, Note string
	Verdict, Tone          string
	// Outlook says what a verdict of too early waits for.
	Outlook string
	Lines   []fact
}

var (
	sourceWords  = map[schema.ChangeSource]string{schema.Detected: "a step in the log, about ", schema.FromCatalogue: "edited in the catalogue, ", schema.Declared: "declared for "}
	verdictTones = map[schema.ChangeVerdict]string{schema.Easier: "easier", schema.Harder: "harder"}
)

// changes puts what users did before what was only detected.
func changes(s *source) changesView {
	t := s.table(schema.ChangesTable)
	source := schema.Source.In(t)
	edits := rowsWhere(t, func(row int) bool { return source.At(row) != schema.Detected })
	rows := first(append(edits, rowsWhere(t, func(row int) bool { return source.At(row) == schema.Detected })...), mostChanges)
	view := changesView{Omitted: t.Rows() - len(rows)}
	view.Leading, view.Rest = fold(table.Map(rows, func(row int) change { return newChange(s, t.Row(row)) }))
	return view
}

func newChange(s *source, r table.Row) change {
	verdict := schema.HelpVerdict.At(r)
	c := change{
		Name: schema.Name.At(r), When: sourceWords[schema.Source.At(r)] + formatCell(r, schema.Date), Note: schema.ChangeNote.At(r),
		Verdict: string(verdict), Tone: verdictTones[verdict], Outlook: schema.Caveat.At(r),
	}
	if task, known := s.tasks.byID[schema.Task.At(r)]; known {
		c.Link = s.tasks.link(task)
	}
	if r.Has(schema.StudentsNeeded) {
		c.Outlook = "It needs about " + counted(schema.StudentsNeeded.At(r), "more student") + "."
	}
	fromTo := func(before, after table.AnyKey) string { return formatCell(r, before) + " → " + formatCell(r, after) }
	success := fromTo(schema.BeforeRatio, schema.AfterRatio) + " at the first try, of " + formatCell(r, schema.BeforeStudents) + " and " +
		counted(schema.AfterStudents.At(r), "student") + "."
	if r.Has(schema.Effect) {
		success += " Adjusted: " + signed(r.Float(schema.EffectPoints), 0) + " points, or " + signed(r.Float(schema.Effect), usualPlaces) +
			" logits (" + effectInterval(r) + ")."
	}
	c.Lines = []fact{{"Success", success}}
	if r.Has(schema.TimeRatio) {
		c.Lines = append(c.Lines, fact{"Time", fromTo(schema.BeforeTime, schema.AfterTime) + ": " + directionWord(schema.TimeChange.At(r), "slower", "faster") +
			". Adjusted: " + formatCell(r, schema.TimeRatio) + " times as long (" + timeInterval(r) + ")."})
	}
	if r.Has(schema.LeavingEffect) {
		c.Lines = append(c.Lines, fact{"Leaving", fromTo(schema.BeforeLeaving, schema.AfterLeaving) + " left for good here: " +
			directionWord(schema.LeavingChange.At(r), "more", "fewer") + ", allowing for those weeks' leaving elsewhere."})
	}
	return c
}

func signed(value float64, places int) string {
	text := formatDecimal(value, places)
	if value > 0 && text != formatDecimal(0, places) {
		return "+" + text
	}
	return text
}

func effectInterval(r table.Row) string {
	return signed(r.Float(schema.EffectLow), usualPlaces) + " to " + signed(r.Float(schema.EffectHigh), usualPlaces)
}

func timeInterval(r table.Row) string {
	return formatCell(r, schema.TimeRatioLow) + " to " + formatCell(r, schema.TimeRatioHigh)
}

func directionWord(d schema.Direction, up, down string) string {
	return map[schema.Direction]string{schema.Up: up, schema.Down: down, schema.WithinNoise: "no clear difference"}[d]
}

// changeMarks draws a task's edits and steps across a chart by date.
func changeMarks(changes grouping, id string) []chart.Layer {
	edits, steps := chart.Marks{Name: "edit", Ink: chart.Green}, chart.Marks{Name: "step", Ink: chart.Orange}
	for _, r := range table.Map(changes.rows[id], changes.table.Row) {
		marks := &edits
		if schema.Source.At(r) == schema.Detected {
			marks = &steps
		}
		marks.At = append(marks.At, r.Float(schema.Date))
	}
	return []chart.Layer{edits, steps}
}
