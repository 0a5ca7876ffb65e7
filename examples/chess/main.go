// Chess solves all the endings of three men into one folder, and then answers from it.
// It shows package tablebase on a game with cycles, where the layer is the material.
//
//	chess endings                                    # the longest mate of each ending
//	chess endings '8/8/8/4k3/8/8/8/R3K3 w - - 0 1'   # the best line from a position
//	chess -ending KQKR kqkr                          # with one ending of four men too
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/tablebase"
)

func main() {
	log.SetFlags(0)
	fourMen := flag.String("ending", "", "also solve this ending of four men, such as KQKR")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Print("usage: chess [flags] FOLDER [FEN]")
		flag.PrintDefaults()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, flag.Arg(0), *fourMen, strings.Join(flag.Args()[1:], " "), os.Stdout)
	stop()
	if errors.Is(err, context.Canceled) {
		log.Print("Stopped. The same command goes on from here.")
		os.Exit(130)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, dir, fourMen, fen string, out io.Writer) (err error) {
	if _, err := parseFEN(dir + " " + fen); err == nil {
		return errors.New("name a folder before the FEN")
	}
	endings := threeMen
	if fourMen != "" {
		e, err := parseEnding(fourMen)
		if err != nil {
			return err
		}
		endings = append(slices.Clip(endings), e)
	}
	report := func(db *tablebase.DB[position]) (string, error) { return longestMates(ctx, db, endings) }
	if fen != "" {
		p, err := parseFEN(fen)
		if err != nil {
			return err
		}
		report = func(db *tablebase.DB[position]) (string, error) { return bestLine(db, p) }
	}

	db, err := open(dir, endings, runtime.GOMAXPROCS(0))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if err := db.Solve(ctx); err != nil { // which returns at once if the folder is solved
		return err
	}
	text, err := report(db)
	if err == nil {
		_, err = io.WriteString(out, text)
	}
	return err
}

// open opens the tablebase of some endings. Every legal position is a start, since some can be reached from no other.
func open(dir string, endings []ending, workers int) (*tablebase.DB[position], error) {
	return tablebase.Open(dir, tablebase.Config[position]{
		Name: fmt.Sprint("chess ", endings), Game: chess{}, Starts: allPositions(endings),
		Layer: material, Key: key, Position: positionOf, Representative: representative,
		Workers: workers,
	})
}

// bestLine describes the outcome of a position, and best play up to the mate.
func bestLine(db *tablebase.DB[position], p position) (string, error) {
	result, err := db.Result(p)
	if errors.Is(err, cgt.ErrNotSolved) {
		return "", errors.New("the folder lacks this ending; solve it with -ending into a new folder")
	}
	if err != nil {
		return "", err
	}
	winner, plies := p.turn, result.Plies
	if result.Outcome == cgt.Loss {
		winner ^= black
	}
	text := fmt.Sprintf("%s mates in %d:", [...]string{"White", "Black"}[winner/black], (plies+1)/2)
	switch _, stalemate := (chess{}).Over(p); {
	case stalemate:
		return "Stalemate.\n", nil
	case result.Outcome == cgt.Draw:
		text, plies = "A draw, for example by", 1
	case plies == 0:
		return "Checkmate.\n", nil
	}
	if p.turn == black {
		text += " 1..."
	}
	for ply := range plies {
		next, err := db.BestMove(p)
		if err != nil {
			return "", err
		}
		if p.turn == white {
			text += fmt.Sprintf(" %d.", (ply+1)/2+1)
		}
		text += " " + moveName(p, next)
		p = next
	}
	return text + "\n", nil
}

// A record is White's moves in the longest mate, and the positions that need so many.
type record struct {
	moves     int
	positions []position
}

// longestMate returns the record of an ending with one side to move.
func longestMate(ctx context.Context, db *tablebase.DB[position], e ending, turn man) (r record, err error) {
	won := [...]cgt.Outcome{cgt.Win, cgt.Loss}[turn/black]
	for p := range e.positions(turn) {
		result, err := db.Result(p)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return r, err
		}
		if moves := (result.Plies + 1) / 2; result.Outcome == won && moves > r.moves {
			r = record{moves, []position{p}}
		} else if result.Outcome == won && moves == r.moves {
			r.positions = append(r.positions, p)
		}
	}
	return r, nil
}

func longestMates(ctx context.Context, db *tablebase.DB[position], endings []ending) (text string, err error) {
	for _, e := range endings {
		r, err := longestMate(ctx, db, e, white)
		switch {
		case err != nil:
			return "", err
		case r.moves == 0:
			text += fmt.Sprintf("%s: White cannot force mate\n", e)
		default:
			text += fmt.Sprintf("%s: White mates in at most %d, as from %v\n", e, r.moves, r.positions[0])
		}
	}
	return text, nil
}
