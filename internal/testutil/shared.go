// Package testutil holds what the tests of several packages need.
package testutil

import (
	"os"
	"path/filepath"
	"testing"
)

// Root returns the repository's folder.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := filepath.Abs(startingDir)
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above " + startingDir)
	return ""
}

// Taken at the start, because tests may change the working folder.
var startingDir, _ = os.Getwd()

// Shared returns a path in the folder of real data beside the repository, and skips the test where it is absent.
func Shared(t testing.TB, path string) string {
	t.Helper()
	full := filepath.Join(Root(t), "..", "shared", path)
	if _, err := os.Stat(full); err != nil {
		t.Skipf("skipped: the real data at ../shared/%s is absent", path)
	}
	return full
}
