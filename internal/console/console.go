// Package console talks to whoever started the program: nothing but trouble under cron, progress on a terminal, and timed
// stages on request.
package console

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"example.com/pipeline/report"
	"example.com/pipeline/table"
)

// Work that ends sooner than this shows no progress, and the line is redrawn no more often.
const progressPause = 200 * time.Millisecond

// Console is standard output and standard error. It is safe for concurrent use.
type Console struct {
	mutex   sync.Mutex
	json    *slog.Logger // nil for plain text
	verbose bool

	showsProgress bool
	started       time.Time
	drawn         time.Time
	doing         string
}

// New returns the process's console. JSON logs are always verbose.
func New(verbose, json bool) *Console {
	c := &Console{verbose: verbose, started: time.Now()}
	if json {
		c.json = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	c.showsProgress = !verbose && !json && term.IsTerminal(int(os.Stderr.Fd()))
	return c
}

// OnTerminal reports whether a person is reading standard output.
func (c *Console) OnTerminal() bool { return term.IsTerminal(int(os.Stdout.Fd())) }

// Write writes to standard output.
func (c *Console) Write(p []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.clearProgress()
	return os.Stdout.Write(p)
}

// Progress shows what is under way, and how far it is where total is known.
func (c *Console) Progress(doing string, done, total int64) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.showsProgress || time.Since(c.started) < progressPause || doing == c.doing && time.Since(c.drawn) < progressPause {
		return
	}
	c.doing, c.drawn = doing, time.Now()
	if total > 0 {
		doing += fmt.Sprintf(" %d%%", 100*done/total)
	}
	fmt.Fprintf(os.Stderr, "\r\x1b[K%s …", doing)
}

func (c *Console) clearProgress() {
	if c.doing != "" {
		_, _ = io.WriteString(os.Stderr, "\r\x1b[K")
		c.doing = ""
	}
}

// Stage logs how long a stage took.
func (c *Console) Stage(name string, took time.Duration) {
	if c.json != nil {
		c.json.Info("stage", "stage", name, "seconds", took.Seconds())
	} else if c.verbose {
		c.say(fmt.Sprintf("%8.3f s  %s", took.Seconds(), name))
	}
}

// Warn reports trouble that does not stop the command.
func (c *Console) Warn(message string) {
	if c.json != nil {
		c.json.Warn(message)
	} else {
		c.say("pipeline: warning: " + message)
	}
}

// Fail reports why the command ends. Only the verbose forms show a crash's trace.
func (c *Console) Fail(code int, message, trace string) {
	switch {
	case c.json != nil:
		c.json.Error(message, "exit_code", code, "trace", trace)
	case c.verbose:
		c.say(trace + "pipeline: " + message)
	default:
		c.say("pipeline: " + message)
	}
}

// Close leaves the terminal's line clean.
func (c *Console) Close() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.clearProgress()
}

func (c *Console) say(message string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.clearProgress()
	fmt.Fprintln(os.Stderr, strings.Join(table.Map(strings.Split(message, "\n"), report.OneLine), "\n"))
}
