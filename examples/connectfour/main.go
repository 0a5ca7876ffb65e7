// Connectfour solves a position of Connect Four on 7 columns of 6, or plays against you.
// It shows a game that is too large to store, and a move by a deadline.
//
//	connectfour 2416615552          who wins after these columns, and how
//	connectfour -play -time 200ms   a game; give columns to start after them
package main

import (
	"bufio"
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/minimax"
)

var game = newGame()

func solve(ctx context.Context, engine *minimax.Engine[uint64], b uint64, out io.Writer) error {
	answer, err := engine.Solve(ctx, b)
	if err != nil {
		return err
	}
	text := fmt.Sprintf("%sA %v for the player to move", game.Picture(b), answer.Outcome)
	if answer.Plies > 0 {
		text += fmt.Sprintf(" in %d plies", answer.Plies)
	}
	if len(answer.Line) > 0 {
		text += ": "
	}
	for _, next := range answer.Line {
		text += game.MoveName(b, next)
		b = next
	}
	_, err = fmt.Fprintln(out, text)
	return err
}

// person returns a player that asks for a column until it gets one with room.
func person(in io.Reader, out io.Writer) cgt.Player[uint64] {
	lines := bufio.NewScanner(in)
	return func(_ context.Context, b uint64) (uint64, error) {
		for prompt := game.Picture(b) + "Your column: "; ; prompt = "Type the number of a column that has room: " {
			if _, err := fmt.Fprint(out, prompt); err != nil || !lines.Scan() {
				return 0, cmp.Or(err, lines.Err(), io.ErrUnexpectedEOF)
			}
			for _, move := range game.Game.AppendMoves(nil, b) {
				if game.MoveName(b, move) == strings.TrimSpace(lines.Text()) {
					return move, nil
				}
			}
		}
	}
}

func play(ctx context.Context, machine cgt.Player[uint64], b uint64, in io.Reader, out io.Writer) error {
	record, err := cgt.Play(ctx, game.Game, b, person(in, out), machine)
	if err != nil {
		return err
	}
	verdict := map[cgt.Outcome]string{cgt.Win: "You win.", cgt.Draw: "A draw.", cgt.Loss: "I win."}[record.Outcome]
	_, err = fmt.Fprintln(out, game.Picture(record.Positions[len(record.Positions)-1])+verdict)
	return err
}

func main() {
	log.SetFlags(0)
	playing := flag.Bool("play", false, "play against the machine; you move first")
	limit := flag.Duration("time", time.Second, "how long the machine may think about a move")
	flag.Parse()
	b, err := game.Parse(strings.Join(flag.Args(), ""))
	switch engine := game.engine(runtime.GOMAXPROCS(0)); {
	case err != nil:
	case *playing:
		err = play(context.Background(), engine.Player(minimax.Limit{Time: max(*limit, 1)}), b, os.Stdin, os.Stdout)
	case flag.NArg() == 0:
		log.Fatal("give the columns played so far, such as 2416615552, or -play")
	default:
		err = solve(context.Background(), engine, b, os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}
