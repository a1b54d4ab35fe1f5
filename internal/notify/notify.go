// Package notify runs the user's on_success and on_failure commands.
package notify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// Command is a shell command that is told something. The message never passes through the shell.
type Command struct {
	Shell   string
	Message string   // goes to standard input
	Env     []string // added to the environment, as NAME=value
	Limit   time.Duration
}

// Run runs the command, and ends it with all its children at the time limit. What it prints is shown only if it fails,
// so that cron stays silent.
func (c Command) Run(ctx context.Context) error {
	if c.Shell == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, c.Limit)
	defer cancel()
	var printed tail
	command := exec.CommandContext(ctx, "/bin/sh", "-c", c.Shell)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(c.Message), &printed, &printed
	command.Env = append(os.Environ(), c.Env...)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	// A mailer may leave a child behind that holds the output open.
	command.WaitDelay = time.Second
	switch err := command.Run(); {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("it was stopped after %s; mend it, or raise command_timeout_seconds", c.Limit)
	default:
		return fmt.Errorf("%w: %s", err, strings.Join(strings.Fields(string(printed)), " "))
	}
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 300
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(p), nil
}
