package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/pipeline/internal/config"
	"example.com/pipeline/internal/testutil"
)

// manual maps each page's path to its text.
func manual(t *testing.T) map[string]string {
	root, pages := testutil.Root(t), map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "data/*/*.md"} {
		for _, path := range must(filepath.Glob(filepath.Join(root, pattern))) {
			pages[path] = string(must(os.ReadFile(path)))
		}
	}
	return pages
}

func blocks(page, language string) []string {
	var found []string
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

// A page's sh blocks run in order, in a folder with the repository's data. Those that need Go's tools are CI's to run.
func TestTheManualsCommandsRun(t *testing.T) {
	for path, page := range manual(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			w := newWorkplace(t)
			w.check(os.CopyFS(w.path("data"), os.DirFS(filepath.Dir(w.sample()))))
			w.check(os.Mkdir(w.path("bin"), 0o777))
			w.check(os.Symlink(must(os.Executable()), w.path("bin/pipeline")))
			for _, script := range blocks(page, "sh") {
				script = strings.ReplaceAll(script, "go run ./cmd/pipeline", "pipeline")
				script = regexp.MustCompile(`(?m)^(go |scripts/|\.ci/|micromamba ).*$`).ReplaceAllString(script, "")
				command := exec.Command("/bin/sh", "-ec", script)
				command.Dir, command.Env = w.dir, append(w.env, "PATH="+w.path("bin")+":/usr/bin:/bin")
				if printed := w.finish(0, command); strings.Contains(printed.stderr, "warning") {
					t.Errorf("%s warned: %s", script, printed.stderr)
				}
			}
		})
	}
}

func TestTheManualsSettingsAreValid(t *testing.T) {
	examples := []string{string(must(os.ReadFile(filepath.Join(testutil.Root(t), "data", "settings.toml"))))}
	for _, page := range manual(t) {
		examples = append(examples, blocks(page, "toml")...)
	}
	for _, example := range examples {
		settings := config.Default()
		err := settings.Decode(strings.NewReader(example))
		if err == nil {
			err = settings.Validate()
		}
		if err != nil {
			t.Errorf("%v in:\n%s", err, example)
		}
	}
}

func TestTheManualNamesEverySetting(t *testing.T) {
	var all string
	for _, page := range manual(t) {
		all += page
	}
	for _, key := range config.Keys() {
		if name := key[strings.LastIndex(key, ".")+1:]; !regexp.MustCompile("[`.[]" + name + "[]`]").MatchString(all) {
			t.Errorf("no page names %s", key)
		}
	}
}

func TestTheManualsLinksLand(t *testing.T) {
	goCode := regexp.MustCompile("(?s)```go\n.*?```") // a call of a generic function looks like a link
	for path, page := range manual(t) {
		page = goCode.ReplaceAllString(page, "")
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`).FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
