// The killer and history heuristics, which rank moves by what they did in other positions. A killer
// is a move that has just caused a cutoff at the same ply. A move's history rises with each cutoff
// that it causes for its player, and falls each time that it is tried in vain before one.

package alphabeta

import (
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	historyBits = 11
	maxHistory  = 1 << 14
)

type killers[M comparable] struct {
	hasher  raw.StableHasher[M]
	integer bool
	byPly   [countedPlies][2]M
	history [2][1 << historyBits]int16 // by player and by the hash of the move
}

func newKillers[M comparable](layout raw.Layout[M]) *killers[M] {
	return &killers[M]{hasher: raw.NewStableHasher[M](), integer: layout.Integer}
}

func (k *killers[M]) historyOf(move *M, player int8) *int16 {
	var hash uint64
	if raw.IsWord[M]() && k.integer {
		hash = raw.Word(move) * 0x9e3779b97f4a7c15 // Fibonacci hashing keeps a run of integers apart
	} else {
		hash = k.hasher.Hash(move)
	}
	return &k.history[player&1][hash>>(64-historyBits)]
}

// best returns the index of the move that appendRanked would rank first.
func (k *killers[M]) best(moves []M, player int8, ply int32) (best int) {
	for _, killer := range &k.byPly[uint32(ply)%countedPlies] {
		if i := slices.Index(moves, killer); i >= 0 {
			return i
		}
	}
	most := int16(-maxHistory - 1)
	for i := range moves {
		if history := *k.historyOf(&moves[i], player); history > most {
			best, most = i, history
		}
	}
	return best
}

// appendRanked appends the moves with their merits, in the order of the list.
func (k *killers[M]) appendRanked(dst []rankedMove, moves []M, player int8, ply int32) []rankedMove {
	killers := &k.byPly[uint32(ply)%countedPlies]
	for i := range moves {
		merit := int32(*k.historyOf(&moves[i], player))
		switch moves[i] {
		case killers[0]:
			merit = maxHistory + 2
		case killers[1]:
			merit = maxHistory + 1
		}
		dst = append(dst, ranked(i, merit))
	}
	return dst
}

// reward takes note of a cutoff that took so many nodes, after other moves were tried.
func (k *killers[M]) reward(moves []M, cutoff int32, tried []rankedMove, player int8, ply int32, nodes int64) {
	if killers := &k.byPly[uint32(ply)%countedPlies]; killers[0] != moves[cutoff] {
		killers[0], killers[1] = moves[cutoff], killers[0]
	}
	size := bits.Len64(uint64(nodes))
	bonus := int32(min(16*size*size, maxHistory/4))
	adjust(k.historyOf(&moves[cutoff], player), bonus, bonus)
	for _, m := range tried {
		adjust(k.historyOf(&moves[m.index()], player), -bonus, bonus)
	}
}

// adjust adds a change of some size to a history, and shrinks what it had by as much as keeps it within ±maxHistory.
func adjust(history *int16, change, size int32) {
	*history += int16(change - int32(*history)*size/maxHistory)
}
