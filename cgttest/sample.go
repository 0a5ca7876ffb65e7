package cgttest

import (
	"errors"
	"math/rand/v2"
	"slices"
)

// Each half of the sample ends at either of these.
const (
	halfPositions = 10_000
	halfMoves     = 250_000
)

// stepsPerGame is where a random game is given up, in case it never ends.
const stepsPerGame = 1000

type sampler[S comparable] struct {
	ask    func(S) (moves []S, err error)
	sample []S
	moves  map[S][]S // of the sample
	listed int       // the count of those moves
}

// takeSample returns the positions nearest the starts, and then those of random games, which
// reach the ends. It calls ask once for each, and leaves out any that the rules refuse with ErrLimit.
func takeSample[S comparable](starts []S, ask func(S) (moves []S, err error)) ([]S, error) {
	if len(starts) == 0 {
		return nil, errors.New("cgttest: there is no start to test from")
	}
	x := &sampler[S]{ask: ask, moves: map[S][]S{}}
	frontier, err := x.breadthFirst(starts)
	if err == nil && len(frontier) > 0 {
		err = x.playAtRandom(frontier)
	}
	return x.sample, err
}

// breadthFirst takes the first half of the sample, and returns the positions that were still to come.
func (x *sampler[S]) breadthFirst(starts []S) (frontier []S, err error) {
	queue := slices.Clone(starts)
	for ; len(queue) > 0 && len(x.sample) < halfPositions && x.listed < halfMoves; queue = queue[1:] {
		s := queue[0]
		if _, known := x.moves[s]; known {
			continue
		}
		if err := x.add(s); err != nil {
			return nil, err
		}
		queue = append(queue, x.moves[s]...)
	}
	return queue, nil
}

func (x *sampler[S]) playAtRandom(frontier []S) error {
	rng := rand.New(rand.NewPCG(1, 1))
	limit := x.listed + halfMoves
	var choices []S
	for steps := 0; steps < 10*halfPositions && len(x.sample) < 2*halfPositions && x.listed < limit; steps++ {
		if len(choices) == 0 || steps%stepsPerGame == 0 {
			choices = frontier
		}
		s := choices[rng.IntN(len(choices))]
		if _, known := x.moves[s]; !known {
			if err := x.add(s); err != nil {
				return err
			}
		}
		choices = x.moves[s]
	}
	return nil
}

func (x *sampler[S]) add(s S) error {
	return passLimit(refusable(func() error {
		moves, err := x.ask(s)
		if err != nil {
			return err
		}
		x.sample = append(x.sample, s)
		x.moves[s] = moves
		x.listed += len(moves)
		return nil
	}))
}
