package run

import (
	"flag"
	"testing"
	"time"

	"example.com/pipeline/internal/config"
)

var exports = flag.String("exports", "../../data/sample", "the exports that BenchmarkBuild reads")

type deaf struct{}

func (deaf) Progress(string, int64, int64) {}
func (deaf) Stage(string, time.Duration)   {}
func (deaf) Suspect(string)                {}
func (deaf) Warn(string)                   {}

// BenchmarkBuild is the worker's whole job in this process, where -cpuprofile and -memprofile can see it.
func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		job := Job{Paths: []string{*exports}, Settings: config.Default(), Scratch: b.TempDir()}
		if err := (build{Job: job, Stage: b.TempDir()}).run(b.Context(), deaf{}); err != nil {
			b.Fatal(err)
		}
	}
}
