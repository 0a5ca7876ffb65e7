// Package cgttest checks that a game and its speed-ups keep the laws that package cgt relies on.
//
// A false symmetry, a wrong split or a missing unmove gives wrong answers in
// silence. One line in a test catches them:
//
//	if err := cgttest.TestGame(game, opts, start); err != nil {
//		t.Fatal(err)
//	}
//
// The checks run on a bounded sample, the same each time, so they can show a
// fault but not prove that there is none. A broken law is a [*cgt.PositionError]
// that wraps [cgt.ErrInvalidGame].
package cgttest

import (
	"context"
	"errors"
	"fmt"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/text/plain"
)

// TestGame checks that g answers the same when asked twice, and that each function
// in opts, which may be nil, keeps its law. It returns the first fault that it finds.
//
// Its sample is up to 20,000 positions: those nearest the starts, and those of
// random games from there. It passes over one that the rules refuse with
// [cgt.ErrLimit]. If opts has Workers, it asks from several goroutines too, which
// lets the race detector see rules that share state.
func TestGame[S comparable](g cgt.Game[S], opts *cgt.Options[S], starts ...S) error {
	if g == nil {
		panic("cgt: nil Game")
	}
	if len(starts) == 0 {
		return errors.New("cgttest: there is no start to test from")
	}
	c := &checker[S]{game: g, answers: map[S]answer[S]{}}
	if opts != nil {
		c.Options = *opts
	}
	return run(c.Workers, func(j *job.Job) {
		c.explore(starts)
		j.Each(len(c.sample), 16, func(_, lo, hi int) {
			for _, s := range c.sample[lo:hi] {
				c.checkRepeats(s)
			}
		})
		for _, s := range c.sample {
			unlessTooLarge(func() { c.checkRepresentative(s) })
		}
		c.checkUnmoves()
		c.checkParts()
	})
}

func run(workers int, checks func(*job.Job)) error {
	return job.Run(context.Background(), job.Config{Workers: workers}, checks)
}

// unlessTooLarge calls check, and reports false if the rules refuse with ErrLimit.
func unlessTooLarge(check func()) bool {
	err := job.Catch(check)
	if err != nil && !errors.Is(err, cgt.ErrLimit) {
		job.Fail(err)
	}
	return err == nil
}

// fail ends the checks with a broken law.
func fail[S comparable](s S, law string) {
	job.Fail(&cgt.PositionError{Position: s, Err: fmt.Errorf("%w: %s", cgt.ErrInvalidGame, law)})
}

func mustEqualItself[S comparable](s S) {
	if same := s; s != same {
		fail(s, "a position must equal itself, so it can hold no NaN")
	}
}

func show[T any](v T) string { return plain.Brief(fmt.Sprint(v)) }
