package main

import (
	"context"
	"fmt"
	"io"
	"runtime"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/minimax"
)

// rules is the whole game, bad moves included, as a match.Rules. A move is a column, from 1.
type rules struct{}

func (rules) Turn(b *uint64) int { return game.Stones(*b) % 2 }

func (rules) AppendMoves(dst []int, b *uint64) []int {
	if _, over := game.Over(*b); over {
		return dst
	}
	_, all := game.Split(*b)
	for column := range width {
		if game.Open(all)&game.Column(column) != 0 {
			dst = append(dst, column+1)
		}
	}
	return dst
}

func (rules) Play(b *uint64, column int) {
	mine, all := game.Split(*b)
	*b = game.Drop(mine, all, game.Open(all)&game.Column(column-1))
}

func (r rules) Winner(b *uint64) (player int, ok bool) {
	outcome, _ := game.Over(*b)
	return 1 - r.Turn(b), outcome == cgt.Loss
}

func newBot() *minimax.Bot[uint64, int] {
	evaluate := func(b *uint64) int { return game.evaluate(*b) }
	return minimax.NewBot(rules{}, &minimax.BotOptions[uint64, int]{Evaluate: evaluate, Workers: runtime.GOMAXPROCS(0)})
}

// play has a person make the next move from b, against a machine that thinks within the limit.
func play(ctx context.Context, b uint64, limit minimax.Limit, in io.Reader, out io.Writer) error {
	m, err := match.New(rules{}, b)
	if err != nil {
		return err
	}
	// A bot keeps what it learns, so hints from the opponent's bot would raise its level.
	opponent, coach := newBot(), newBot()
	person := match.Console[uint64, int]{
		In: in, Out: out,
		Show: func(b *uint64) string { return game.Picture(*b) },
		Hint: func(ctx context.Context, m *match.Match[uint64, int]) ([]match.Advice[int], error) {
			return coach.Rank(ctx, m, minimax.Limit{Time: limit.Time})
		},
	}
	seats, you := make([]match.Player[uint64, int], 2), rules{}.Turn(&b)
	seats[you], seats[1-you] = person.Player(), opponent.Player(limit)
	if err := m.Run(ctx, nil, seats...); err != nil {
		return err
	}
	verdict := "A draw."
	if winner, ok := m.Winner(); ok {
		verdict = map[bool]string{true: "You win.", false: "I win."}[winner == you]
	}
	_, err = fmt.Fprintln(out, game.Picture(m.Position())+verdict)
	return err
}
