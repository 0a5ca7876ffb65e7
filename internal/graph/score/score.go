// Package score packs the result of a position into 32 bits, and holds the one
// rule by which every solver combines the results of moves.
//
// Scores ascend in the order in which a player likes to leave them to the other:
//
//	Unsolved < marks < Loss(0) < Loss(1) < ... < Unknown < Draw < ... < Win(1) < Win(0)
//
// So the best of a position's moves is their minimum, and the position's own
// score is [Score.Parent] of that. If any move is not solved, nor is the minimum.
package score

import "math"

// A Score is an outcome with its plies, for the player to move. A search may
// keep marks of its own, from 1 to MaxMark, for the positions it is working on.
type Score uint32

const (
	// MaxPlies is the longest play that a Score can count.
	MaxPlies = 1 << 30
	// MaxMark is the largest mark.
	MaxMark Score = 1 << 30

	// Unsolved is the score of a position that nothing is known about.
	Unsolved Score = 0
	// Unknown is the score of a position that depends on a horizon.
	Unknown = lossAtEnd + (winAtEnd-lossAtEnd)/2
	// Draw is the score of a position that neither side can win.
	Draw = Unknown + 1

	// LostEnd stands as the best move of an end that is lost. It is also the
	// minimum of no scores.
	LostEnd = winAtEnd + 1
	// WonEnd stands as the best move of an end that is won.
	WonEnd = lossAtEnd - 1

	lossAtEnd       = MaxMark + 2
	winAtEnd  Score = math.MaxUint32 - 1
)

// Loss returns the score of a loss in so many plies.
func Loss(plies int) Score { return lossAtEnd + Score(plies) }

// Win returns the score of a win in so many plies.
func Win(plies int) Score { return winAtEnd - Score(plies) }

// Solved reports whether s is a result, and neither Unsolved nor a mark.
func (s Score) Solved() bool { return s > MaxMark }

// IsLoss reports whether s is a loss.
func (s Score) IsLoss() bool { return s-WonEnd < Unknown-WonEnd }

// IsWin reports whether s is a win.
func (s Score) IsWin() bool { return s > Draw }

// Plies returns the length of best play for a win or a loss, and otherwise 0.
// It is -1 for LostEnd and WonEnd.
func (s Score) Plies() int {
	switch {
	case s.IsWin():
		return int(int32(winAtEnd - s))
	case s.IsLoss():
		return int(int32(s - lossAtEnd))
	}
	return 0
}

// TooLong reports whether s has just passed MaxPlies, as a parent's score can.
func (s Score) TooLong() bool { return s == Loss(MaxPlies+1) || s == Win(MaxPlies+1) }

// Parent returns the score of a position whose best move leads to s, which must be solved.
func (s Score) Parent() Score {
	parent, mirrored := s, winAtEnd-s+lossAtEnd
	if s < Unknown {
		parent = mirrored - 1
	}
	if s > Draw {
		parent = mirrored + 1
	}
	return parent
}

// EndMove returns what stands as the best move of an end with the score s.
func (s Score) EndMove() Score {
	switch s {
	case Loss(0):
		return LostEnd
	case Win(0):
		return WonEnd
	}
	return s
}

// Rank numbers the scores from 0 without gaps, short plays first: Unsolved,
// Unknown, Draw, Loss(0), Win(0), Loss(1), and so on. Files hold ranks.
func (s Score) Rank() uint32 {
	switch {
	case s.IsWin():
		return 4 + 2*uint32(winAtEnd-s)
	case s.IsLoss():
		return 3 + 2*uint32(s-lossAtEnd)
	case s.Solved():
		return 1 + uint32(s-Unknown)
	}
	return 0
}

// MaxRank is the rank of Win(MaxPlies).
const MaxRank uint32 = 4 + 2*MaxPlies

// OfRank is the inverse of [Score.Rank].
func OfRank(rank uint32) Score {
	switch {
	case rank == 0:
		return Unsolved
	case rank < 3:
		return Unknown + Score(rank-1)
	case rank%2 == 1:
		return Loss(int((rank - 3) / 2))
	}
	return Win(int((rank - 4) / 2))
}
