//go:build !wasm

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"cgt": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// fails STATUS ARG... runs cgt, which must exit so with one line on standard error.
		"fails": func(ts *testscript.TestScript, _ bool, args []string) {
			exit, ok := errors.AsType[*exec.ExitError](ts.Exec("cgt", args[1:]...))
			if !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
				ts.Fatalf("got %v, want exit status %s", exit, args[0])
			}
			if text := ts.ReadFile("stderr"); strings.Count(text, "\n") != 1 || !strings.HasPrefix(text, "cgt: ") {
				ts.Fatalf("want one line of error, got %q", text)
			}
		},
	}})
}

// start runs cgt with its input open, and returns once it has printed something on the chosen stream.
func start(t *testing.T, pipe func(*exec.Cmd) (io.ReadCloser, error), args ...string) (*exec.Cmd, io.ReadCloser, *bufio.Reader) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix signals")
	}
	cmd := exec.CommandContext(t.Context(), "cgt", args...)
	_, inErr := cmd.StdinPipe()
	out, outErr := pipe(cmd)
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	reader := bufio.NewReader(out)
	if _, err := reader.Peek(1); err != nil {
		t.Fatal(err)
	}
	return cmd, out, reader
}

func interrupted(t *testing.T, pipe func(*exec.Cmd) (io.ReadCloser, error), args ...string) []byte {
	t.Helper()
	cmd, _, reader := start(t, pipe, args...)
	signalErr := cmd.Process.Signal(os.Interrupt)
	printed, readErr := io.ReadAll(reader)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || signalErr != nil || readErr != nil {
		t.Fatalf("cgt %v: %v", args, errors.Join(err, signalErr, readErr))
	}
	return printed
}

func TestInterrupt(t *testing.T) {
	for _, call := range []string{"heap officers --to 1e9", "heap kayles --from 5 --to 1e9", "fusc --count 1e9", "nim 1e9 --max-take 1"} {
		if printed := interrupted(t, (*exec.Cmd).StdoutPipe, append(strings.Fields(call), "--json")...); !json.Valid(printed) {
			t.Errorf("cgt %s ends with %q", call, printed[max(len(printed)-50, 0):])
		}
	}
	if prompt := interrupted(t, (*exec.Cmd).StderrPipe, "nim", "--play"); !strings.HasSuffix(string(prompt), "your move (1, 2, 3): \n") {
		t.Errorf("the prompt is %q", prompt)
	}
}

func TestClosedPipe(t *testing.T) {
	var complaints strings.Builder
	cmd, out, _ := start(t, func(cmd *exec.Cmd) (io.ReadCloser, error) {
		cmd.Stderr = &complaints
		return cmd.StdoutPipe()
	}, "heap", "officers", "--to", "1e9", "--bfile")
	if err := errors.Join(out.Close(), cmd.Wait()); complaints.Len() > 0 || cmd.ProcessState.String() != "signal: broken pipe" {
		t.Errorf("%v: %s", err, &complaints)
	}
}
