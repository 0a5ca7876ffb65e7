// Kalah finds by how many seeds the first player wins, or plays against you.
// It shows a game with a score and with extra turns.
//
//	kalah                  the margins of some small boards
//	kalah -play -level 4   a game on 6 pits of 4 seeds; type a pit, undo, hint or quit
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"

	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/minimax"
)

func solve(pits int, seeds uint8, workers int) (minimax.Answer[board], error) {
	g := kalah{pits}
	engine := minimax.NewScored(g, &minimax.Options[board]{Bounds: bounds, Workers: workers})
	return engine.Solve(context.Background(), g.start(seeds))
}

func printMargins() error {
	for _, size := range [][2]int{{4, 3}, {5, 4}, {6, 2}, {6, 3}} {
		answer, err := solve(size[0], uint8(size[1]), runtime.GOMAXPROCS(0))
		if err != nil {
			return err
		}
		fmt.Printf("%d pits of %d seeds: the first player wins by %d\n", size[0], size[1], answer.Score)
	}
	return nil
}

func main() {
	log.SetFlags(0)
	playing := flag.Bool("play", false, "play against the machine; you move first")
	level := flag.Int("level", 4, "how many moves the machine looks ahead, from 1 to 20")
	flag.Parse()
	var err error
	switch {
	case flag.NArg() > 0:
		err = errors.New("kalah takes no arguments; see -help")
	case *level < 1 || *level > 20:
		err = errors.New("the level must be from 1 to 20")
	case *playing:
		err = play(context.Background(), kalah{pits: 6}, 4, *level, os.Stdin, os.Stdout)
	default:
		err = printMargins()
	}
	if err != nil && !errors.Is(err, match.ErrQuit) {
		log.Fatal(err)
	}
}
