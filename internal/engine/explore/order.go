package explore

import (
	"slices"

	"github.com/cgt/cgt/internal/graph/dfs"
)

// The search of couples tries moves in the game's order. But where a position is likely to
// take long, it pays to list the replies to each move, and to try those with few replies first.
// That halves the work in Node Kayles with its moves listed row by row, and adds a tenth in
// Cram with its moves well ordered.
const (
	mostOrdered = 128 // moves
	// Until so many positions are stored, listing the replies could cost more than the whole search.
	orderFrom = 2048
	// A position takes long if so many moves are split under it for each of its own.
	longSearch = 20
	// One reply more puts a move back by so many places in the game's order.
	placesPerReply = 5
)

// ordering learns which positions take long, by their count of moves.
type ordering struct {
	split int64 // the moves split so far
	past  [mostOrdered + 1]struct{ frames, split int64 }
}

// record takes note of a finished frame with so many moves.
func (o *ordering) record(moves int, splitBefore int64) {
	if moves <= mostOrdered {
		o.past[moves].frames++
		o.past[moves].split += o.split - splitBefore
	}
}

// pays reports whether so many moves are worth ordering.
func (o *ordering) pays(moves int) bool {
	return moves <= mostOrdered && o.past[moves].split >= longSearch*int64(moves)*o.past[moves].frames
}

// copyInOrder copies the parts of some moves, the likely easiest first.
func (n *nimbers[S, O]) copyInOrder(dst, parts []uint32) {
	type ranked struct{ start, end, rank int }
	moves := make([]ranked, 0, mostOrdered)
	for at := 0; at < len(parts); {
		m := firstMove(parts[at:], n.values)
		replies := max(n.replies(m.first), n.replies(m.second))
		moves = append(moves, ranked{at, at + m.parts, placesPerReply*replies + len(moves)})
		at += m.parts
	}
	slices.SortStableFunc(moves, func(a, b ranked) int { return a.rank - b.rank })
	for _, m := range moves {
		dst = dst[copy(dst, parts[m.start:m.end]):]
	}
}

// replies returns the number of moves in a part, which is the measure of its size.
func (n *nimbers[S, O]) replies(node uint32) int {
	if node == dfs.NoPart {
		return 0
	}
	return len(n.movesOf(&n.batch, node))
}
