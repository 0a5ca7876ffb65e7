//go:build !purego

package raw

import "syscall"

const (
	hugePageBytes = 2 << 20
	madvCollapse  = 25 // since Linux 6.1
)

// UseHugePages asks the system to back a slice, with what lies around it, by huge pages. It is for
// the parts of a table of many megabytes that is read at random, where it can halve the time of a read.
func UseHugePages[T any](part []T) {
	if len(part) == 0 {
		return
	}
	start := Address(&part[0]) &^ (hugePageBytes - 1)
	end := (Address(&part[len(part)-1]) + hugePageBytes) &^ (hugePageBytes - 1)
	// The first is for memory that is yet to be touched, and the second for what the heap has used before.
	for _, advice := range [...]uintptr{syscall.MADV_HUGEPAGE, madvCollapse} {
		if _, _, err := syscall.Syscall(syscall.SYS_MADVISE, start, end-start, advice); err != 0 {
			return // it was only a hint
		}
	}
}
