package explore

// Playing by parts. A value may be proved without meeting a cycle that the game has, and then
// a move to a loss can lead back to where it came from. But each proof rests on earlier ones.
// So whatever the opponent does from a proved loss, some reply leaves a loss in which parts have
// given way to parts that were proved before them. That cannot go on for ever, and a player who
// always leaves the loss with the earliest proofs wins.

import (
	"slices"

	"github.com/cgt/cgt/internal/graph/dfs"
	"github.com/cgt/cgt/internal/job"
)

// Solved implements dfs.SumGraph.
func (n *nimbers[S, O]) Solved(node uint32) {
	if n.appendParts != nil {
		n.proofs++
		*n.proofOrder.At(int(node)) = n.proofs
	}
}

// winningMove returns the index of a move that brings a win nearer, or -1.
func (n *nimbers[S, O]) winningMove(j *job.Job, moves []S) int {
	best := -1
	var earliest []uint32
	for i, move := range moves {
		if proofs, lost := n.provedLoss(j, move); lost && (best < 0 || slices.Compare(proofs, earliest) < 0) {
			best, earliest = i, proofs
		}
	}
	if best < 0 { // so the opponent has not come from a proved loss, and any will do
		best = slices.IndexFunc(moves, func(move S) bool { return n.lost(j, move) })
	}
	return best
}

// provedLoss reports whether s is known to be lost, and when its parts were proved, the latest first.
func (n *nimbers[S, O]) provedLoss(j *job.Job, s S) (proofs []uint32, lost bool) {
	j.Poll()
	parts := n.rootParts(j, s)
	if m := firstMove(parts, n.values); m.first != dfs.NoPart || m.sum != 0 {
		return nil, false
	}
	for _, part := range parts {
		if node := part &^ dfs.LastPart; node != dfs.NoPart {
			proofs = append(proofs, *n.proofOrder.At(int(node)))
		}
	}
	slices.Sort(proofs)
	slices.Reverse(proofs)
	return proofs, true
}
