package cgttest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/minimax"
)

// The most positions that the check of Bounds may expand, for one score and in all.
const (
	scoreBudget  = 5_000
	boundsBudget = 1_000_000
)

// checkScores holds Bounds against scores that are found without them. It goes through the sample
// backwards, so it meets each random game from its end, and leaves the game once it gets too hard.
func (c *scoredChecker[S]) checkScores(sample []S) error {
	game := &rationed[S]{Scored: c.game}
	engine := minimax.NewScored(game, &minimax.Options[S]{MaxMemory: 64 << 20})
	tooHard := map[S]bool{}
	for _, s := range slices.Backward(sample) {
		a := c.answers[s]
		if a.over {
			continue
		}
		if game.listed > boundsBudget || slices.ContainsFunc(a.moves, func(m minimax.Move[S]) bool { return tooHard[m.To] }) {
			tooHard[s] = true
			continue
		}
		game.limit = game.listed + scoreBudget
		switch answer, err := engine.Solve(context.Background(), s); {
		case errors.Is(err, cgt.ErrLimit) || errors.Is(err, cgt.ErrCycle):
			tooHard[s] = true
		case err != nil:
			return err
		case answer.Score < a.lo || answer.Score > a.hi:
			return fault(s, fmt.Sprintf("Bounds must hold the score, but are %d and %d where the score is %d", a.lo, a.hi, answer.Score))
		}
	}
	return nil
}

// rationed is a game that refuses to list moves once it has done so limit times.
type rationed[S comparable] struct {
	minimax.Scored[S]
	listed, limit int
}

func (g *rationed[S]) AppendMoves(dst []minimax.Move[S], s S) []minimax.Move[S] {
	g.listed++
	if g.listed > g.limit {
		panic(cgt.ErrLimit)
	}
	return g.Scored.AppendMoves(dst, s)
}

// checkBoundsAfterMoves checks that the bounds of s and those after its moves can all be true.
func (c *scoredChecker[S]) checkBoundsAfterMoves(s S) error {
	a := c.answers[s]
	var los, his []int64
	for _, m := range a.moves {
		lo, over := c.game.Over(m.To)
		hi := lo
		if !over {
			lo, hi = c.Bounds(m.To)
		}
		if !m.Again {
			lo, hi = -hi, -lo
		}
		los = append(los, int64(m.Gain)+int64(lo))
		his = append(his, int64(m.Gain)+int64(hi))
	}
	if len(a.moves) > 0 && (slices.Max(los) > int64(a.hi) || slices.Max(his) < int64(a.lo)) {
		return fault(s, fmt.Sprintf("Bounds must hold the score, but are %d and %d where those after its moves put it from %d to %d", a.lo, a.hi, slices.Max(los), slices.Max(his)))
	}
	return nil
}
