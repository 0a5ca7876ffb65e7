package transposition

// A narrow entry is an Entry in 32 bits, which suit the scores of most games with points.
// A table of them holds a fifth to a third more small positions.
//
//	bits  31..22  21..16  15..11  10..0
//	      value   reach   move    as in an Entry
//
// The greatest reach stands for maxReach.
const (
	narrowReachShift = 16
	narrowMaxReach   = 1<<6 - 1
	narrowValueShift = 22
	sameBits         = 1<<narrowReachShift - 1
)

// narrow returns e in 32 bits, if it fits. A proof may lose an opposite bound that is far off.
func narrow(e Entry) (_ uint64, fits bool) {
	const half = 1 << (32 - narrowValueShift - 1)
	value, reach := uint32(e>>valueShift), min(uint32(e)>>reachShift, narrowMaxReach)
	fits = value+half < 2*half && e&(1<<reachShift-1-sameBits) == 0 && (reach < narrowMaxReach || e.Doubt() == 0)
	return uint64(value<<narrowValueShift | reach<<narrowReachShift | uint32(e)&sameBits), fits
}

// widen undoes narrow.
func widen(n uint64) Entry {
	reach := n >> narrowReachShift & narrowMaxReach
	if reach == narrowMaxReach {
		reach = maxReach
	}
	return Entry(int32(n)>>narrowValueShift)<<valueShift | Entry(reach<<reachShift|n&sameBits)
}
