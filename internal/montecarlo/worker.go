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
	wins     float64 // the rewards that the edge has yet to be given
	value    float32 // of the edge when it was selected
	canDraw  bool    // by another move, which is proved
}

// A stem is the start of a path, where the moves have so many visits that a few more would not change the
// choice. It serves for a burst of simulations, and its edges are written only before and after them.
// That saves selecting, and keeps workers from passing the top of the tree between their caches.
type stem struct {
	length      int
	child       uint32 // the node that it leads to
	simulations int    // that it has served for
}

// A worker makes simulations, one at a time. It shares only the tree with other workers.
type worker[S any, M comparable] struct {
	*Search[S, M]
	job       *job.Job
	meter     job.Meter
	granted   int64      // simulations that it may make before it asks the meter again
	clockMask int        // it polls at the plies that have all of these bits
	random    uint64     // the generator's state
	rng       *rand.Rand // draws from the worker

	position S
	path     []step[M] // from the root to the position; each edge has a virtual loss
	stem     stem

	policy     policy
	bias       float32 // of AMAF
	spread     float32
	sawChance  bool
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
	w.rng = rand.New(w)
	return w
}

// work simulates until the limit, a proof, or a tree that must be pruned.
func (w *worker[S, M]) work(j *job.Job) {
	w.job = j
	defer w.retreat()
	for ; !w.mustPrune(); w.granted-- {
		j.Poll()
		if w.granted == 0 {
			w.granted, w.clockMask = w.meter.Grant(j), 31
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

// retreat leaves the tree. It gives the stem its rewards, and takes back the virtual losses that are left.
func (w *worker[S, M]) retreat() {
	for i := range w.path {
		s, unused := &w.path[i], 1.0
		if i < w.stem.length {
			unused = float64(burst - w.stem.simulations)
		}
		w.tree.lock(s.node)
		s.node.visits -= unused
		s.edge.visits -= unused
		s.edge.wins += s.wins
		w.tree.unlock(s.node)
	}
	w.path, w.stem = w.path[:0], stem{}
}

// poll ends the job if that is due. While simulations are quick, it looks only now and then.
func (w *worker[S, M]) poll(ply int) {
	if ply&w.clockMask == w.clockMask {
		w.job.PollClock()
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
