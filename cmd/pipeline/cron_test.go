package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/pipeline/internal/testutil"
)

// held is a run that has reached its sections and stays there.
type held struct {
	*exec.Cmd
	log *bufio.Scanner
}

func (w *workplace) hold(args ...string) held {
	w.Helper()
	w.write("endless/endless.sql", "SELECT count(*) FROM range(1e15::BIGINT) WHERE range % 7 = 9")
	command := w.command(append([]string{"run", "1.csv", "--sections", "endless", "--verbose"}, args...)...)
	run := held{command, bufio.NewScanner(must(command.StderrPipe()))}
	w.check(command.Start())
	w.Cleanup(func() { _ = command.Process.Kill() })
	run.await("  analysis")
	return run
}

func (h held) await(ending string) {
	for h.log.Scan() && !strings.HasSuffix(h.log.Text(), ending) {
	}
}

// end returns the exit code and what the run still printed.
func (h held) end() (int, string) {
	var printed string
	for h.log.Scan() {
		printed += h.log.Text() + "\n"
	}
	_ = h.Wait()
	return h.ProcessState.ExitCode(), printed
}

func published(t *testing.T) (*workplace, map[string]string) {
	w := newWorkplace(t)
	w.write("1.csv", firstWeek)
	w.run(0, "run", "1.csv")
	return w, w.snapshot("reports")
}

func TestASecondRunExitsAndADeadOneBlocksNobody(t *testing.T) {
	w, before := published(t)
	first := w.hold()
	w.contains(w.run(4, "run", "1.csv").stderr, "another run")
	w.check(first.Process.Kill())
	first.end()
	if leftovers := must(filepath.Glob(w.path("reports/.pipeline-work-*"))); len(leftovers) != 1 {
		t.Errorf("the dead run left %q", leftovers)
	}
	w.run(0, "run", "1.csv")
	w.same(before, w.snapshot("reports"))
}

func TestASignalCleansUpAndTells(t *testing.T) {
	w, before := published(t)
	w.write("tell.toml", "on_failure = 'cat > error'")
	for _, stop := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		if signal.Ignored(stop) {
			continue // the program inherits that, as under nohup
		}
		run := w.hold("--config", "tell.toml")
		w.check(run.Process.Signal(stop))
		if code, printed := run.end(); code != 1 {
			t.Errorf("%s: exit code %d: %s", stop, code, printed)
		}
		w.contains(w.read("error"), "stopped by a signal")
		w.same(before, w.snapshot("reports"))
	}
}

func TestBeingKilledForMemoryOrCrashingIsAnOrdinaryFailure(t *testing.T) {
	w, before := published(t)
	w.write("tell.toml", "on_failure = 'cat > error'")
	for signal, says := range map[syscall.Signal]string{syscall.SIGKILL: "--memory", syscall.SIGABRT: "This is a bug", syscall.SIGTERM: "stopped by a signal"} {
		run := w.hold("--config", "tell.toml")
		var children []string
		for _, list := range must(filepath.Glob("/proc/" + strconv.Itoa(run.Process.Pid) + "/task/*/children")) {
			children = append(children, strings.Fields(string(must(os.ReadFile(list))))...)
		}
		if len(children) == 0 {
			t.Skip("skipped: this system does not list a process's children in /proc")
		}
		w.check(syscall.Kill(must(strconv.Atoi(children[0])), signal))
		if code, printed := run.end(); code != 1 {
			t.Errorf("exit code %d: %s", code, printed)
		}
		w.contains(w.read("error"), says)
		w.same(before, w.snapshot("reports"))
	}
}

// Two different reports of one date take turns, so that a mixture would show.
func TestLatestIsWholeWheneverTheRunIsKilled(t *testing.T) {
	w := newWorkplace(t)
	whole := map[string]map[string]string{}
	exports := []string{"1.csv", "2.csv"}
	for i, name := range exports {
		w.write(name, firstWeek+strings.Repeat("pupil-c,t1,true,2025-01-07 10:00:00,10\n", i))
		w.run(0, "run", name)
		whole[w.read("reports/latest/summary.json")] = w.snapshot("reports/latest")
	}
	for round := range 24 {
		command := w.command("run", exports[round%2], "--verbose")
		run := held{command, bufio.NewScanner(must(command.StderrPipe()))}
		w.check(command.Start())
		// Half of the kills fall after the last file is written, where the folders change places.
		run.await([]string{"  ingest", "  report", "  analysis", "  report"}[round%4])
		time.Sleep(time.Duration(round*round) * 50 * time.Microsecond)
		_ = command.Process.Kill() // it may have finished
		run.end()
		w.same(whole[w.read("reports/latest/summary.json")], w.snapshot("reports/latest"))
	}
	w.run(0, "run", "1.csv")
	if entries := must(os.ReadDir(w.path("reports"))); len(entries) != 4 {
		t.Errorf("the folder holds %v; want the lock, the report, the index and latest", entries)
	}
}

