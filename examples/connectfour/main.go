// Connectfour solves a position of Connect Four on 7 columns of 6, or plays against you.
// It shows a game that is too large to store, and a move by a deadline.
//
//	connectfour 2416615552          who wins after these columns, and how
//	connectfour -play -time 200ms   a game; give columns to start after them
//	connectfour -play -level 2      an easy game; type a column, undo, hint or quit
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

func main() {
	log.SetFlags(0)
	playing := flag.Bool("play", false, "play against the machine; you move first")
	var limit minimax.Limit
	flag.DurationVar(&limit.Time, "time", time.Second, "how long the machine may think about a move or a hint")
	flag.IntVar(&limit.Depth, "level", 0, "how many moves the machine looks ahead; 0 is as many as it has time for")
	flag.Parse()
	b, err := game.Parse(strings.Join(flag.Args(), ""))
	switch {
	case err != nil:
	case limit.Depth < 0:
		err = errors.New("the level must not be negative")
	case *playing:
		limit.Time = max(limit.Time, 1) // since 0 would be no limit
		err = play(context.Background(), b, limit, os.Stdin, os.Stdout)
	case flag.NArg() == 0:
		err = errors.New("give the columns played so far, such as 2416615552, or -play")
	default:
		err = solve(context.Background(), game.engine(runtime.GOMAXPROCS(0)), b, os.Stdout)
	}
	if err != nil && !errors.Is(err, match.ErrQuit) {
		log.Fatal(err)
	}
}
