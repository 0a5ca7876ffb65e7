package main

import (
	"math/bits"

	"github.com/cgt/cgt/examples/internal/connectfour"
	"github.com/cgt/cgt/minimax"
)

const width, height = 7, 6

// sharp is the game without the moves that are plainly bad, and with the rest in a good order.
// Every position keeps its outcome and its plies, and the search needs far fewer of them.
type sharp struct{ *connectfour.Game }

func newGame() sharp {
	g, err := connectfour.New(width, height)
	if err != nil {
		panic(err)
	}
	return sharp{g}
}

// AppendMoves lists a move that wins at once, or else those that
// do not lose at once: the most threats first, then nearest the centre.
func (g sharp) AppendMoves(dst []uint64, b uint64) []uint64 {
	mine, all := g.Split(b)
	open := g.Open(all)
	if wins := open & g.Threats(mine, all); wins != 0 {
		return append(dst, g.Drop(mine, all, wins&-wins))
	}
	danger := g.Threats(all^mine, all)
	if open&danger != 0 {
		open &= danger
	}
	safe := open &^ (danger >> 1)
	if safe == 0 {
		return append(dst, g.Drop(mine, all, open&-open)) // all lose alike
	}
	var threats [width]int
	for _, column := range g.Columns() {
		cell := safe & column
		if cell == 0 {
			continue
		}
		i := len(dst)
		dst = append(dst, g.Drop(mine, all, cell))
		threats[i] = bits.OnesCount64(g.Threats(mine|cell, all|cell))
		for ; i > 0 && threats[i] > threats[i-1]; i-- {
			dst[i], dst[i-1] = dst[i-1], dst[i]
			threats[i], threats[i-1] = threats[i-1], threats[i]
		}
	}
	return dst
}

// evaluate counts threats and central stones, the mover's less the other player's.
func (g sharp) evaluate(b uint64) int {
	mine, all := g.Split(b)
	strength := func(stones uint64) int {
		return 2*bits.OnesCount64(g.Threats(stones, all)) + bits.OnesCount64(stones&g.Columns()[0])
	}
	return strength(mine) - strength(all^mine)
}

func (g sharp) engine(workers int) *minimax.Engine[uint64] {
	return minimax.New(g, &minimax.Options[uint64]{Evaluate: g.evaluate, Workers: workers})
}
