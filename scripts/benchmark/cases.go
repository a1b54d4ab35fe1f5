package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"
)

type testCase struct {
	name, about string
	// simulate holds the flags of `pipeline simulate`; cases with the same flags and no reshape share their input.
	simulate  string
	reshape   func(file string) error // rewrites each attempts.csv
	command   []string                // `run` by default
	settings  string
	before    preparation
	baselines bool
}

func runWith(flags ...string) []string {
	return append([]string{"run", "EXPORTS", "--out", "OUT"}, flags...)
}

const (
	small      = "--attempts 160000 --students 8000 --tasks 81"
	million    = "--attempts 1000000 --students 22000 --tasks 2000"
	tenMillion = "--attempts 10000000 --students 221000 --tasks 2000 --weeks 52"
	withGroups = tenMillion + " --concepts 200 --groups 500"
)

var sizes = []testCase{
	{name: "160k", about: "160,000 attempts, 8,000 students, 81 tasks", simulate: small, baselines: true},
	{name: "1m", about: "1 million attempts, 22,000 students, 2,000 tasks", simulate: million, baselines: true},
	{name: "10m", about: "10 million attempts in 52 files, 221,000 students, 2,000 tasks", simulate: tenMillion, baselines: true},
	{name: "100m", about: "100 million attempts with ends, 2.2 million students, 200 concepts and 500 groups",
		simulate: "--attempts 100000000 --students 2210000 --tasks 2000 --weeks 52 --concepts 200 --groups 500", reshape: addColumn("end", endOf)},
}

var shapes = []testCase{
	{name: "160k-plain", about: "160k without a catalogue", simulate: small, reshape: dropCatalogue, baselines: true},
	{name: "1m-plain", about: "1m without a catalogue", simulate: million, reshape: dropCatalogue, baselines: true},
	{name: "10m-plain", about: "10m without a catalogue", simulate: tenMillion, reshape: dropCatalogue, baselines: true},
	{name: "3m-plain", about: "3 million attempts on 50,000 tasks, without a catalogue", simulate: "--attempts 3000000 --tasks 50000", reshape: dropCatalogue, baselines: true},
	{name: "concepts", about: "10m with 200 concepts", simulate: tenMillion + " --concepts 200"},
	{name: "groups", about: "10m with 200 concepts and 500 groups", simulate: withGroups},
	{name: "ends", about: "groups with ends, a tenth of 100m", simulate: withGroups, reshape: addColumn("end", endOf)},
	{name: "answers", about: "groups with answers", simulate: withGroups, reshape: addColumn("answer", answerAmong(20))},
	{name: "sql", about: "10m through a [[files]] entry's SQL", simulate: tenMillion, settings: filesWithSQL},
	{name: "notes", about: "10m again, with 1,000 notes typed into its workbook", simulate: tenMillion, before: typeNotes(1000)},
	{name: "term", about: "groups with --from", simulate: withGroups, command: runWith("--from", "2025-09-01")},
	{name: "class", about: "groups with --group", simulate: withGroups, command: runWith("--group", "group-7")},
	{name: "parquet", about: "10m as Parquet", simulate: tenMillion + " --format parquet"},
	{name: "zip", about: "10m in zip bundles", simulate: tenMillion, reshape: toZip},
	{name: "gzip", about: "10m as .csv.gz", simulate: tenMillion, reshape: toGzip},
	{name: "semicolon", about: "10m with semicolons, CRLF and dates like 31.12.2025 10:00:00", simulate: tenMillion, reshape: toLocal},
	{name: "uuid", about: "10m with UUIDs for attempts, students and tasks", simulate: tenMillion, reshape: toUUIDs},
	{name: "one-student", about: "10m, with a million of them by one student", simulate: tenMillion, reshape: toOneBusyStudent},
	{name: "many-tasks", about: "10 million attempts on 50,000 tasks", simulate: "--attempts 10000000 --students 221000 --tasks 50000 --weeks 52"},
	{name: "many-students", about: "10 million attempts by 2 million students", simulate: "--attempts 10000000 --students 2000000 --tasks 2000 --weeks 52"},
	{name: "tutor", about: "10 million attempts on 81 tasks under the mastery tutor", simulate: "--attempts 10000000 --tasks 81 --students 500000"},
	{name: "cumulative", about: "1 million attempts in 52 cumulative exports, 1% of each since changed", simulate: million + " --weeks 52 --cumulative", reshape: toOutdated, baselines: true},
	{name: "cumulative-plain", about: "cumulative without a catalogue", simulate: million + " --weeks 52 --cumulative", baselines: true,
		reshape: func(file string) error { return errors.Join(toOutdated(file), dropCatalogue(file)) }},
	{name: "one-file", about: "10 million attempts of one week, in one file", simulate: "--attempts 10000000 --students 221000 --tasks 2000 --weeks 1"},
	{name: "small-files", about: "1 million attempts in 1,000 files", simulate: "--attempts 1000000 --tasks 81 --weeks 1000"},
	{name: "bounded", about: "10m with --memory 600MB", simulate: tenMillion, command: runWith("--memory", "600MB")},
	{name: "check", about: "`check` of 10m", simulate: tenMillion, command: []string{"check", "EXPORTS"}},
	{name: "query", about: "`query` of 10m: attempts by task", simulate: tenMillion, command: []string{"query", "SELECT task, count(*) FROM attempts GROUP BY 1", "EXPORTS"}},
	{name: "simulate", about: "`simulate` of 10m", simulate: tenMillion, command: append([]string{"simulate", "--out", "OUT"}, strings.Fields(tenMillion)...)},
}

// prepare returns the case's exports, which it makes unless an earlier run has.
func (b *benchmark) prepare(c testCase) (string, error) {
	dir := filepath.Join(b.Work, fmt.Sprintf("%016x", xxh3.HashString(c.simulate)))
	if c.reshape != nil {
		dir += "-" + c.name
	}
	exports := filepath.Join(dir, "exports")
	if _, err := os.Stat(exports); err == nil {
		return exports, nil
	}
	partial := dir + ".partial"
	if err := os.RemoveAll(partial); err != nil {
		return "", err
	}
	printed, err := exec.Command(b.program(), append([]string{"simulate", "--out", partial}, strings.Fields(c.simulate)...)...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, printed)
	}
	files, err := filepath.Glob(filepath.Join(partial, "exports", "*", "attempts.csv"))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; c.reshape != nil && i < len(files); i++ {
		group.Go(func() error { return c.reshape(files[i]) })
	}
	if err := errors.Join(err, group.Wait()); err != nil {
		return "", err
	}
	return exports, os.Rename(partial, dir)
}
