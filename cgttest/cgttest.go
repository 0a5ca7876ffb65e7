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
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/text/plain"
)

// TestGame checks that g answers the same when asked twice, and that each option
// in opts, which may be nil, keeps its law. It returns the first fault that it finds.
//
// Its sample is up to 20,000 positions: those nearest the starts, and those of
// random games from there. It passes over one that the rules refuse with
// [cgt.ErrLimit]. If opts has Workers, it asks from several goroutines too, which
// lets the race detector see rules that share state.
//
// It has no numbering, so of the law of FromLosses it cannot check that no move leaves one.
func TestGame[S comparable](g cgt.Game[S], opts *cgt.Options[S], starts ...S) error {
	if g == nil {
		panic("cgt: nil Game")
	}
	c := &checker[S]{game: g, answers: map[S]answer[S]{}}
	if opts != nil {
		c.Options = *opts
	}
	var err error
	c.sample, err = takeSample(starts, c.record)
	if err != nil {
		return err
	}
	for _, check := range []func() error{
		func() error { return checkEach(c.sample, c.Workers, c.checkRepeats) },
		func() error { return checkEach(c.sample, 1, c.checkRepresentative) },
		c.checkUnmoves,
		c.checkParts,
	} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// checkEach checks the positions on so many goroutines, and returns the fault of the
// first that has one. It passes over a position that the rules refuse with ErrLimit.
func checkEach[S comparable](positions []S, workers int, check func(S) error) error {
	faults := make([]error, len(positions))
	var faultyAt atomic.Int64 // no position past this needs a check
	faultyAt.Store(int64(len(positions)))
	err := job.Run(context.Background(), job.Config{Workers: workers}, func(j *job.Job) {
		j.Each(len(positions), 16, func(_, lo, hi int) {
			for i := lo; i < hi && int64(i) < faultyAt.Load(); i++ {
				faults[i] = passLimit(refusable(func() error { return check(positions[i]) }))
				if faults[i] != nil {
					faultyAt.Store(int64(i))
				}
			}
		})
	})
	return cmp.Or(append(faults, err)...)
}

// refusable returns the error of ask, or the one with which the rules refuse a position in it.
func refusable(ask func() error) (err error) {
	refusal := job.Catch(func() { err = ask() })
	return cmp.Or(refusal, err)
}

// passLimit drops an ErrLimit: a position that is too large breaks no law.
func passLimit(err error) error {
	if errors.Is(err, cgt.ErrLimit) {
		return nil
	}
	return err
}

// fault returns the error for a law that s breaks.
func fault[S comparable](s S, law string) error {
	return &cgt.PositionError{Position: s, Err: fmt.Errorf("%w: %s", cgt.ErrInvalidGame, law)}
}

// checkEqual checks that each position equals itself.
func checkEqual[S comparable](positions ...S) error {
	for _, s := range positions {
		if same := s; s != same {
			return fault(s, "a position must equal itself, so it can hold no NaN")
		}
	}
	return nil
}

func show[T any](v T) string { return plain.Brief(fmt.Sprint(v)) }
