package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/internal/testkit"
)

// programVariable makes the test program the example itself.
const programVariable = "CONNECTFOURDB_TEST_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(programVariable) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func output(s settings) string {
	var out strings.Builder
	testkit.Must(0, run(context.Background(), s, &out))
	return out.String()
}

func TestPublishedValuesAfterAnInterrupt(t *testing.T) {
	s, size := settings{dir: t.TempDir(), width: 4, height: 5}, "4 columns x 5"
	if testing.Short() {
		s.height, size = 4, "4 columns x 4"
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	polls := 0
	err := run(job.Watch(ctx, func() {
		if polls++; polls == 200_000 {
			interrupt()
		}
	}), s, nil)
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted run gave %v", err)
	}
	s.workers = 2
	want := published.Board(t, "Connect Four", size, "reachable") + " positions; the game is a " + published.Board(t, "Connect Four", size, "value") + "\n"
	if got := output(s); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// On 4 by 1 the boards with 0 to 4 stones number 1, 4, 12, 12 and 6. Of those, 1, 0, 0, 0 and 2 are their own mirror images.
func TestMirror(t *testing.T) {
	if got, want := output(settings{dir: t.TempDir(), width: 4, height: 1, mirror: true}), "19 positions; the game is a draw\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// fakeSbatch runs an array's commands one after another.
const fakeSbatch = `#!/bin/sh
for word; do
	case $word in --array=1-*) count=${word#--array=1-} ;; esac
	command=$word
done
for i in $(seq "$count"); do SLURM_ARRAY_TASK_ID=$i sh -c "$command"; done
`

func TestSlurmScriptOfTheManual(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	page := string(testkit.Must(os.ReadFile("../../docs/tablebase.md")))
	script := regexp.MustCompile("(?s)## Slurm.*?```sh\n(.*?)```").FindStringSubmatch(page)[1]
	script = strings.NewReplacer("-width 6 -height 5", "-width 2 -height 1", "/shared/", "").Replace(script)

	dir := t.TempDir()
	testkit.Must(0, os.WriteFile(filepath.Join(dir, "sbatch"), []byte(fakeSbatch), 0o777))
	testkit.Must(0, os.Symlink(testkit.Must(os.Executable()), filepath.Join(dir, "connectfourdb")))
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), programVariable+"=1", "GORACE=atexit_sleep_ms=0", "PATH="+dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if _, err := os.Stat(filepath.Join(dir, "c4", "summary")); err != nil {
		t.Errorf("the folder is not solved: %v", err)
	}
}
