package referee

import (
	"fmt"
	"slices"
	"sync"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

// Successors is a Game for two players who alternate, as a cgt.Game with the outcomes O.
type Successors[S, M comparable, O ~uint8] struct {
	rules     *Rules[S, M]
	game      Game[S, M]
	ends      endTurns
	scratches sync.Pool // of *scratch[S, M]
}

// A scratch is a position for the rules to point to, which would otherwise be allocated in each
// call. It also carries the moves that Over has listed to the AppendMoves that usually follows.
type scratch[S, M comparable] struct {
	position S
	moves    []M // of position, unless there is none
	replies  []M
}

// NewSuccessors returns r as a cgt.Game.
func NewSuccessors[S, M comparable, O ~uint8](r *Rules[S, M]) *Successors[S, M, O] {
	return &Successors[S, M, O]{rules: r, game: r.Game, scratches: sync.Pool{New: func() any { return new(scratch[S, M]) }}}
}

// MustNeedNoCopy ends the job if a solver cannot store the positions.
func (r *Rules[S, M]) MustNeedNoCopy() {
	if r.NeedsCopy {
		job.Fail(fmt.Errorf("%w: %s, but a solver copies and compares positions as values; use arrays or strings, or ask package mcts", job.ErrInvalidGame, r.WhyCopy()))
	}
}

// Over implements cgt.Game.
func (g *Successors[S, M, O]) Over(s S) (outcome O, over bool) {
	if g.rules.NeedsCopy {
		g.rules.MustNeedNoCopy()
	}
	x := g.scratches.Get().(*scratch[S, M])
	x.position = s
	x.moves = g.rules.List(x.moves, &x.position)
	over = len(x.moves) == 0
	if over {
		outcome = score.OutcomeOf[O](g.endScore(&x.position))
	}
	g.scratches.Put(x)
	return outcome, over
}

// AppendMoves implements cgt.Game.
func (g *Successors[S, M, O]) AppendMoves(dst []S, s S) []S {
	x := g.scratches.Get().(*scratch[S, M])
	if len(x.moves) == 0 || x.position != s {
		g.rules.MustNeedNoCopy()
		x.position = s
		x.moves = g.rules.List(x.moves, &x.position)
	}
	if len(x.moves) > 0 {
		next, trusted := 1-g.mover(&x.position), g.ends.trusted.Load()
		dst = slices.Grow(dst, len(x.moves))
		for _, move := range x.moves {
			dst = append(dst, s)
			to := &dst[len(dst)-1]
			g.game.Play(to, move)
			if !trusted || g.game.Turn(to) != next {
				g.checkMove(x, move, to, next)
			}
		}
	}
	x.moves = x.moves[:0]
	g.scratches.Put(x)
	return dst
}

// mover returns the player to move at a position that has a move.
func (g *Successors[S, M, O]) mover(s *S) int {
	turn := g.game.Turn(s)
	if uint(turn) > 1 {
		g.failTurn(s)
	}
	return turn
}

func (g *Successors[S, M, O]) failTurn(s *S) {
	turn := g.rules.Turn(s)
	if turn == Chance {
		g.rules.Invalid(s, "chance is to move, and no solver takes that; ask package mcts")
	}
	g.rules.Invalid(s, "Turn gave %d, but a solver takes only players 0 and 1; ask package mcts", turn)
}

// winner returns the winner at an end, Draw or Horizon.
func (g *Successors[S, M, O]) winner(s *S) int {
	winner := g.rules.Winner(s)
	if winner > 1 {
		g.rules.Invalid(s, "Winner gave %d, but a solver takes only players 0 and 1; ask package mcts", winner)
	}
	return winner
}

// checkMove ends the job unless the player next is to move after a move, or would be if that is an end.
func (g *Successors[S, M, O]) checkMove(x *scratch[S, M], move M, to *S, next int) {
	x.replies = g.rules.List(x.replies, to)
	if len(x.replies) > 0 {
		if g.mover(to) != next {
			g.rules.Invalid(&x.position, "after the move %s the same player moves again, but a solver needs players who alternate; list a pass as a move, or ask minimax.Bot", Name(move))
		}
	} else if winner := g.winner(to); winner >= 0 && g.ends.next(g.turnAtEnd(to), winner, next) != next {
		g.rules.Invalid(&x.position, "after the move %s the game is over, and Turn does not give the other player, as a solver needs; "+
			"have Play pass the turn in the last move too, or ask minimax.Bot", Name(move))
	}
	g.ends.study(1)
}

// endScore returns the score of an end, for the player who would move next.
func (g *Successors[S, M, O]) endScore(s *S) score.Score {
	winner := g.winner(s)
	switch winner {
	case Draw:
		return score.Draw
	case Horizon:
		return score.Unknown
	}
	turn := g.turnAtEnd(s)
	presumed := turn
	if turn == noTurn {
		presumed = 1 - winner
	}
	if g.ends.next(turn, winner, presumed) == winner {
		return score.Win(0)
	}
	return score.Loss(0)
}

// turnAtEnd returns 0, 1 or noTurn. The rules owe no answer at an end, so a panic is noTurn too.
func (g *Successors[S, M, O]) turnAtEnd(s *S) (turn int) {
	defer func() {
		if recover() != nil {
			turn = noTurn
		}
	}()
	return int(min(uint(g.game.Turn(s)), noTurn))
}
