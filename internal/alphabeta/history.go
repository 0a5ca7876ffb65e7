// The history and killer heuristics, which rank moves by what they did in other positions. A move's history
// rises with each cutoff that it causes for its player, and falls each time that it is tried in vain before one.
// A killer is the move that last caused a cutoff at the same ply. It gets only a bonus: putting killers
// ahead of all history took a half more nodes in Connect Four, and more in each other game tried.

package alphabeta

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	killerPlies = 64 // deeper plies share the killers of these
	historyBits = 11
	maxHistory  = 1 << 14
	killerBonus = maxHistory / 8
	// listedBonus goes to the move that the rules list first, and ever less to those after it.
	listedBonus = maxHistory / 4
)

type moveHistory[M comparable] struct {
	hasher  raw.StableHasher[M]
	integer bool
	killers [killerPlies]M
	history [2][1 << historyBits]int16 // by player and by the hash of the move
}

func newMoveHistory[M comparable](layout raw.Layout[M]) *moveHistory[M] {
	return &moveHistory[M]{hasher: raw.NewStableHasher[M](), integer: layout.Integer}
}

// slot returns the place of a move in a player's history.
func (h *moveHistory[M]) slot(move *M) uint64 {
	if raw.IsWord[M]() && h.integer {
		return raw.Word(move) * 0x9e3779b97f4a7c15 >> (64 - historyBits) // Fibonacci hashing keeps a run of integers apart
	}
	return h.hasher.Hash(move) >> (64 - historyBits)
}

// appendRanked appends the moves with their merits, in the order of the list. It also returns the index of the best.
func (h *moveHistory[M]) appendRanked(dst []rankedMove, moves []M, player int8, ply int32) (_ []rankedMove, best int32) {
	history, killer := &h.history[player&1], h.killers[uint32(ply)%killerPlies]
	least := rankedMove(math.MaxUint64)
	bonus, step := int32(listedBonus), listedBonus/int32(len(moves))
	for i := range moves {
		merit := int32(history[h.slot(&moves[i])]) + bonus
		if moves[i] == killer {
			merit += killerBonus
		}
		m := ranked(i, merit)
		dst, least = append(dst, m), min(least, m)
		bonus -= step
	}
	return dst, least.index()
}

// reward takes note of a cutoff that took so many nodes, after other moves were tried.
func (h *moveHistory[M]) reward(moves []M, cutoff int32, tried []rankedMove, player int8, ply int32, nodes int64) {
	h.killers[uint32(ply)%killerPlies] = moves[cutoff]
	history, size := &h.history[player&1], bits.Len64(uint64(nodes))
	bonus := int32(min(16*size*size, maxHistory/4))
	adjust(&history[h.slot(&moves[cutoff])], bonus, bonus)
	for _, m := range tried {
		adjust(&history[h.slot(&moves[m.index()])], -bonus, bonus)
	}
}

// adjust adds a change of some size to a history, and shrinks what it had by as much as keeps it within ±maxHistory.
func adjust(history *int16, change, size int32) {
	*history += int16(change - int32(*history)*size/maxHistory)
}
