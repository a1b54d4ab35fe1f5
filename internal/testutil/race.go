package testutil

import (
	"runtime/debug"
	"slices"
	"testing"
)

// RaceDetector reports whether the tests were built with -race.
func RaceDetector() bool {
	build, known := debug.ReadBuildInfo()
	return known && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// NeedsUsualMemory skips a test of a memory limit under the race detector, which takes several times the memory.
func NeedsUsualMemory(t testing.TB) {
	t.Helper()
	if RaceDetector() {
		t.Skip("skipped: the race detector takes more memory than the limit allows")
	}
}
