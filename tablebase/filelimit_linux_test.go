package tablebase_test

import (
	"math"
	"os"
	"syscall"
	"testing"
)

func TestQuestionsWithFewFilesAllowed(t *testing.T) {
	c := scatter{layers: 4, width: 400, moves: 2}.config(40)
	dir := solved(t, c).write(t)
	var roomy syscall.Rlimit
	must(0, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &roomy))
	must(0, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 64, Max: roomy.Max}))
	defer func() { must(0, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &roomy)) }()

	first := open(t, dir, c)
	mustAgree(t, first, c, math.MaxInt)
	for range 5 {
		mustAgree(t, open(t, dir, c), c, 200)
	}
	// The tablebases have left most of the files to the program, which now takes them all.
	taken := 0
	for file, err := os.Open(dir); err == nil; file, err = os.Open(dir) {
		defer func() { must(0, file.Close()) }()
		taken++
	}
	if taken < 25 {
		t.Errorf("only %d of 64 files were left", taken)
	}
	mustAgree(t, first, c, math.MaxInt)
}
