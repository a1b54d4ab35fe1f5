package metrics

import "fmt"

// Settings are the metrics table of the settings file.
type Settings struct {
	// TimeCapSeconds is the most that one attempt adds to solving hours and to a student's practice time.
	TimeCapSeconds float64 `toml:"time_cap_seconds"`
	// ClassSize is the fewest newcomers who count as a class when they begin together.
	ClassSize int `toml:"class_size"`
	// ClassMinutes is how close together a class begins.
	ClassMinutes float64 `toml:"class_minutes"`
	// DominantShare is the share of a week's attempts from which one student or class is pointed out.
	DominantShare float64 `toml:"dominant_share"`
	// FeaturedTasks is how many tasks get details of their own.
	FeaturedTasks int `toml:"featured_tasks"`
	// MaxGroups is how many groups get a row of their own; the smaller ones share one.
	MaxGroups int `toml:"max_groups"`
}

// DefaultSettings returns the settings that apply where the file is silent.
func DefaultSettings() Settings {
	return Settings{
		TimeCapSeconds: 3600, ClassSize: 5, ClassMinutes: 15, DominantShare: 0.25, FeaturedTasks: 100, MaxGroups: 500,
	}
}

// Validate names the first key that is out of its range.
func (s Settings) Validate() error {
	for _, setting := range []struct {
		key              string
		value, low, high float64
	}{
		{"time_cap_seconds", s.TimeCapSeconds, 1, 1e9},
		{"class_size", float64(s.ClassSize), 2, 1e6},
		{"class_minutes", s.ClassMinutes, 1, 120},
		{"dominant_share", s.DominantShare, 0.01, 1},
		{"featured_tasks", float64(s.FeaturedTasks), 0, 100},
		{"max_groups", float64(s.MaxGroups), 1, 1e5},
	} {
		if !(setting.value >= setting.low && setting.value <= setting.high) {
			return fmt.Errorf("metrics.%s must be from %.10g to %.10g, not %.10g",
				setting.key, setting.low, setting.high, setting.value)
		}
	}
	return nil
}
