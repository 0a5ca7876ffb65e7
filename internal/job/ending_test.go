package job_test

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"testing"

	"github.com/cgt/cgt/internal/job"
)

// overHops calls f through a chain of goroutines, each of which ends as the next did.
func overHops(hops int, f func()) {
	if hops == 0 {
		f()
		return
	}
	ending := make(chan job.Ending, 1)
	go job.Observe(func() { overHops(hops-1, f) }, func(e job.Ending) { ending <- e })
	(<-ending).Repeat()
}

func recovered(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

func TestEndingsAreRepeated(t *testing.T) {
	for _, value := range []any{"boom", job.ErrLimit, []int{1}} {
		if got := recovered(func() { overHops(3, func() { panic(value) }) }); fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", value) {
			t.Errorf("the panic is %#v, want %#v", got, value)
		}
	}
	returned := make(chan bool, 2)
	go func() {
		defer func() { returned <- false }()
		overHops(3, runtime.Goexit)
		returned <- true
	}()
	if <-returned {
		t.Error("a Goexit became a return")
	}
}

func theBug()        { panic("boom") }
func theRefusal()    { panic(job.ErrLimit) }
func anEarlierFlaw() { panic("boom") }

// repanicking calls f under so many frames that recover, collect garbage and panic again.
func repanicking(frames int, f func()) {
	if frames == 0 {
		defer runtime.GC()
		f()
		return
	}
	defer func() { panic(recover()) }()
	repanicking(frames-1, f)
}

var crashes = map[string]func(){
	"one hop":    func() { overHops(1, theBug) },
	"many hops":  func() { overHops(5, theBug) },
	"refusal":    func() { overHops(2, theRefusal) },
	"repanicked": func() { overHops(2, func() { repanicking(100, func() { overHops(2, theBug) }) }) },
	"after a recovery": func() {
		overHops(2, func() {
			recovered(func() { overHops(2, anEarlierFlaw) })
			theBug()
		})
	},
}

func TestCrashNamesWhereItBegan(t *testing.T) {
	if crash := crashes[os.Getenv("CGT_TEST_CRASH")]; crash != nil {
		crash()
	}
	if runtime.GOARCH == "wasm" {
		t.Skip("needs processes")
	}
	functionAndLine := regexp.MustCompile(`job_test\.the(Bug|Refusal)\(.*\s+.*ending_test\.go:\d+`)
	for name := range crashes {
		cmd := exec.Command(os.Args[0], "-test.run=^TestCrashNamesWhereItBegan$")
		cmd.Env = append(os.Environ(), "CGT_TEST_CRASH="+name, "GOTRACEBACK=single")
		if report, err := cmd.CombinedOutput(); err == nil || !functionAndLine.Match(report) {
			t.Errorf("%s: %v, with the report:\n%s", name, err, report)
		}
	}
}
