package match_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/cgt/cgt/match"
)

// In Race a player rolls a die, and then moves any runner on by that much.
// Whoever's runner first gets to 20 wins.
type Race struct{}

type Track struct {
	runners   []int // one for each player
	turn, die int   // die is 0 until it is rolled
}

func (Race) Turn(t *Track) int {
	if t.die == 0 {
		return match.Chance
	}
	return t.turn
}

// A move is a face of the die, or else a runner.
func (Race) AppendMoves(moves []int, t *Track) []int {
	if slices.Max(t.runners) >= 20 {
		return moves
	}
	if t.die == 0 {
		return append(moves, 1, 2, 3, 4, 5, 6)
	}
	for runner := range t.runners {
		moves = append(moves, runner)
	}
	return moves
}

func (Race) Play(t *Track, move int) {
	if t.die == 0 {
		t.die = move
		return
	}
	t.runners[move] += t.die
	t.turn, t.die = (t.turn+1)%len(t.runners), 0
}

func (Race) Winner(t *Track) (player int, ok bool) {
	return slices.Index(t.runners, slices.Max(t.runners)), true
}

// Copy is needed because a Track holds a slice.
func (Race) Copy(dst, src *Track) {
	dst.runners = append(dst.runners[:0], src.runners...)
	dst.turn, dst.die = src.turn, src.die
}

// These rules have three players, a die and a slice.
func ExampleRules() {
	m, err := match.New(Race{}, Track{runners: make([]int, 3)})
	if err != nil {
		log.Fatal(err)
	}
	last := func(context.Context, *match.Match[Track, int]) (int, error) { return 2, nil }
	if err := m.Run(context.Background(), rand.New(rand.NewPCG(1, 2)), last, last, last); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Winner())
	// Output: 2 true
}
