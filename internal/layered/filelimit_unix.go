//go:build unix

package layered

import (
	"math"
	"syscall"

	"github.com/cgt/cgt/internal/job"
)

// openFileLimit returns how many files the process may have open.
func openFileLimit() int64 {
	var limit syscall.Rlimit
	job.Check(syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	return int64(min(limit.Cur, math.MaxInt32))
}