func TestAWriteThatFailsMidwayChangesNothing(t *testing.T) {
	w, before := published(t)
	limited := w.command("run", w.sample())
	limited.Path, limited.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 100 && exec "$0" "$@"`}, limited.Args...)
	w.contains(w.finish(1, limited).stderr, "file too large")
	w.same(before, w.snapshot("reports"))
}

func TestAFullDiskChangesNothing(t *testing.T) {
	w := newWorkplace(t)
	w.write("1.csv", firstWeek)
	w.write("reports/.keep", "")
	// The small disk exists only for this shell.
	script := `mount -t tmpfs -o size=1500k tmpfs reports || exit 77
		"$0" run 1.csv && cp -a reports before || exit
		"$0" run "$1"; [ $? = 1 ] && diff -r before reports && "$0" run 1.csv`
	command := exec.Command("unshare", "--map-root-user", "--mount", "sh", "-c", script, must(os.Executable()), w.sample())
	command.Dir, command.Env = w.dir, w.env
	printed, err := command.CombinedOutput()
	if command.ProcessState == nil || command.ProcessState.ExitCode() == 77 || bytes.HasPrefix(printed, []byte("unshare:")) {
		t.Skipf("skipped: no private tmpfs here: %v %s", err, printed)
	}
	if err != nil {
		t.Errorf("%v: %s", err, printed)
	}
	w.contains(string(printed), "no space left", "Free some space")
}

func TestAnUnwritableFolderChangesNothing(t *testing.T) {
	w, before := published(t)
	w.check(os.Chmod(w.path("reports"), 0o555))
	t.Cleanup(func() { w.check(os.Chmod(w.path("reports"), 0o755)) })
	w.contains(w.finish(1, w.unprivileged("run", "1.csv")).stderr, "permission denied", "--out")
	w.same(before, w.snapshot("reports"))
}

// unprivileged is a command that permissions bind. Root writes anywhere, so another user runs a copy of the program.
func (w *workplace) unprivileged(args ...string) *exec.Cmd {
	command := w.command(args...)
	if os.Geteuid() == 0 {
		if !w.exists("pipeline") {
			w.check(exec.Command("cp", command.Path, w.path("pipeline")).Run())
		}
		w.check(os.Chmod(filepath.Dir(w.dir), 0o755))
		command.Path, command.SysProcAttr = w.path("pipeline"), &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	return command
}

func TestLeftoversThatResistStopNoRun(t *testing.T) {
	w := newWorkplace(t)
	w.write("1.csv", firstWeek)
	w.check(os.Chmod(w.dir, 0o777))
	w.finish(0, w.unprivileged("run", "1.csv"))
	w.check(os.Chmod(w.path("reports/latest/tables"), 0o555))
	if warned := w.finish(0, w.unprivileged("run", "1.csv")).stderr; warned != "" {
		t.Errorf("a read-only folder in the replaced report: %s", warned)
	}
	if os.Geteuid() == 0 {
		w.check(os.Mkdir(w.path("reports/.pipeline-work-roots"), 0o700))
		w.contains(w.finish(0, w.unprivileged("run", "1.csv")).stderr, "warning", ".pipeline-work-roots")
	}
}

func TestALogBeyondTheMemoryBoundFailsClearly(t *testing.T) {
	testutil.NeedsUsualMemory(t)
	w, before := published(t)
	w.run(0, "simulate", "--out", "sim", "--attempts", "7000000", "--selection", "random", "--format", "parquet")
	w.contains(w.run(1, "run", "sim/exports", "--memory", "250MB").stderr, "more memory than --memory 250 MB allows")
	w.same(before, w.snapshot("reports"))
}

func TestARunFitsUnderADataLimit(t *testing.T) {
	testutil.NeedsUsualMemory(t)
	w := newWorkplace(t)
	w.run(0, "simulate", "--out", "sim", "--attempts", "1000000")
	w.write("sim/exports/long.csv", "student,task,solved,start,program\na,1,1,2025-01-06 10:00:00,"+strings.Repeat("x", 15<<20)+"\n")
	command := exec.Command("/bin/sh", "-c", `ulimit -d 400000 && exec "$0" run sim/exports --memory 400MB`, must(os.Executable()))
	command.Dir, command.Env = w.dir, append(w.env, "GOMAXPROCS=2")
	w.finish(0, command)
}

func TestAColleaguesFilesInAReportSurviveItsDate(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("skipped: only root can be two users")
	}
	w := newWorkplace(t)
	w.write("1.csv", firstWeek)
	w.check(os.Chmod(w.dir, 0o777))
	republish := func() {
		if warned := w.finish(0, w.unprivileged("run", "1.csv")).stderr; warned != "" {
			t.Error(warned)
		}
	}
	republish()
	w.write("reports/latest/notes.txt", "readable")
	w.check(os.Chmod(w.path("reports/latest/notes.txt"), 0o644))
	republish()
	w.contains(w.read("reports/latest/notes.txt"), "readable")
	w.write("reports/latest/private/draft.txt", "closed")
	w.check(os.Chmod(w.path("reports/latest/private"), 0o700))
	republish()
	republish()
	w.contains(w.read("reports/2025-01-08.edited-1/private/draft.txt"), "closed")
	w.contains(w.read("reports/latest/notes.txt"), "readable")
}
