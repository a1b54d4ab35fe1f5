// Command benchmark simulates logs, runs the pipeline and the Python baselines on them in turn, and prints the ratios, the
// peak memory and each stage's time. docs/performance.md has its results.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

type benchmark struct {
	Cases     []string `arg:"" optional:"" help:"Any of ${cases}; or all shapes, or all features. The default is the first three."`
	Python    string   `help:"A Python with the baselines' packages. Without it, only the pipeline runs."`
	Peers     string   `default:"../shared/peers" help:"The folder of the baseline scripts."`
	Baselines []string `default:"tuned.py,notebook.py" help:"The baselines to run."`
	Rounds    int      `default:"3" help:"How often each program runs; the median counts."`
	Work      string   `help:"A folder in which to keep the inputs for the next time."`
}

func main() {
	var b benchmark
	var names []string
	for _, c := range slices.Concat(sizes, shapes, features()) {
		names = append(names, c.name)
	}
	command := kong.Parse(&b, kong.Vars{"cases": strings.Join(names, ", ")})
	command.FatalIfErrorf(b.run())
}

func (b *benchmark) run() (err error) {
	if b.Rounds < 1 {
		return errors.New("--rounds must be 1 or more")
	}
	if b.Cases == nil {
		b.Cases = []string{"160k", "1m", "10m"}
	}
	if b.Work == "" {
		if b.Work, err = os.MkdirTemp("", "pipeline-benchmark-"); err != nil {
			return err
		}
		defer os.RemoveAll(b.Work)
	}
	if printed, err := exec.Command("go", "build", "-o", b.program(), "./cmd/pipeline").CombinedOutput(); err != nil {
		return fmt.Errorf("building (run this from the repository's root): %w\n%s", err, printed)
	}
	for _, name := range b.Cases {
		chosen := map[string][]testCase{"shapes": shapes, "features": features()}[name]
		if chosen == nil {
			chosen = slices.DeleteFunc(slices.Concat(sizes, shapes, features()), func(c testCase) bool { return c.name != name })
		}
		if len(chosen) == 0 {
			return fmt.Errorf("there is no case %s", name)
		}
		for _, c := range chosen {
			if err := b.compare(c); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
	}
	return nil
}

func (b *benchmark) program() string { return filepath.Join(b.Work, "pipeline") }

// contender is a program and its runs.
type contender struct {
	name string
	args []string
	runs []measurement
}

// compare runs the programs in turn, so that a slow spell of the machine falls on all of them.
func (b *benchmark) compare(c testCase) error {
	exports, err := b.prepare(c)
	if err != nil {
		return err
	}
	out := filepath.Join(b.Work, "out")
	command := c.command
	if command == nil {
		command = runWith()
	}
	if c.settings != "" {
		path := filepath.Join(b.Work, "settings.toml")
		if err := os.WriteFile(path, []byte(c.settings), 0o666); err != nil {
			return err
		}
		command = append(command, "--config", path)
	}
	contenders := []*contender{{name: "pipeline", args: append([]string{b.program(), "--log-format", "json"}, command...)}}
	if c.baselines && b.Python != "" {
		for _, script := range b.Baselines {
			contenders = append(contenders, &contender{name: script, args: []string{b.Python, filepath.Join(b.Peers, script), "EXPORTS", "OUT"}})
		}
	}
	// Round 0 fills the file cache and lets Numba compile.
	for round := range b.Rounds + 1 {
		for _, contender := range contenders {
			if err := os.RemoveAll(out); err != nil {
				return err
			}
			if c.before != nil {
				if err := c.before(out, exec.Command(b.program(), "run", exports, "--out", out)); err != nil {
					return err
				}
			}
			run, err := measure(contender.args, strings.NewReplacer("EXPORTS", exports, "OUT", out), b.Work)
			if err != nil {
				return err
			}
			if round > 0 {
				contender.runs = append(contender.runs, run)
			}
		}
	}
	printResults(c, contenders)
	return nil
}
