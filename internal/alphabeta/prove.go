// Proofs of the outcome and of the score, by depth-first search with no evaluation.

package alphabeta

import (
	"context"
	"math"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
)

const (
	firstBudget   = 1 << 10 // the nodes that a proof gets before the first look at the extremes
	extremesShare = 64      // they get this fraction of what the proof has just had
	maxExtremes   = 32      // the most steps that are taken in from them
)

// Outcome proves who wins from a position. Progress, which may be nil, gets the nodes so far.
func (s *Search[S, M]) Outcome(ctx context.Context, position S, progress func(nodes, _ int64)) (outcome cgt.Outcome, err error) {
	err = s.prove(ctx, position, progress, func(r *root[S, M]) {
		r.proveOutcome(unlimited)
		r.require(r.outcome() != cgt.Unknown)
		outcome = r.outcome()
	})
	return outcome, err
}

// Solve proves the score of a position, and a line of best play to the end. With an error, only Nodes is set.
func (s *Search[S, M]) Solve(ctx context.Context, position S, progress func(nodes, _ int64)) (answer Answer[M], err error) {
	err = s.prove(ctx, position, progress, func(r *root[S, M]) {
		r.proveScore(unlimited)
		r.require(r.solved())
		line, complete := r.provedVariation(unlimited)
		r.require(complete)
		answer = Answer[M]{Line: line, Score: r.lo, Exact: true, Outcome: r.outcome()}
	})
	answer.Nodes = s.nodes
	return answer, err
}

func (s *Search[S, M]) prove(ctx context.Context, position S, progress func(nodes, _ int64), work func(*root[S, M])) error {
	s.history = gameHistory[S]{}
	return s.call(ctx, job.Limit{}, progress, func() {
		r := s.newRoot(s.rules.newNode(position))
		r.recall()
		work(r)
		s.proves = true
		r.promise(true)
	})
}

// require ends the job with the reason why a proof failed, unless it did not.
func (r *root[S, M]) require(proved bool) {
	const advice = "use Think for an estimate, or cgt.Solve to solve the whole game"
	switch position := r.spelt.position; {
	case proved:
	case r.inexact&pathDependent != 0:
		job.FailAt(position, cgt.ErrCycle, "play from here can go round, and no proof was found; "+advice)
	case r.inexact != 0:
		job.FailAt(position, cgt.ErrNotSolved, "the answer depends on what lies past a horizon; "+advice)
	default:
		job.FailAt(position, cgt.ErrInvalidGame, "no line of play attains the score; check the rules and the options with package cgttest")
	}
}

// decide runs one search for a proof of which side of beta the score is on, within so many plies.
func (r *root[S, M]) decide(beta int64, depth, first int) {
	mode := proofSearch
	if r.rules.hasDistances && (beta > maxEstimate || beta <= -maxEstimate) {
		mode, depth = mateSearch, unlimited
	}
	found, _ := r.search(mode, beta, depth, first)
	r.inexact |= found.inexact
}

// undecided reports whether the score may still be on either side of beta.
func (r *root[S, M]) undecided(beta int64) bool { return r.lo < beta && beta <= r.hi }

// settle tries to prove which side of beta the score is on. Depth first, that can take for ever on
// a first move while the second wins at once. So a share of the nodes goes to looking for such wins.
func (r *root[S, M]) settle(beta int64, depth int) (settled bool) {
	for budget := int64(firstBudget); r.undecided(beta); budget += min(7*budget, math.MaxInt64-budget) {
		if !r.hasExtremes(depth) {
			budget = math.MaxInt64 // a search that starts again has lost what the table forgot
		}
		if r.within(budget, func() { r.decide(beta, depth, r.move) }) && r.undecided(beta) {
			r.tryExtremes(depth, maxUnstored) // they need no end of the cycles
			break
		}
		if r.undecided(beta) {
			r.tryExtremes(depth, budget/extremesShare)
		}
	}
	return !r.undecided(beta)
}

// hasExtremes reports whether tryExtremes has any search left to make.
func (r *root[S, M]) hasExtremes(depth int) bool {
	return inRange(r.staticHi) && r.lo < 0 && r.hi > 0 && r.extremes <= int64(min(depth, maxExtremes))
}

// tryExtremes asks whether the score is near one of its static bounds, and then ever less near, within
// a budget of nodes. Such a search is short: the bounds cut off all but the quickest wins.
func (r *root[S, M]) tryExtremes(depth int, budget int64) {
	step := int64(2)
	if !r.rules.hasDistances {
		step = (r.staticHi-r.staticLo)/(2*maxExtremes) + 1
	}
	r.within(budget, func() {
		for ; r.hasExtremes(depth); r.extremes++ {
			for _, beta := range [...]int64{r.staticHi - r.extremes*step, r.staticLo + 1 + r.extremes*step} {
				if r.undecided(beta) {
					r.decide(beta, depth, r.move)
				}
			}
		}
	})
}

// proveOutcome tries to prove the sign of the score.
func (r *root[S, M]) proveOutcome(depth int) {
	first := int64(0) // as MTD(f) from a guess of 0
	if r.rules.hasDistances {
		first = 1 // most such games have few draws, and a win then needs no second search
	}
	if len(r.key.moves) > 0 && r.settle(first, depth) {
		r.settle(1-first, depth)
	}
}

// proveScore tries to prove the score.
func (r *root[S, M]) proveScore(depth int) {
	for countdown := r.boundsCountDown(); countdown && !r.solved(); {
		// Halve the range, but from its ends inwards, where the searches are cheap.
		middle := r.lo + (r.hi-r.lo)/2
		if middle <= 0 && r.lo/2 < middle {
			middle = r.lo / 2
		} else if middle >= 0 && r.hi/2 > middle {
			middle = r.hi / 2
		}
		r.decide(middle+1, depth, r.move)
		countdown = !r.undecided(middle + 1)
	}
	r.proveOutcome(depth)
	if r.outcome() == cgt.Unknown {
		return
	}
	for m := (mtd{short: shortProofSteps}); !r.solved(); {
		if !r.settle(m.next(r.lo, r.hi), depth) {
			return
		}
	}
}

// boundsCountDown reports whether the bounds of a scored game close in from both sides with no points being
// scored, as they do where the score says how soon the game is won. A search far from 0 is then a shallow one.
func (r *root[S, M]) boundsCountDown() bool {
	if r.rules.Bounds == nil || r.rules.hasDistances {
		return false
	}
	at := r
	for range 2 {
		if len(at.spelt.moves) == 0 {
			return false
		}
		if at = at.after(0); at.spelt.gain != 0 {
			return false
		}
	}
	return r.staticLo < at.staticLo && at.staticHi < r.staticHi
}

// proveMove tries to prove the score and a move that attains it.
func (r *root[S, M]) proveMove(depth int) (proved bool) {
	r.proveScore(depth)
	if r.solved() && r.move < 0 {
		r.decide(r.lo, depth, -1)
	}
	return r.solved() && r.move >= 0
}
