package alphabeta

import (
	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/transposition"
)

// A score is for the player to move at its own position, so it holds wherever the position is met.
// In a game that is won or lost, a win in n plies scores MaxScore-n, and a loss the negative of that.
const (
	// MaxScore is the largest score.
	MaxScore = 1 << 30
	// maxEstimate parts the estimates of such a game from its mate scores.
	maxEstimate = MaxScore / 2

	infinity      = transposition.Infinity
	heuristic     = transposition.Heuristic
	pathDependent = transposition.PathDependent
)

// A result bounds a score. It is a proof unless it is inexact.
type result struct {
	value   int64
	inexact transposition.Inexact
}

// mateSign returns 1 for the score of a win, -1 for that of a loss and 0 for an estimate.
// That is also what the score gains as the end comes a ply nearer.
func mateSign(score int64) int64 {
	switch {
	case score > maxEstimate:
		return 1
	case score < -maxEstimate:
		return -1
	}
	return 0
}

// outcomeOf returns the outcome of a score that is from lo to hi.
func outcomeOf(lo, hi int64) cgt.Outcome {
	switch {
	case lo > 0:
		return cgt.Win
	case hi < 0:
		return cgt.Loss
	case lo == 0 && hi == 0:
		return cgt.Draw
	}
	return cgt.Unknown
}

func inRange(score int64) bool { return uint64(score+MaxScore) <= 2*MaxScore }

// isSmall reports whether a number is well inside the estimates.
func isSmall(n int64) bool { return uint64(n+maxEstimate/2) < maxEstimate }

// Plies returns the distance in a mate score.
func Plies(score int64) int { return int(MaxScore - max(score, -score)) }
