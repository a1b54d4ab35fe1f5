package analysis

import (
	"cmp"

	"example.com/pipeline/estimate"
	"example.com/pipeline/metrics"
	"example.com/pipeline/metrics/findings"
	"example.com/pipeline/metrics/requirements"
)

// Settings are the tables of the settings file that shape the figures.
type Settings struct {
	Models       estimate.Settings     `toml:"models"`
	Metrics      metrics.Settings      `toml:"metrics"`
	Requirements requirements.Settings `toml:"requirements"`
	Findings     findings.Settings     `toml:"findings"`
}

// DefaultSettings returns the settings that apply where the file is silent.
func DefaultSettings() Settings {
	return Settings{
		Models:       estimate.DefaultSettings(),
		Metrics:      metrics.DefaultSettings(),
		Requirements: requirements.DefaultSettings(),
		Findings:     findings.DefaultSettings(),
	}
}

// Validate names the first key that is out of its range.
func (s Settings) Validate() error {
	return cmp.Or(s.Models.Validate(), s.Metrics.Validate(), s.Requirements.Validate(), s.Findings.Validate())
}
