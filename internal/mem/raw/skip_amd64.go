//go:build !purego

package raw

// SkipMismatches speeds up linear probing of 32-bit slots. For each i it passes over the slots from
// addresses[i] on that are not 0 and whose bits above the lowest tagShift are not hashes[i]<<tagShift,
// and adds their count to starts[i]. It may stop early, and may count what lies past a table
// in the same cache line. The caller keeps the slots alive, on the heap.
//
//go:noescape
func SkipMismatches(starts, hashes []uint32, addresses []uintptr, tagShift uint8)
