package findings

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// percent rounds as the page does, so that a sentence agrees with the figures under it.
func percent(share float64) string { return table.FormatRatio(share) }

// smallPercent keeps a decimal where a whole number would say too little.
func smallPercent(share float64) string {
	if share > 0 && share < 0.03 {
		return fmt.Sprintf("%.1f%%", max(0.1, 100*share))
	}
	return percent(share)
}

// hours is like "2.6 hours", "1,204 hours" or, of less than one, "12 min".
func hours(seconds float64) string {
	switch value := seconds / 3600; {
	case value < 1:
		return table.FormatDuration(seconds)
	case value < 10:
		return fmt.Sprintf("%.1f hours", value)
	default:
		return count(math.Round(value)) + " hours"
	}
}

func count[T int | float64](n T) string { return humanize.Comma(int64(n)) }

func plural(n int, noun string) string { return count(n) + " " + english.PluralWord(n, noun, "") }

// byDirection picks the word for a value above or below zero.
func byDirection(value float64, above, below string) string {
	if value > 0 {
		return above
	}
	return below
}

// harderBy words a difference in difficulty: "1.4 logits easier".
func harderBy(logits float64) string {
	return fmt.Sprintf("%.1f logits %s", math.Abs(logits), byDirection(logits, "harder", "easier"))
}

// slowerBy words a difference in log time: "2.1 times as fast".
func slowerBy(logTime float64) string {
	return fmt.Sprintf("%.1f times as %s", math.Exp(math.Abs(logTime)), byDirection(logTime, "long", "fast"))
}

// names lists some tasks, of many only the first.
func (s *survey) names(tasks []int) string {
	return series(tasks, func(task int) string { return s.Tasks[task].Name })
}

// series names some items, of many only the first.
func series[T any](items []T, name func(T) string) string {
	names := table.Map(named(items), name)
	if more := len(items) - len(names); more > 0 {
		names = append(names, count(more)+" more")
	}
	return english.WordSeries(names, "and")
}

// named are the items that a series names.
func named[T any](items []T) []T {
	const most = 4
	if len(items) > most {
		return items[:most-1]
	}
	return items
}

// levelName is like "level 7 (comparing)".
func (s *survey) levelName(level int) string {
	return titled("level", s.Levels[level].Label, s.Levels[level].Name)
}

func (s *survey) phaseName(phase int) string {
	return titled("phase", s.Phases[phase].Label, s.Phases[phase].Name)
}

func titled(noun, label, name string) string {
	if name == "" || name == label {
		return noun + " " + label
	}
	return noun + " " + label + " (" + name + ")"
}

// restOf names a task's peers.
func (s *survey) restOf(task int, peers []int) string {
	level := s.Tasks[task].Level
	switch {
	case level == history.None:
		return "the other tasks"
	case len(peers) < len(s.byLevel[level]):
		return "the comparable tasks of level " + s.Levels[level].Label
	}
	return "the rest of level " + s.Levels[level].Label
}

// audienceCaveat explains why harder tasks are solved about as often as easier ones.
func (s *survey) audienceCaveat(harder, easier []int) string {
	const aboutAsOften = 0.03
	if s.successOf(harder...) < s.successOf(easier...)-aboutAsOften {
		return ""
	}
	return ", though the harder tasks go to stronger students"
}

func capitalised(sentence string) string { return strings.ToUpper(sentence[:1]) + sentence[1:] }
