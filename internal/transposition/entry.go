package transposition

import "math/bits"

// An Entry is what a search has learnt about a position, in one word. The zero Entry is nothing.
//
//	bits  63..32  31..20  19..11  10     9..8     7..4  3..0
//	      value   span    move    upper  inexact  rank  tag
//
// The value is a lower bound of the score, or an upper bound if upper is set. In a proof, span is how
// far off the opposite bound is; in an estimate, it is the depth that was searched. The rank grows with
// the nodes that the search took, and is never 0. The tag is a piece of the position's hash, which
// spares most comparisons of positions.
type Entry uint64

const (
	tagMask      = 1<<4 - 1
	rankShift    = 4
	maxRank      = 1<<4 - 1
	inexactShift = 8
	upperBit     = 1 << 10
	moveShift    = 11
	moveMask     = 1<<9 - 1
	spanShift    = 20
	maxSpan      = 1<<12 - 1
	valueShift   = 32
)

const (
	// Infinity stands for a bound that is not known.
	Infinity = 1 << 60
	// MaxDepth is the greatest depth of an estimate.
	MaxDepth = maxSpan
	// Generations is how many generations an entry can tell apart.
	Generations = maxRank
)

// Inexact is the set of reasons why a value is not proved. A proof has none.
type Inexact uint8

const (
	// Heuristic says that the value rests on a position whose future was not searched.
	Heuristic Inexact = 1 << iota
	// PathDependent says that the value rests on a repetition, and so on how the position was reached.
	PathDependent
)

// Proof returns the entry of a proved bound, which must fit 32 bits and took so many nodes to find.
// Move is the index of the move to try first, or -1. With a lower bound, it must attain that.
func Proof(value int64, upper bool, nodes int64, move int) Entry {
	return bound(value, upper, move) | maxSpan<<spanShift | rankOf(nodes)
}

// Estimate returns the entry of a bound that is only Heuristic, and was found at a depth.
func Estimate(value int64, upper bool, depth int, nodes int64, move int) Entry {
	return bound(value, upper, move) | Entry(depth)<<spanShift | Entry(Heuristic)<<inexactShift | rankOf(nodes)
}

// PathEstimate returns the entry of an estimate that is PathDependent. In the place of its
// rank it has a generation below Generations, by which the search can let it lapse.
func PathEstimate(value int64, upper bool, depth, generation, move int) Entry {
	return bound(value, upper, move) | Entry(depth)<<spanShift | Entry(PathDependent)<<inexactShift | Entry(generation+1)<<rankShift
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

// rankOf returns the rank field for so many nodes: it counts powers of two at first, and then of four.
func rankOf(nodes int64) Entry { return Entry(ranks[bits.Len64(uint64(nodes))&63]) }

var ranks = func() (ranks [64]uint8) {
	for length := range ranks {
		ranks[length] = uint8(min(max(length, 1), 4+length/2, maxRank) << rankShift)
	}
	return ranks
}()

// Merge returns the new proof e with the greater rank of the two. If old is
// a proof too, it keeps old's opposite bound, unless that is far off.
func (e Entry) Merge(old Entry) Entry {
	e = e&^(maxRank<<rankShift) | Entry(max(e.rank(), old.rank()))<<rankShift
	if old.Inexact() != 0 {
		return e
	}
	lo, hi := old.Bounds()
	span := hi - int64(e)>>valueShift
	if e&upperBit != 0 {
		span = int64(e)>>valueShift - lo
	}
	return e&^(maxSpan<<spanShift) | Entry(min(uint64(span), maxSpan))<<spanShift
}

// Implies reports whether e has all that old proves.
func (e Entry) Implies(old Entry) bool {
	lo, hi := e.Bounds()
	oldLo, oldHi := old.Bounds()
	return old == 0 || old.Inexact() != 0 || e.Inexact() == 0 && lo >= oldLo && hi <= oldHi
}

// Generation returns the generation of an entry that is PathDependent.
func (e Entry) Generation() int { return int(e>>rankShift&maxRank) - 1 }

// Inexact returns why e is not a proof.
func (e Entry) Inexact() Inexact { return Inexact(e>>inexactShift) & (Heuristic | PathDependent) }

// Depth returns the depth of an estimate.
func (e Entry) Depth() int { return int(e >> spanShift & maxSpan) }

// Move returns the index of the move to try first, or -1.
func (e Entry) Move() int { return int(e>>moveShift&moveMask) - 1 }

// Bounds returns the bounds of an entry that is not zero.
func (e Entry) Bounds() (lo, hi int64) {
	value, span := int64(e)>>valueShift, int64(e>>spanShift&maxSpan)
	far := span == maxSpan || e&(3<<inexactShift) != 0
	switch {
	case e&upperBit == 0 && far:
		return value, Infinity
	case e&upperBit == 0:
		return value, value + span
	case far:
		return -Infinity, value
	}
	return value - span, value
}

// rank says how well e is worth keeping. It is 0 only for the zero Entry.
func (e Entry) rank() int {
	if e&(Entry(PathDependent)<<inexactShift) != 0 {
		return min(e.Depth()+1, maxRank)
	}
	return int(e >> rankShift & maxRank)
}

// promoted returns e with more rank, as far as it can have.
func (e Entry) promoted() Entry {
	if e.Inexact()&PathDependent != 0 {
		return e
	}
	return e + min(2, maxRank-e>>rankShift&maxRank)<<rankShift
}

// aged returns e with one rank less, as far as it can have.
func (e Entry) aged() Entry {
	if e.Inexact()&PathDependent == 0 && e.rank() > 1 {
		e -= 1 << rankShift
	}
	return e
}

// Nodes returns about how many nodes e is worth.
func (e Entry) Nodes() int32 { return 1 << e.rank() >> 1 }
