package page

import (
	"math"
	"slices"
	"strconv"

	"example.com/pipeline/report/internal/chart"
	"example.com/pipeline/table"
	"example.com/pipeline/table/schema"
)

const (
	mostLevels = 100
	// fewTasks is how many tasks the levels' tables show before they are folded.
	fewTasks = 150
)

type levelsView struct {
	Overview            grid
	Figure              figure
	Levels              []levelView
	Unfolded, Unordered bool
	Shades              shadeKey
}

type levelView struct {
	Anchor, Title string
	Level         namedRow
	Tasks         grid
	Findings      []finding
	// The rest is the evidence of its findings, if it has any.
	Mentions []mention
	Figures  []figure
	Compared grid
}

func levelTitle(level table.Row) string {
	if schema.Name.At(level) == schema.Level.At(level) {
		return labelled("Level", schema.Level.At(level))
	}
	return joinParts(labelled("Level", schema.Level.At(level)), schema.Name.At(level))
}

func levelAnchor(level table.Row) string { return anchor("level", schema.Level.At(level)) }

func levelLink(level table.Row) string {
	if level.Index >= mostLevels {
		return "#levels"
	}
	return "#" + levelAnchor(level)
}

func levels(s *source) levelsView {
	t, tasks := s.table(schema.LevelsTable), s.tasks.table
	byLevel := s.tasks.byLevel()
	_, students := span(t.Of(schema.Students).Floats())
	open := s.findings.onLevels()
	name := field{Head: "Level", Class: textClass, fill: func(c *cell, row int) {
		*c = cell{text: levelTitle(t.Row(row)), link: levelLink(t.Row(row)), class: textClass}
		if open[schema.Level.At(t.Row(row))] != nil {
			c.class += " flag"
		}
	}}
	success, time := s.shading.successAndTime(t)
	view := levelsView{
		Figure: difficultyByLevel(s, byLevel), Unfolded: tasks.Rows() <= fewTasks, Unordered: schema.LevelsUnordered.At(s.summary), Shades: s.shadeKey(),
		Overview: topGrid(t, mostLevels, name, show(t, schema.Tasks, "Tasks"), show(t, schema.Attempts, "Attempts"),
			show(t, schema.Students, "Students").barred(students), show(t, schema.StudentsSolved, "Solved one").sub("students"),
			show(t, schema.Mastered, "Mastered").sub("students"), success, time, show(t, schema.Difficulty, "Difficulty").sub("logits")),
	}
	success, time = s.taskFields(allTime)
	fields := func(success field) []field {
		return []field{
			s.tasks.nameField(), show(tasks, schema.Phase, "Phase").verbatim(), show(tasks, schema.Attempts, "Attempts"),
			success, show(tasks, schema.Difficulty, "Difficulty"), time,
		}
	}
	// A finding on a level quotes first tries.
	usual, quoted := fields(success), fields(show(tasks, schema.FirstTryRatio, "First try").shaded(s.shading, schema.Students.In(tasks)))
	for _, level := range first(t.All(), mostLevels) {
		all := byLevel.rows[schema.Level.At(level)]
		listed := slices.DeleteFunc(slices.Clone(all), func(row int) bool { return !s.tasks.isListed[row] })
		panel, shown := levelView{Anchor: levelAnchor(level), Title: levelTitle(level), Level: namedRow(level)}, usual
		if entries := open[schema.Level.At(level)]; entries != nil {
			panel.addEvidence(s, entries, name)
			shown = quoted
		}
		panel.Tasks = newGrid(listed, shown...).outOf(len(all), "task", tasks)
		view.Levels = append(view.Levels, panel)
	}
	return view
}

// addEvidence shows a level's findings, beside the next level if the two are out of order.
func (v *levelView) addEvidence(s *source, entries []*entry, name field) {
	for _, e := range entries {
		v.Findings, v.Mentions = append(v.Findings, e.Findings...), append(v.Mentions, mentionOf(e))
	}
	t, rows := v.Level.Table, []int{v.Level.Index}
	if next := v.Level.Index + 1; next < t.Rows() && slices.ContainsFunc(v.Findings, func(f finding) bool { return f.kind == schema.LevelOrder }) {
		rows = append(rows, next)
		v.Compared = newGrid(rows, name, show(t, schema.FirstTryRatio, "First try"), show(t, schema.Difficulty, "Difficulty"))
	}
	v.Figures = drawn(levelEvidence(s, table.Map(rows, t.Row)))
}

// difficultyByLevel spreads each level's tasks, in teaching order, along a line at the level's mean.
func difficultyByLevel(s *source, byLevel grouping) figure {
	const width = 0.76
	t, tasks := s.table(schema.LevelsTable), s.tasks.table
	places := slices.Repeat([]float64{math.NaN()}, tasks.Rows())
	means := chart.Spans{Name: "the level's mean", Ink: chart.Grey, Y: t.Of(schema.Difficulty).Floats()}
	labels := t.Of(schema.Level).Texts()
	for i, label := range labels {
		left, rows := float64(i)-width/2, byLevel.rows[label]
		means.From, means.To = append(means.From, left), append(means.To, left+width)
		for j, row := range rows {
			places[row] = left + width*(float64(j)+0.5)/float64(len(rows))
		}
	}
	difficulty := tasks.Of(schema.Difficulty)
	dots := s.tasks.dots(func(row int) float64 { return places[row] }, difficulty.Float, schema.Attempts.In(tasks), difficulty)
	title, hint := "Difficulty in teaching order", "Levels should climb from left to right, each with its tasks close together."
	if schema.LevelsUnordered.At(s.summary) {
		title, hint = "Difficulty by level", "Each level should have its tasks close together."
	}
	return s.tasks.dotsFigure(title, hint, chart.Chart{
		Height: 300, X: levelAxis(labels, table.Map(allRows(t), func(row int) float64 { return float64(row) })), Y: difficultyAxis,
		Layers: append([]chart.Layer{means}, dots...),
	})
}

// levelAxis labels as many levels as fit on a phone. Levels with long labels go by their place in the teaching order.
func levelAxis(labels []string, places []float64) chart.Axis {
	const mostLabels, letters = 12, 36
	axis, numbered := chart.Axis{Title: "level"}, false
	for _, label := range labels {
		if len(label) > letters/min(len(labels), mostLabels) {
			axis.Title, numbered = "level, by its place in the table", true
		}
	}
	for i := 0; i < len(labels); i += (len(labels) + mostLabels - 1) / mostLabels {
		tick := chart.Tick{Value: places[i], Label: labels[i]}
		if numbered {
			tick.Label = strconv.Itoa(i + 1)
		}
		axis.Ticks = append(axis.Ticks, tick)
	}
	return axis
}
