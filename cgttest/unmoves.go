package cgttest

import (
	"fmt"

	"github.com/cgt/cgt"
)

// unmoveBudget is the most unmoves that are listed.
const unmoveBudget = 2_000_000

// An unmoveChecker holds the moves of the sample and its unmoves, all as sets of representatives.
type unmoveChecker[S comparable] struct {
	*checker[S]
	moves, unmoves map[S]map[S]bool
	listed         int
}

// checkUnmoves looks for each move of the sample among the unmoves, and for each unmove to the sample among the moves.
func (c *checker[S]) checkUnmoves() error {
	switch {
	case c.AppendUnmoves == nil && c.FromLosses:
		return fmt.Errorf("%w: FromLosses needs AppendUnmoves", cgt.ErrInvalidGame)
	case c.AppendUnmoves == nil:
		return nil
	}
	u := &unmoveChecker[S]{checker: c, moves: map[S]map[S]bool{}, unmoves: map[S]map[S]bool{}}
	if err := checkEach(c.sample, 1, u.recordMoves); err != nil {
		return err
	}
	return checkEach(c.sample, 1, u.checkNoneLeftOut)
}

func (u *unmoveChecker[S]) recordMoves(s S) error {
	if a := u.answers[s]; !a.over {
		u.moves[u.key(s)] = u.keys(a.moves)
	}
	return nil
}

func (u *unmoveChecker[S]) checkNoneLeftOut(s S) error {
	if err := u.listUnmoves(u.key(s)); err != nil {
		return err
	}
	for _, move := range u.answers[s].moves {
		to := u.key(move)
		if err := u.listUnmoves(to); err != nil {
			return err
		}
		if unmoves, listed := u.unmoves[to]; listed && !unmoves[u.key(s)] {
			return fault(to, fmt.Sprintf("AppendUnmoves must list every position with a move to this, but leaves out %s", show(s)))
		}
	}
	return nil
}

// listUnmoves records the unmoves of a representative, within the budget, and checks that none is false.
func (u *unmoveChecker[S]) listUnmoves(to S) error {
	if u.unmoves[to] != nil || u.listed >= unmoveBudget {
		return nil
	}
	unmoves, err := listTwice("AppendUnmoves", u.AppendUnmoves, to)
	if err != nil {
		return err
	}
	for _, from := range unmoves {
		// One outside the sample may be no position at all, so the rules are not asked about it.
		switch moves, inPlay := u.moves[u.key(from)]; {
		case len(moves) > 0 && !moves[to]:
			return fault(to, fmt.Sprintf("AppendUnmoves must list only positions with a move to this, but lists %s", show(from)))
		case inPlay && len(moves) == 0 && u.FromLosses:
			return fault(to, fmt.Sprintf("with FromLosses, AppendUnmoves may list an end only if Over says that it is one, but lists %s, which has no move", show(from)))
		}
	}
	u.unmoves[to] = u.keys(unmoves)
	u.listed += len(unmoves)
	return nil
}
