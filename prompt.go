package cgt

import (
	"context"
	"fmt"
	"io"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/text/plain"
	"github.com/cgt/cgt/internal/text/prompt"
)

// PromptPlayer returns a player that asks a person. It writes the position and
// the names of the moves to out, reads a line from in, and asks again until that
// names a move, whatever its case and spacing. A nil name means fmt.Sprint(to).
//
// It returns [io.ErrUnexpectedEOF] when the input ends. It never reads past a
// newline, so two players can share a reader. It sees a cancelled context only
// between reads.
func PromptPlayer[S comparable](g Game[S], in io.Reader, out io.Writer, name func(from, to S) string) Player[S] {
	if name == nil {
		name = func(_, to S) string { return fmt.Sprint(to) }
	}
	r := newRules(g, nil)
	return newPlayer(func(ctx context.Context, s S) (move S, err error) {
		moves, err := consult(r.Playable, s)
		if err != nil {
			return move, err
		}
		moves = rules.Distinct(moves)
		names, err := prompt.Names(ctx, moves, func(to S) string { return name(s, to) })
		if err != nil {
			return move, err
		}
		i, err := prompt.Ask(ctx, in, out, fmt.Sprintf("At %s, your move (%s): ", plain.Line(fmt.Sprint(s)), prompt.Menu(names)), names)
		if err != nil {
			return move, err
		}
		return moves[i], nil
	})
}
