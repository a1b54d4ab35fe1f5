package requirements

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/pipeline/history"
	"example.com/pipeline/table"
)

// Settings are the requirements table of the settings file.
type Settings struct {
	// Measure names the requirements to measure besides those with a target, or holds "all" or "none". If it is empty, all are
	// measured on RoboMission's logs and none on others.
	Measure []string `toml:"measure"`
	// MinCases is the fewest cases that get a verdict.
	MinCases int `toml:"min_cases"`
	// MinStudents is the fewest students that those cases must come from.
	MinStudents int `toml:"min_students"`
	// BestShare is the share of students, by ability, who count as the best.
	BestShare float64 `toml:"best_share"`
	// LoopConcepts are the catalogue's names for loops.
	LoopConcepts []string `toml:"loop_concepts"`
	// ConditionalConcepts are the catalogue's names for conditional statements.
	ConditionalConcepts []string `toml:"conditional_concepts"`
	// Targets gives, by requirement, the share of cases that must meet it. Without one there is no verdict.
	Targets map[string]float64 `toml:"targets"`
}

const measureAll, measureNone = "all", "none"

// DefaultSettings returns the settings that apply where the file is silent.
func DefaultSettings() Settings {
	return Settings{
		MinCases: 30, MinStudents: 5, BestShare: 0.1, Targets: map[string]float64{},
		LoopConcepts:        []string{history.ConceptRepeat, history.ConceptWhile, "for", "loop", "loops"},
		ConditionalConcepts: []string{history.ConceptIf, history.ConceptElse, "conditional", "conditionals"},
	}
}

// Validate names the first key that is unknown or out of its range.
func (s Settings) Validate() error {
	switch {
	case s.MinCases < 1:
		return fmt.Errorf("requirements.min_cases must be 1 or more, not %d", s.MinCases)
	case s.MinStudents < 1:
		return fmt.Errorf("requirements.min_students must be 1 or more, not %d", s.MinStudents)
	case !(s.BestShare > 0 && s.BestShare <= 1):
		return fmt.Errorf("requirements.best_share must be above 0 and at most 1, not %g", s.BestShare)
	}
	for _, name := range s.Measure {
		if name != measureAll && name != measureNone && !slices.Contains(names(), name) {
			return fmt.Errorf("requirements.measure has %q, which is not a requirement; write %q, %q, or any of %s",
				name, measureAll, measureNone, strings.Join(names(), ", "))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Targets)) {
		if !slices.Contains(names(), name) {
			return fmt.Errorf("requirements.targets.%s is not a requirement; they are %s", name, strings.Join(names(), ", "))
		}
		if target := s.Targets[name]; !(target >= 0 && target <= 1) {
			return fmt.Errorf("requirements.targets.%s must be from 0 to 1, not %g", name, target)
		}
	}
	return nil
}

// chosen lists the requirements to measure on a log. They are RoboMission's, so other logs get only those asked for.
func (s Settings) chosen(log *history.Log) []requirement {
	if slices.Contains(s.Measure, measureAll) || len(s.Measure) == 0 && slices.ContainsFunc(log.Files, history.File.IsRoboMission) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(r requirement) bool {
		return math.IsNaN(s.target(r.name)) && !slices.Contains(s.Measure, r.name)
	})
}

// target is NaN unless the user set one.
func (s Settings) target(name string) float64 {
	if target, set := s.Targets[name]; set {
		return target
	}
	return math.NaN()
}

func names() []string {
	return table.Map(all, func(r requirement) string { return r.name })
}
