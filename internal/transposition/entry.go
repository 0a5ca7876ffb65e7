package transposition

import "math/bits"

// An Entry is what a search has learnt about a position, in one word. The zero Entry is nothing.
//
//	bits  63..32  31..20  19..11  10     9..8   7..4  3..0
//	      value   reach   move    upper  doubt  work  tag
//
// The value bounds the score from below, or from above if upper is set. In a proof, which
// has no doubt, reach is how far off the opposite bound is; in an estimate, it is the depth
// that was searched. Work ranks the entry for keeping, and is never 0. The tag is a piece of
// the position's hash, which spares most comparisons of positions.
type Entry uint64

const (
	tagMask    = 1<<4 - 1
	workShift  = 4
	maxWork    = 1<<4 - 1
	doubtShift = 8
	upperBit   = 1 << 10
	moveShift  = 11
	moveMask   = 1<<9 - 1
	reachShift = 20
	maxReach   = 1<<12 - 1
	valueShift = 32
)

const (
	// Infinity stands for a bound that is not known.
	Infinity = 1 << 60
	// MaxDepth is the greatest depth of an estimate.
	MaxDepth = maxReach
	// Eras is how many eras an estimate can tell apart.
	Eras = maxWork
)

// A Doubt is a set of reasons why a value is not proved.
type Doubt uint8

const (
	// Unfinished says that the value rests on a position whose future was not searched.
	Unfinished Doubt = 1 << iota
	// Repeated says that the value rests on the line of play by which the position was reached.
	Repeated
)

// Proof returns the entry of a proved bound, which must fit 32 bits. Work is the
// positions visited to find it, and move is the index of the one to try first, or -1.
func Proof(value int64, upper bool, work int64, move int) Entry {
	return bound(value, upper, move) | maxReach<<reachShift | rankOf(work)
}

// Estimate returns the entry of a bound that has only the doubt Unfinished, and was found at a depth.
func Estimate(value int64, upper bool, depth int, work int64, move int) Entry {
	return bound(value, upper, move) | Entry(depth)<<reachShift | Entry(Unfinished)<<doubtShift | rankOf(work)
}

// Passing returns the entry of an estimate that has the doubt Repeated. In the
// place of its work it has an era below Eras, by which the search can let it lapse.
func Passing(value int64, upper bool, depth, era, move int) Entry {
	return bound(value, upper, move) | Entry(depth)<<reachShift | Entry(Repeated)<<doubtShift | Entry(era+1)<<workShift
}

func bound(value int64, upper bool, move int) Entry {
	e := Entry(value) << valueShift
	if upper {
		e |= upperBit
	}
	if move < moveMask {
		e |= Entry(move+1) << moveShift
	}
	return e
}

// rankOf returns the work field for so many positions: it counts powers of two at first, and then of four.
func rankOf(work int64) Entry { return Entry(ranks[bits.Len64(uint64(work))&63]) }

var ranks = func() (ranks [64]uint8) {
	for length := range ranks {
		ranks[length] = uint8(min(max(length, 1), 4+length/2, maxWork) << workShift)
	}
	return ranks
}()

// Merge returns the new proof e with the greater rank of the two. If old is
// a proof too, it keeps old's opposite bound, unless that is far off.
func (e Entry) Merge(old Entry) Entry {
	e = e&^(maxWork<<workShift) | Entry(max(e.rank(), old.rank()))<<workShift
	if old.Doubt() != 0 {
		return e
	}
	lo, hi := old.Bounds()
	gap := hi - int64(e)>>valueShift
	if e&upperBit != 0 {
		gap = int64(e)>>valueShift - lo
	}
	return e&^(maxReach<<reachShift) | Entry(min(uint64(gap), maxReach))<<reachShift
}

// Era returns the era of an entry with the doubt Repeated.
func (e Entry) Era() int { return int(e>>workShift&maxWork) - 1 }

// Doubt returns why e is not a proof.
func (e Entry) Doubt() Doubt { return Doubt(e>>doubtShift) & (Unfinished | Repeated) }

// Depth returns the depth of an estimate.
func (e Entry) Depth() int { return int(e >> reachShift & maxReach) }

// Move returns the index of the move to try first, or -1.
func (e Entry) Move() int { return int(e>>moveShift&moveMask) - 1 }

// Bounds returns the bounds of an entry that is not zero.
func (e Entry) Bounds() (lo, hi int64) {
	value, gap := int64(e)>>valueShift, int64(e>>reachShift&maxReach)
	if gap == maxReach || e&(3<<doubtShift) != 0 {
		gap = Infinity
	}
	if e&upperBit != 0 {
		value -= gap
	}
	return value, value + gap
}

// rank says how well e is worth keeping. It is 0 only for the zero Entry.
func (e Entry) rank() int {
	if e&(Entry(Repeated)<<doubtShift) != 0 {
		return min(e.Depth(), maxWork)
	}
	return int(e >> workShift & maxWork)
}

// aged returns e with one rank less, as far as it can have.
func (e Entry) aged() Entry {
	if e.Doubt()&Repeated == 0 && e.rank() > 1 {
		e -= 1 << workShift
	}
	return e
}

// Work returns about how many positions were visited to find e, and too few where they were many.
func (e Entry) Work() int32 { return 1 << e.rank() >> 1 }
