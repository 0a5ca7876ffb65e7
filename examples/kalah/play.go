package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/minimax"
)

// A position is a board with what a match needs beside it: the stores, and whose turn it is.
type position struct {
	board
	stores [2]uint8
	turn   uint8
}

// rules is the same game as a match.Rules. A move is a pit, numbered from 1 in the order of sowing.
type rules struct{ game kalah }

func (rules) Turn(p *position) int { return int(p.turn) }

func (r rules) AppendMoves(dst []int, p *position) []int {
	for pit := range r.game.pits {
		if p.mine[pit] > 0 {
			dst = append(dst, pit+1)
		}
	}
	return dst
}

func (r rules) Play(p *position, pit int) {
	move := r.game.sow(p.board, pit-1)
	p.board = move.To
	p.stores[p.turn] += uint8(move.Gain)
	if !move.Again {
		p.turn = 1 - p.turn
	}
	if mine, theirs := p.count(); mine == 0 || theirs == 0 {
		p.stores[p.turn] += uint8(mine)
		p.stores[1-p.turn] += uint8(theirs)
		p.board = board{}
	}
}

func (rules) Winner(p *position) (player int, ok bool) {
	if p.stores[1] > p.stores[0] {
		return 1, true
	}
	return 0, p.stores[0] > p.stores[1]
}

// show draws a position from the side of player 0, who sows to the right.
func (r rules) show(p *position) string {
	sides := [2][maxPits]uint8{p.mine, p.theirs}
	near, far := sides[p.turn], sides[1-p.turn]
	var top, bottom, names strings.Builder
	for pit := range r.game.pits {
		fmt.Fprintf(&top, "%3d", far[r.game.pits-1-pit])
		fmt.Fprintf(&bottom, "%3d", near[pit])
		fmt.Fprintf(&names, "%3d", pit+1)
	}
	return fmt.Sprintf("me  [%2d]%s\nyou     %s [%2d]\npit     %s\n", p.stores[1], &top, &bottom, p.stores[0], &names)
}

// lead is how many more seeds the player to move has stored than the other.
func lead(p *position) int { return int(p.stores[p.turn]) - int(p.stores[1-p.turn]) }

func newBot(r rules) *minimax.Bot[position, int] {
	return minimax.NewBot(r, &minimax.BotOptions[position, int]{Evaluate: lead})
}

// play has a person play first, against a machine that looks so many moves ahead.
func play(ctx context.Context, g kalah, seeds uint8, level int, in io.Reader, out io.Writer) error {
	r := rules{g}
	m, err := match.New(r, position{board: g.start(seeds)})
	if err != nil {
		return err
	}
	// A bot keeps what it learns, so hints from the opponent's bot would raise its level.
	opponent, coach := newBot(r), newBot(r)
	person := match.Console[position, int]{In: in, Out: out, Show: r.show}
	person.Hint = func(ctx context.Context, m *match.Match[position, int]) ([]match.Advice[int], error) {
		return coach.Rank(ctx, m, minimax.Limit{Time: time.Second})
	}
	if err := m.Run(ctx, nil, person.Player(), opponent.Player(minimax.Limit{Depth: level})); err != nil {
		return err
	}
	verdict := "A draw."
	if winner, ok := m.Winner(); ok {
		verdict = []string{"You win.", "I win."}[winner]
	}
	end := m.Position()
	_, err = fmt.Fprintln(out, r.show(&end)+verdict)
	return err
}
