package cgt

import (
	"math/rand/v2"

	"github.com/cgt/cgt/internal/graph/score"
)

// winningMoves returns the distinct moves to a loss.
func winningMoves[S comparable](moves []S, scoreOf func(S) score.Score) (winning []S) {
	seen := map[S]bool{}
	for _, move := range moves {
		if scoreOf(move).IsLoss() && !seen[move] {
			seen[move], winning = true, append(winning, move)
		}
	}
	return winning
}

// bestMoves returns the best of the solved moves, and whether they lose.
func bestMoves[S comparable](moves []S, scoreOf func(S) score.Score) (best []S, lost bool) {
	least := score.LostEnd
	for _, move := range moves {
		s := scoreOf(move)
		if s == score.Unknown || s == score.Draw {
			s ^= score.Unknown ^ score.Draw // a player prefers the certain draw
		}
		if s.Solved() && s <= least {
			if s < least {
				best, least = best[:0], s
			}
			best = append(best, move)
		}
	}
	return best, least.IsWin()
}

// perfectMove returns one of the best moves, or any move if all lose.
func perfectMove[S comparable](moves []S, scoreOf func(S) score.Score, rng *rand.Rand) S {
	if best, lost := bestMoves(moves, scoreOf); !lost {
		moves = best
	}
	return moves[intN(rng, len(moves))]
}

// intN returns a random number below n, from the global source if rng is nil.
func intN(rng *rand.Rand, n int) int {
	if rng == nil {
		return rand.IntN(n)
	}
	return rng.IntN(n)
}
