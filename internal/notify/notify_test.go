package notify

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestTheMessageIsNeverRun(t *testing.T) {
	file := filepath.Join(t.TempDir(), "got")
	message := "$(exit 3) `exit 3`; exit 3\n"
	err := Command{Shell: `cat > "$FILE"`, Message: message, Env: []string{"FILE=" + file}, Limit: time.Minute}.Run(t.Context())
	if got, _ := os.ReadFile(file); err != nil || string(got) != message {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFailuresAreExplained(t *testing.T) {
	for want, command := range map[string]Command{
		"exit status 7: no such user": {Shell: "echo no such user >&2; exit 7", Limit: time.Minute},
		"command_timeout_seconds":     {Shell: "sleep 1000 & sleep 1000", Limit: 50 * time.Millisecond},
	} {
		if err := command.Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
