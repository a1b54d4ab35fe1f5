package catalogue

import (
	"slices"
	"strconv"

	"example.com/pipeline/history"
)

// forwardPerBack is how many of the students' moves between levels must go forward for each that goes back.
const forwardPerBack = 3

// HasTeachingOrder reports whether the order of the levels means anything: a catalogue gives it, their labels count them, or
// the students go through them that way. Otherwise it is only that of ids.
func HasTeachingOrder(c history.Catalogue, students, tasks []int32, studentCount int) bool {
	isFromAttempts := func(task history.Task) bool { return !task.Listed && task.Level != history.None }
	if !slices.ContainsFunc(c.Tasks, isFromAttempts) || areCounted(c.Levels) {
		return true
	}
	forward, back := 0, 0
	latest := slices.Repeat([]int{history.None}, studentCount)
	for i, task := range tasks {
		was, is := latest[students[i]], c.Tasks[task].Level
		switch {
		case is == history.None:
			continue
		case is < was:
			back++
		case is > was && was != history.None:
			forward++
		}
		latest[students[i]] = is
	}
	return forward > forwardPerBack*back
}

// areCounted reports whether the labels are like 1, 2, 3 or "Unit 1", "Unit 2", with at most every other number left out.
func areCounted(levels []history.Level) bool {
	wording := integers.ReplaceAllString(levels[0].Label, "")
	return !slices.ContainsFunc(levels, func(level history.Level) bool {
		number, err := strconv.Atoi(integers.FindString(level.Label))
		return err != nil || number > 2*len(levels) || len(integers.FindAllString(level.Label, 2)) > 1 ||
			integers.ReplaceAllString(level.Label, "") != wording
	})
}
