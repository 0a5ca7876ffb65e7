package minimax

import (
	"context"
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
	// 0 means 256 MiB, and under 64 KiB every question gives [cgt.ErrLimit].
	MaxMemory int64

	// Progress gets Think's answer at each depth that it finishes. Outcome and Solve call it
	// about ten times a second, with only Nodes set. It must not use the Engine.
	Progress func(Answer[S])
}

// A Limit ends [Engine.Think] at whichever of its fields is reached first.
// A zero field is no limit, and a negative one has been reached already.
type Limit struct {
	Time  time.Duration
	Depth int   // plies; a move with Again counts as one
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

// An Engine searches one game. It keeps its table between calls, also after an error, so
// related questions are cheaper on one Engine. It is for one goroutine at a time.
type Engine[S comparable] struct {
	rules    rules[S]
	crew     *crew[S]
	progress func(Answer[S])
}

// New returns an engine for a game that is won, lost or drawn. Nil options are the defaults.
func New[S comparable](g cgt.Game[S], opts *Options[S]) *Engine[S] {
	if g == nil {
		panic("cgt: nil Game")
	}
	return newEngine(rules[S]{plain: g}, opts)
}

// NewScored returns an engine for a game that is played for points. Nil options are the defaults.
func NewScored[S comparable](g Scored[S], opts *Options[S]) *Engine[S] {
	if g == nil {
		panic("cgt: nil Scored game")
	}
	return newEngine(rules[S]{scored: g}, opts)
}

func newEngine[S comparable](r rules[S], opts *Options[S]) *Engine[S] {
	if opts == nil {
		opts = &Options[S]{}
	}
	r.configure(opts)
	return &Engine[S]{rules: r, crew: newCrew(r, opts), progress: opts.Progress}
}

// Outcome proves who wins from s, which is cheaper than [Engine.Solve]. The
// outcome of a scored game is the sign of its score. Its errors are Solve's.
func (e *Engine[S]) Outcome(ctx context.Context, s S) (cgt.Outcome, error) {
	outcome := cgt.Unknown
	err := e.prove(ctx, s, func(q *question[S]) {
		q.proveOutcome(unlimited)
		q.mustHave(q.outcome() != cgt.Unknown)
		outcome = q.outcome()
	})
	return outcome, err
}

// Solve proves the score of s, and gives a line of best play to the end of the game.
// A drawn line that goes round stops where a position comes again.
//
// Where it cannot prove the score because play can go round it returns [cgt.ErrCycle], and
// because play reaches a horizon, [cgt.ErrNotSolved]. A line of play that outgrows MaxMemory
// on its own is [cgt.ErrLimit]. With an error, only Nodes is set.
func (e *Engine[S]) Solve(ctx context.Context, s S) (Answer[S], error) {
	var answer Answer[S]
	err := e.prove(ctx, s, func(q *question[S]) {
		q.proveScore(unlimited)
		q.mustHave(q.solved())
		line, complete := q.bestPlay(unlimited)
		q.mustHave(complete)
		answer = e.rules.exact(q.lo, line)
	})
	answer.Nodes = e.crew.nodes()
	return answer, err
}

// Think searches ever deeper from s until the limit is reached or the answer is exact, and returns
// the answer of the last depth that it finished. It takes any game, cyclic or endless, and finds
// every win or loss within its depth. A position that comes again in a line is estimated at 0.
//
// It gives a legal move however short the limit, and returns within about 5 ms of Limit.Time.
// If the context ends first, it returns its answer so far with the context's error.
// With one worker and no Limit.Time, the same calls give the same answers.
func (e *Engine[S]) Think(ctx context.Context, s S, limit Limit) (Answer[S], error) {
	return e.think(ctx, s, limit)
}

// Player returns a player that thinks within the limit and makes the move Line[0]. At an end or a
// horizon it returns [cgt.ErrGameOver]. [cgt.Play] alternates turns, so it does not suit a game with Again.
func (e *Engine[S]) Player(limit Limit) cgt.Player[S] {
	return func(ctx context.Context, s S) (move S, err error) {
		answer, err := e.Think(ctx, s, limit)
		if len(answer.Line) > 0 {
			move = answer.Line[0]
		} else if err == nil {
			err = errorAt(s, cgt.ErrGameOver, "there is no move to make")
		}
		return move, err
	}
}

// Reset forgets all that the engine has learnt, and frees its memory.
func (e *Engine[S]) Reset() { e.crew.reset() }
