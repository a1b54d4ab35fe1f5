package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/pipeline/table"
)

type measurement struct {
	seconds float64
	peak    uint64 // bytes resident, in the largest process
	stages  []stage
}

type stage struct {
	Stage   string
	Seconds float64
}

func measure(args []string, places *strings.Replacer, work string) (measurement, error) {
	var log bytes.Buffer
	command := exec.Command(args[0], table.Map(args[1:], places.Replace)...)
	command.Stderr = &log
	command.Env = append(os.Environ(), "NUMBA_CACHE_DIR="+filepath.Join(work, "numba"), "PYTHONDONTWRITEBYTECODE=1")
	// A child's peak starts from this process's own, which making the input has raised. Linux lets that be reset.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	start := time.Now()
	if err := command.Run(); err != nil {
		return measurement{}, fmt.Errorf("%s: %w\n%s", command, err, &log)
	}
	m := measurement{seconds: time.Since(start).Seconds(), peak: uint64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)}
	if runtime.GOOS == "linux" { // which counts kilobytes
		m.peak *= 1024
	}
	for line := range bytes.Lines(log.Bytes()) {
		var record stage
		if json.Unmarshal(line, &record) == nil && record.Stage != "" {
			m.stages = append(m.stages, record)
		}
	}
	return m, nil
}

func (c *contender) median() measurement {
	slices.SortFunc(c.runs, func(a, b measurement) int { return cmp.Compare(a.seconds, b.seconds) })
	return c.runs[len(c.runs)/2]
}

func printResults(c testCase, contenders []*contender) {
	ours := contenders[0].median()
	fmt.Printf("%s: %s\n", c.name, c.about)
	for i, contender := range contenders {
		median := contender.median()
		peak := slices.Max(table.Map(contender.runs, func(m measurement) uint64 { return m.peak }))
		fmt.Printf("  %-12s %7.2f s %8s", contender.name, median.seconds, humanize.Bytes(peak))
		if i > 0 {
			fmt.Printf("   %.1f times the pipeline's time", median.seconds/ours.seconds)
		}
		fmt.Println()
	}
	// A stage's parts, which overlap, end before it does. Those under a fiftieth of the run are left out.
	var parts []string
	for _, s := range ours.stages {
		if _, part, isPart := strings.Cut(s.Stage, "/"); !isPart {
			fmt.Printf("    %-10s %7.2f s  %s\n", s.Stage, s.Seconds, strings.Join(parts, ", "))
			parts = nil
		} else if s.Seconds >= ours.seconds/50 {
			parts = append(parts, fmt.Sprintf("%s %.2f", part, s.Seconds))
		}
	}
	fmt.Println()
}
