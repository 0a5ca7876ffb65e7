// Hex plays against you on a board of any size. It shows an opponent made from the rules alone,
// and a position that holds slices.
//
//	hex                    9 by 9; type a cell such as e5, or undo, hint or quit
//	hex -size 11 -second   the machine moves first
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

// maxSide keeps a board within what a terminal can show and a bot can search.
const maxSide = 100

// letters names a column: a to z, then aa, ab and so on.
func letters(column int) string {
	if column < 26 {
		return string(rune('a' + column))
	}
	return letters(column/26-1) + letters(column%26)
}

func (g hex) name(cell int) string { return fmt.Sprint(letters(cell%g.side), cell/g.side+1) }

func (g hex) show(b *board) string {
	var text strings.Builder
	text.WriteString("   ")
	for column := range g.side {
		fmt.Fprintf(&text, "%2s", letters(column))
	}
	for cell, s := range b.stones {
		if row := cell / g.side; cell%g.side == 0 {
			fmt.Fprintf(&text, "\n%*d", row+3, row+1)
		}
		fmt.Fprintf(&text, " %c", ".XO"[s])
	}
	return text.String()
}

// play runs a game in which the person has the given seat.
func play(ctx context.Context, g hex, seat int, limit mcts.Limit, in io.Reader, out io.Writer) error {
	m, err := match.New(g, g.start())
	if err != nil {
		return err
	}
	bot := mcts.New(g, &mcts.Options[board, int]{Workers: runtime.GOMAXPROCS(0)})
	console := match.Console[board, int]{In: in, Out: out, Show: g.show, Name: g.name}
	console.Hint = func(ctx context.Context, m *match.Match[board, int]) ([]match.Advice[int], error) {
		return bot.Rank(ctx, m, limit)
	}
	var players [2]match.Player[board, int]
	players[seat], players[1-seat] = console.Player(), bot.Player(limit)

	goals := [...]string{"You are X: join the top to the bottom.", "You are O: join the left to the right."}
	if _, err := fmt.Fprintln(out, goals[seat]); err != nil {
		return err
	}
	if err := m.Run(ctx, nil, players[:]...); err != nil {
		return err
	}
	end, result := m.Position(), "I win."
	if winner, _ := m.Winner(); winner == seat {
		result = "You win."
	}
	_, err = fmt.Fprintf(out, "%s\n%s\n", g.show(&end), result)
	return err
}

func main() {
	log.SetFlags(0)
	side := flag.Int("size", 9, "the cells along a side")
	second := flag.Bool("second", false, "let the machine move first")
	think := flag.Duration("time", time.Second, "how long the machine thinks about a move or a hint")
	flag.Parse()
	if *side < 1 || *side > maxSide || *think <= 0 || flag.NArg() > 0 {
		log.Fatalf("give a -size from 1 to %d, a -time above 0, and no other argument", maxSide)
	}
	seat := 0
	if *second {
		seat = 1
	}
	err := play(context.Background(), hex{*side}, seat, mcts.Limit{Time: *think}, os.Stdin, os.Stdout)
	if err != nil && !errors.Is(err, match.ErrQuit) {
		log.Fatal(err)
	}
}
