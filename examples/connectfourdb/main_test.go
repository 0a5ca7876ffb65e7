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

// fakeSbatch runs an array's commands one after another, and like Slurm refuses an index above 1000.
const fakeSbatch = `for word; do
	case $word in --array=1-*) count=${word#--array=1-} ;; esac
	command=$word
done
[ "$count" -le 1000 ] || exit 1
for i in $(seq "$count"); do SLURM_ARRAY_TASK_ID=$i sh -c "$command" || failed=1; done
exit ${failed:-0}
`

// runSlurmScript runs the script of the manual in a folder, with some programs replaced by scripts.
func runSlurmScript(t *testing.T, dir string, programs map[string]string) error {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	page := string(testkit.Must(os.ReadFile("../../docs/tablebase.md")))
	script := regexp.MustCompile("(?s)## Slurm.*?```sh\n(.*?)```").FindStringSubmatch(page)[1]
	script = strings.NewReplacer("-width 6 -height 5", "-width 2 -height 1", "/shared/", "").Replace(script)

	testkit.Must(0, os.Symlink(testkit.Must(os.Executable()), filepath.Join(dir, "example")))
	for name, text := range programs {
		testkit.Must(0, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+text), 0o777))
	}
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), programVariable+"=1", "GORACE=atexit_sleep_ms=0", "PATH="+dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	return cmd.Run()
}

func TestSlurmScriptOfTheManual(t *testing.T) {
	const example = `exec example "$@"`
	for name, test := range map[string]struct {
		sbatch, program string
		solves          bool
	}{
		"all goes well":       {fakeSbatch, example, true},
		"a task fails once":   {fakeSbatch, `case $* in *score-1-0*) mkdir failed && exit 1 ;; esac; ` + example, true},
		"a task always fails": {fakeSbatch, `case $* in *score-1-0*) exit 1 ;; esac; ` + example, false},
		"sbatch refuses":      {"exit 1", example, false},
		"-next fails":         {fakeSbatch, "exit 1", false},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			err := runSlurmScript(t, dir, map[string]string{"sbatch": test.sbatch, "connectfourdb": test.program})
			_, missing := os.Stat(filepath.Join(dir, "c4", "summary"))
			if (err == nil) != test.solves || (missing == nil) != test.solves {
				t.Errorf("the script gave %v, and the summary %v", err, missing)
			}
		})
	}
}

func TestSlurmScriptKeepsArraysToAThousand(t *testing.T) {
	dir := t.TempDir()
	testkit.Must(0, runSlurmScript(t, dir, map[string]string{
		"sbatch":        `for word; do case $word in --array=*) echo "${word#*1-}" >>sizes ;; esac; done`,
		"connectfourdb": `touch sizes; seq $((1 + 1000 * $(wc -l <sizes))) 2500`,
	}))
	testkit.Equal(t, "the arrays", string(testkit.Must(os.ReadFile(filepath.Join(dir, "sizes")))), "1000\n1000\n500\n")
}
