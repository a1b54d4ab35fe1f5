package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"example.com/pipeline/internal/console"
	"example.com/pipeline/internal/duck"
)

// release is set by scripts/release.
var release string

type versionCommand struct{}

func (versionCommand) Help() string { return "Example:\n\n\tpipeline version" }

func (versionCommand) Run(user *console.Console) error {
	_, err := fmt.Fprintf(user, "pipeline %s (%s, %s/%s)\nDuckDB %s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, duck.Version())
	return err
}

// version is the release, or else the tag or commit that Go stamped into the build.
func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "devel"
}
