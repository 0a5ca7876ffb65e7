package minimax

import (
	"time"

	"github.com/cgt/cgt"
)

// MaxScore is the largest score, gain, bound or estimate. One beyond ±MaxScore, or a
// sum of them that is, is [cgt.ErrInvalidGame].
const MaxScore = 1 << 30

// Scored is the rules of a game that is played for points.
//
// The score of a position is what the player to move will still gain, less what the other
// will. So points already won need no place in S. The rules may refuse a position as those
// of a [cgt.Game] may.
type Scored[S comparable] interface {
	// Over reports whether the game has ended at s and, if so, the score for the player who
	// would move next. It leaves out the gains of the moves that led to s.
	Over(s S) (score int, over bool)

	// AppendMoves appends the moves from s to dst, which is empty, the likeliest to be best
	// first. It is called only where Over said false. With no move, s scores 0.
	//
	// It may list a move twice, and may not keep dst. It may return a slice of
	// its own, which the engine reads before it next calls the game and never writes to.
	AppendMoves(dst []Move[S], s S) []Move[S]
}

// A Move is a move of a [Scored] game. It is worth Gain plus the score of To
// if Again is set, and Gain minus that score if not. A pass is a move like any other.
type Move[S comparable] struct {
	To    S
	Gain  int32 // the points that the mover scores by this move
	Again bool  // the same player moves next
}

// Options tune an [Engine]. The zero value is ready to use.
type Options[S comparable] struct {
	// Evaluate estimates the score of s, for the player to move, where [Engine.Think] stops
	// searching; nil estimates 0. It is asked only where Over said false or named a
	// horizon, and never changes an exact answer.
	Evaluate func(s S) int

	// Bounds cuts the search of a [Scored] game short. The score of s must be from lo to hi,
	// and Think keeps its estimates so too. It is asked only where Over said false.
	// [New] ignores it.
	Bounds func(s S) (lo, hi int)

	// Representative lets equivalent positions, such as mirror images, share an entry. It must
	// map them to one of them. Equivalent positions have the same Over, and moves with the same
	// gains, turns and representatives. An answer's line is spelt as the game spelt it.
	Representative func(s S) S

	// Workers is how many goroutines search together. Above 1, the game and
	// the functions here are called from all of them; otherwise from the caller's alone.
	Workers int

	// MaxMemory is the most bytes that the table, the strings in it and the line of play
	// being searched may take. The table starts small, and once it is full it forgets.
	// Memory behind pointers in a position is not counted. 0 means 256 MiB, and a
	// negative number no limit. Under 64 KiB every question gives [cgt.ErrLimit].
	MaxMemory int64

	// Progress gets Think's answer at each depth that it finishes. Outcome and Solve call it
	// about ten times a second, with only Nodes set. It must not use the Engine.
	Progress func(Answer[S])
}

// A Limit ends the search of an [Engine] or a [Bot] at whichever of its fields is reached first.
// A zero field is no limit, and a negative one has been reached already.
type Limit struct {
	Time  time.Duration
	Depth int   // plies; a move that earns an extra turn counts as one
	Nodes int64 // as in Answer
}

// An Answer is what a search found out about a position.
type Answer[S comparable] struct {
	// Line is the play expected, as the position after each move. So Line[0] is
	// the move to make. It is empty only at an end or a horizon.
	Line []S
	// Score is for the player to move, and an estimate unless Exact is set. In a game given to
	// [New] it is MaxScore-Plies for a Win, the negative of that for a Loss and 0 for a Draw,
	// and an estimate is within ±MaxScore/2.
	Score int
	// Exact says that Score, Outcome and Plies are proved, and that Line[0] attains them.
	Exact bool
	// Outcome is the sign of Score if Exact is set, and otherwise Unknown.
	Outcome cgt.Outcome
	// Plies is as in [cgt.Result] for a game given to New, and 0 for a scored one.
	Plies int
	// Depth is how many plies Think searched in full.
	Depth int
	// Nodes counts the positions that this call visited.
	Nodes int64
}
