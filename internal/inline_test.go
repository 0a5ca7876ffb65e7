package internal_test

import (
	"os/exec"
	"regexp"
	"testing"
)

// Generic code is compiled in the user's package, and can lose the inlining of its helpers with no
// sign but the time. This test reads the assembly of a user's program for calls of the hottest.
func TestHotHelpersAreInlined(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the compiler")
	}
	const store = `mem/raw\.(stir|hashWords|load32)|mem/store\.\(\*index\)\.(home|tag|after)`
	for example, helpers := range map[string]string{
		"quickstart":  store + `|graph/score\.Score\.Parent|graph/mex\.\(\*Set\)\.Add|mem/cells\.\(\*Array\)\.Get`,
		"kalah":       `transposition\.(Proof|Entry\.Bounds|heads\.\w+)|alphabeta\.(isSmall|isSample|\(\*balance\)\.add)|mem/raw\.(stir|Load64)`,
		"domineering": store + `|mem/raw\.Load64`,
		"hex":         `mem/raw\.(stir|Load64)`,
	} {
		assembly, err := exec.Command("go", "build", "-gcflags=-S", "-o", t.TempDir(), "../examples/"+example).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, assembly)
		}
		calls := `\tCALL\t` + module + `/internal/`
		if !regexp.MustCompile(calls).Match(assembly) {
			t.Errorf("%s: the assembly shows no call of an engine", example)
		}
		if call := regexp.MustCompile(calls + `(job\.\(\*Job\)\.Poll|` + helpers + `)\(SB\)`).Find(assembly); call != nil {
			t.Errorf("%s has%s", example, call)
		}
	}
}
