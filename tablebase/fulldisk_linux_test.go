package tablebase_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/cgt/cgt/tablebase"
)

// A limit on the size of files makes writes fail part of the way, as a full disk does, and needs no privilege.
func TestFullDisk(t *testing.T) {
	dir := t.TempDir()
	runChild(t, dir, math.MaxInt, "fill")
	solved(t, childConfig()).mustBe(t, dir)
}

// fillDisk tries each step with too little room, and then with enough.
func fillDisk(db *tablebase.DB[int64]) {
	var roomy syscall.Rlimit
	must(0, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &roomy))
	for steps := 0; len(must(db.Next(ctx))) > 0; steps++ {
		full := func(call func() error) {
			must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 20, Max: roomy.Max}))
			err := call()
			must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &roomy))
			if names := listing(os.Getenv(childVariable)); !errors.Is(err, syscall.EFBIG) || strings.Contains(names, ".tmp") {
				panic(fmt.Sprintf("a full disk at step %d gave %v, and left %s", steps, err, names))
			}
		}
		full(func() error { return db.Solve(ctx) })
		doSteps(db, 1)
		full(func() error { return errorOf(db.Next(ctx)) })
	}
}
