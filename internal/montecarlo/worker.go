package montecarlo

import (
	"math/rand/v2"

	"github.com/cgt/cgt/internal/job"
)

// A step is a move of a simulation within the tree.
type step[M comparable] struct {
	node     *node[M]
	edge     *edge[M]
	estimate float64 // from Evaluate, for the mover
	value    float32 // of the edge when it was selected
	// drawIsBetter is true if the mover has a proved draw, and tries this move only to learn more.
	drawIsBetter bool
}

// A worker makes simulations, one at a time. It shares only the tree with other workers.
type worker[S any, M comparable] struct {
	*Search[S, M]
	job       *job.Job
	meter     job.Meter
	granted   int64 // simulations that it may make before it asks the meter again
	clockMask int   // the clock is read at the plies that have all of these bits
	random    random
	rng       *rand.Rand // draws from random

	position S
	path     []step[M] // from the root to the position; each edge has a virtual loss

	policy     policy
	bias       float32 // of AMAF
	scanYield  float32
	sawRepeats bool // the rules have listed a player's move twice

	// These are only storage that is used again.
	scratch        S
	moves, offered []M
	edges          []edge[M]
	index          []int32

	_ [64]byte // keeps the next worker out of this one's cache lines
}

func newWorker[S any, M comparable](s *Search[S, M]) *worker[S, M] {
	w := &worker[S, M]{Search: s, policy: newPolicy(len(s.played)), bias: firstBias, scanYield: minScanYield}
	w.rng = rand.New(&w.random)
	return w
}

// work simulates until the limit, a proof, or a tree that must be pruned.
func (w *worker[S, M]) work(j *job.Job) {
	w.job = j
	defer w.retreat()
	for ; !w.mustPrune(); w.granted-- {
		if w.granted == 0 {
			w.granted, w.clockMask = w.meter.Grant(j), 63
			if w.granted <= 2 {
				w.clockMask = 0 // simulations may be slow
			}
		}
		if w.granted == 0 || !w.simulate() {
			return
		}
	}
}

// simulate makes one simulation, or says false if there is nothing left to find out.
func (w *worker[S, M]) simulate() bool {
	w.rewind()
	leaf := w.descend()
	if len(w.path) == 0 {
		return false
	}
	traced := len(w.policy.trace)
	winner := leaf.endings.winner()
	if !leaf.endings.settled() {
		winner = w.playOut(&leaf)
	}
	w.backUp(winner, leaf, traced)
	return true
}

// rewind goes back to the root.
func (w *worker[S, M]) rewind() {
	w.rules.Copy(&w.position, w.match.Now())
	w.policy.rewind()
}

// retreat takes back the virtual losses of a simulation that was stopped.
func (w *worker[S, M]) retreat() {
	for _, s := range w.path {
		w.tree.lock(s.node)
		s.node.visits--
		s.edge.visits--
		w.tree.unlock(s.node)
	}
	w.path = w.path[:0]
}

// poll ends the job if that is due.
func (w *worker[S, M]) poll(ply int) {
	if ply&w.clockMask == w.clockMask {
		w.job.PollClock()
	} else {
		w.job.Poll()
	}
}

// lastStepOf returns a player's last move among the first steps of the path, or nil.
func (w *worker[S, M]) lastStepOf(player, steps int) *step[M] {
	for i := steps - 1; i >= 0; i-- {
		if w.path[i].node.turn == player {
			return &w.path[i]
		}
	}
	return nil
}
