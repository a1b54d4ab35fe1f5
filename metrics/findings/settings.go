package findings

import "fmt"

// Settings are the [findings] table of the settings file.
type Settings struct {
	// MinStudents is how many students must have tried a task before it is tested.
	MinStudents int `toml:"min_students"`
}

// DefaultSettings returns the settings that apply where the file is silent.
func DefaultSettings() Settings { return Settings{MinStudents: 20} }

// Validate names the first key that is out of its range.
func (s Settings) Validate() error {
	if s.MinStudents < 5 {
		return fmt.Errorf("findings.min_students is %d; it must be at least 5", s.MinStudents)
	}
	return nil
}
