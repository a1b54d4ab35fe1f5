package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/pipeline/history"
	"example.com/pipeline/metrics/internal/contrast"
	"example.com/pipeline/table"
)

// The parts of min_gap at which a gap between the means of two levels is reported, and from which it is graded.
const (
	leastLevelGap = 0.2
	largeLevelGap = 0.5
)

// findLevelOrder looks for levels that are harder than the next. A level's difficulty is the mean over its attempted tasks
// that are still on offer.
func findLevelOrder(s *survey, known explained) []finding {
	if s.Unordered {
		return nil
	}
	levels := make([][]int, len(s.Levels))
	for i, task := range s.Tasks {
		if task.Level != history.None && !task.Retired && !math.IsNaN(s.calibration.Difficulty[i]) {
			levels[task.Level] = append(levels[task.Level], i)
		}
	}
	var findings []finding
	for level := 0; level+1 < len(levels); level++ {
		this, next := s.linked(levels[level]), s.linked(levels[level+1])
		if !s.comparable(this, next) {
			continue
		}
		gap := s.levelGap(this, next)
		if gap.Value < s.MinGap*leastLevelGap || gap.Value <= contrast.OneSided95*gap.SE() {
			continue
		}
		f := s.describeOrder(level, this, next, gap.Value)
		if this, next := table.Filter(this, known.isSound), table.Filter(next, known.isSound); len(this) > 0 && len(next) > 0 {
			f.covered = s.levelGap(this, next).Value <= 0 // the tasks' own findings say it all
		}
		findings = append(findings, f)
	}
	return findings
}

// comparable reports whether two levels are on one scale, and each has enough first tries.
func (s *survey) comparable(this, next []int) bool {
	tries := min(s.firstTriesAt(this).Attempts, s.firstTriesAt(next).Attempts)
	return int(tries) >= s.MinStudents && len(s.linked([]int{this[0], next[0]})) == 2
}

func (s *survey) levelGap(this, next []int) contrast.Estimate {
	return average(table.Map(this, s.difficulty)).Minus(average(table.Map(next, s.difficulty)))
}

func (s *survey) describeOrder(level int, this, next []int, gap float64) finding {
	f := finding{
		subject: aboutLevel(level, history.None), reach: this, severity: graded(gap, s.MinGap*largeLevelGap),
		evidence: fmt.Sprintf("%s is %s than %s, which follows it: first-try success is %s against %s%s.",
			capitalised(s.levelName(level)), harderBy(gap), s.levelName(level+1),
			percent(s.successOf(this...)), percent(s.successOf(next...)), s.audienceCaveat(this, next)),
	}
	hardest := slices.Clone(this)
	slices.SortStableFunc(hardest, func(a, b int) int { return cmp.Compare(s.calibration.Difficulty[b], s.calibration.Difficulty[a]) })
	f.named = hardest[:min(2, len(hardest))]
	f.action = fmt.Sprintf("Ease level %[1]s, starting with %[3]s; or swap the two, if level %[2]s does not build on level %[1]s.",
		s.Levels[level].Label, s.Levels[level+1].Label, s.names(f.named))
	return f
}
