package rules

import (
	"math/rand/v2"

	"github.com/cgt/cgt/internal/graph/score"
)

// Distinct returns the moves without repeats, in their order.
func Distinct[S comparable](moves []S) (distinct []S) {
	for _, i := range DistinctIndexes(moves) {
		distinct = append(distinct, moves[i])
	}
	return distinct
}

// DistinctIndexes returns the index at which each distinct move is first listed.
func DistinctIndexes[S comparable](moves []S) (indexes []int32) {
	seen := make(map[S]bool, len(moves))
	for i, move := range moves {
		if !seen[move] {
			seen[move] = true
			indexes = append(indexes, int32(i))
		}
	}
	return indexes
}

// WinningMoves returns the distinct moves to a loss.
func WinningMoves[S comparable](moves []S, scoreOf func(S) score.Score) []S {
	var winning []S
	for _, move := range moves {
		if scoreOf(move).IsLoss() {
			winning = append(winning, move)
		}
	}
	return Distinct(winning)
}

// BestMoves returns the best of the solved moves, and whether they lose: the quickest
// wins, else the draws, else the Unknowns, else the longest losses.
func BestMoves[S comparable](moves []S, scoreOf func(S) score.Score) (best []S, lost bool) {
	least := score.LostEnd
	for _, move := range moves {
		s := scoreOf(move)
		if s == score.Unknown || s == score.Draw {
			s ^= score.Unknown ^ score.Draw // swaps them: a player prefers the certain draw
		}
		if !s.Solved() || s > least {
			continue
		}
		if s < least {
			best, least = best[:0], s
		}
		best = append(best, move)
	}
	return best, least.IsWin()
}

// PerfectMove returns one of the best moves, or any move if all lose.
func PerfectMove[S comparable](moves []S, scoreOf func(S) score.Score, rng *rand.Rand) S {
	if best, lost := BestMoves(moves, scoreOf); !lost {
		return Pick(best, rng)
	}
	return Pick(moves, rng)
}

// SightedMove returns a best move for a player who sees so many plies ahead, its own included.
func SightedMove[S comparable](moves []S, scoreOf func(S) score.Score, foresight int, rng *rand.Rand) S {
	best, _ := BestMoves(moves, func(move S) score.Score {
		if s := scoreOf(move); (s.IsWin() || s.IsLoss()) && s.Plies() < foresight {
			return s
		}
		return score.Draw // all moves whose end is out of sight look alike
	})
	return Pick(best, rng)
}

// Pick returns one of the choices at random.
func Pick[T any](choices []T, rng *rand.Rand) T { return choices[IntN(rng, len(choices))] }

// IntN returns a random number below n, from the global source if rng is nil.
func IntN(rng *rand.Rand, n int) int {
	if rng == nil {
		return rand.IntN(n)
	}
	return rng.IntN(n)
}
