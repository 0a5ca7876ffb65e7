package cgttest

import (
	"fmt"
	"slices"

	"github.com/cgt/cgt"
)

// A checker checks one game with its options.
type checker[S comparable] struct {
	cgt.Options[S]
	game    cgt.Game[S]
	sample  []S
	answers map[S]answer[S] // for the sample
}

// An answer is what the rules say of a position.
type answer[S comparable] struct {
	over    bool
	outcome cgt.Outcome // if over
	moves   []S
}

func (a answer[S]) ending() string {
	if a.over {
		return "a " + a.outcome.String()
	}
	return "not over"
}

// ask puts a position to the rules, with so much capacity for its moves.
func (c *checker[S]) ask(s S, capacity int) (answer[S], error) {
	if err := checkEqual(s); err != nil {
		return answer[S]{}, err
	}
	outcome, over := c.game.Over(s)
	switch {
	case over && outcome > cgt.Win:
		return answer[S]{}, fault(s, fmt.Sprintf("Over must give one of the four outcomes, not %v", outcome))
	case over:
		return answer[S]{over: true, outcome: outcome}, nil
	}
	moves, err := list(c.game.AppendMoves, s, capacity)
	return answer[S]{moves: moves}, err
}

// record keeps the answer for a position of the sample.
func (c *checker[S]) record(s S) (moves []S, err error) {
	a, err := c.ask(s, 4)
	if err == nil {
		c.answers[s] = a
	}
	return a.moves, err
}

func (c *checker[S]) checkRepeats(s S) error {
	first := c.answers[s]
	for _, capacity := range []int{0, len(first.moves) + 1} {
		switch again, err := c.ask(s, capacity); {
		case err != nil:
			return err
		case again.ending() != first.ending():
			return fault(s, fmt.Sprintf("Over must answer the same twice, but said %s and then %s", first.ending(), again.ending()))
		case !slices.Equal(again.moves, first.moves):
			return fault(s, fmt.Sprintf("AppendMoves must answer the same twice, but gave %s and then %s", show(first.moves), show(again.moves)))
		}
	}
	return nil
}

// list returns what an append function lists. Like a solver, it gives dst used memory and writes to that afterwards.
func list[S comparable](appendTo func(dst []S, s S) []S, s S, capacity int) ([]S, error) {
	dst := slices.Repeat([]S{s}, capacity)
	listed := slices.Clone(appendTo(dst[:0], s))
	clear(dst)
	return listed, checkEqual(listed...)
}

// listTwice is list for a function of the options, which must list the same again.
func listTwice[S comparable](name string, appendTo func(dst []S, s S) []S, s S) ([]S, error) {
	listed, err := list(appendTo, s, 0)
	if err != nil {
		return nil, err
	}
	again, err := list(appendTo, s, len(listed)+1)
	if !slices.Equal(listed, again) {
		err = fault(s, fmt.Sprintf("%s must answer the same twice, but gave %s and then %s", name, show(listed), show(again)))
	}
	return listed, err
}
