package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/cgt/cgt/partizan"
	"github.com/cgt/cgt/partizan/boards"
)

// A calculator finds the values of boards and expressions in one Universe.
type calculator struct {
	*partizan.Universe
	boards *boards.Evaluator
}

// A sum is games played side by side.
type sum struct {
	total partizan.Value
	terms []summand // none if no moves are to be listed
	named bool      // its boards are shown with their rules, as in an expression
}

// A summand is a board, the negative of one, or any other game. The moves of that are its canonical options.
type summand struct {
	value   partizan.Value
	board   *boards.Board
	negated bool
}

// A move is what a summand becomes.
type move struct {
	value partizan.Value
	board *boards.Board
}

// sumOfBoards evaluates boards of one game.
func (k calculator) sumOfBoards(ctx context.Context, rules string, texts []string) (s sum, err error) {
	if len(texts) == 0 {
		return s, usage("--rules needs a board, as in cgt value --rules domineering 4x4")
	}
	for _, text := range texts {
		b, err := boards.Parse(rules, text)
		if err != nil {
			return s, usageError{err}
		}
		s.terms = append(s.terms, summand{board: &b})
	}
	for i := range s.terms {
		t := &s.terms[i]
		if t.value, err = k.boards.Value(ctx, *t.board); err != nil {
			return s, err
		}
	}
	s.total, err = k.Sum(ctx, valuesOf(s.terms)...)
	return s, err
}

func valuesOf(terms []summand) (values []partizan.Value) {
	for _, t := range terms {
		values = append(values, t.value)
	}
	return values
}

// winningMoves describes each of a side's, by what it leaves of one term.
func (k calculator) winningMoves(ctx context.Context, s sum, mover partizan.Side) ([]string, error) {
	mine, better := partizan.LeftWins, partizan.Greater
	if mover == partizan.Right {
		mine, better = partizan.RightWins, partizan.Less
	}
	wins := []string{}
	if class := s.total.Class(); class != mine && class != partizan.First {
		return wins, nil
	}
	values := valuesOf(s.terms)
	for i, t := range s.terms {
		needed, err := k.negativeOfSum(ctx, slices.Concat(values[:i], values[i+1:]))
		if err != nil {
			return nil, err
		}
		moves, err := k.moves(ctx, t, mover)
		if err != nil {
			return nil, err
		}
		for _, m := range moves {
			switch relation, err := k.Compare(ctx, m.value, needed); {
			case err != nil:
				return nil, err
			case relation == better || relation == partizan.Equal:
				wins = append(wins, s.describe(i, m))
			}
		}
	}
	return wins, nil
}

func (k calculator) negativeOfSum(ctx context.Context, values []partizan.Value) (partizan.Value, error) {
	total, err := k.Sum(ctx, values...)
	if err != nil {
		return total, err
	}
	return k.Neg(ctx, total)
}

func (k calculator) moves(ctx context.Context, t summand, mover partizan.Side) (moves []move, err error) {
	if t.board == nil {
		for _, option := range [...]func() []partizan.Value{t.value.Left, t.value.Right}[mover]() {
			moves = append(moves, move{value: option})
		}
		return moves, nil
	}
	if t.negated {
		mover = partizan.Right - mover
	}
	for _, b := range t.board.Moves(mover) {
		g, err := k.boards.Value(ctx, b)
		if err == nil && t.negated {
			g, err = k.Neg(ctx, g)
		}
		if err != nil {
			return nil, err
		}
		moves = append(moves, move{g, &b})
	}
	return moves, nil
}

// describe returns a move in term i.
func (s sum) describe(i int, m move) string {
	var text string
	kind := "term"
	switch {
	case m.board == nil:
		text = "a value that is too long to print"
		if whole, err := m.value.MarshalText(); err == nil {
			text = string(whole)
		}
	case !s.named:
		kind, text = "board", m.board.String()
	case s.terms[i].negated:
		text = fmt.Sprintf("-%s(%s)", m.board.Rules(), m.board)
	default:
		text = fmt.Sprintf("%s(%s)", m.board.Rules(), m.board)
	}
	if len(s.terms) == 1 {
		return text
	}
	return fmt.Sprintf("%s %d to %s", kind, i+1, text)
}
