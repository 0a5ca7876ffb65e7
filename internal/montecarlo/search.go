// Package montecarlo is the Monte Carlo tree search of package mcts. A simulation has four phases:
//
//	selection   goes down the tree by the most promising moves     selection.go
//	expansion   adds a node where the tree ends                    expand.go, scan.go
//	playout     plays on from there to the end of the game         playout.go, policy.go
//	back-up     gives the result to the moves that were selected   backup.go, proof.go
//
// It is a tree, with no transpositions, so each node has one history and repetitions are exact.
// Workers share it under a lock for each node. None holds two locks, or calls the user under one.
package montecarlo

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/cgt/cgt/internal/engine/referee"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	// grace is the time that a scan at the root may take, however short the limit.
	grace = time.Millisecond

	// A policy has 2^bits slots, within these bounds.
	minSlotBits, maxSlotBits = 6, 12
	// bufferBytes is about what a worker holds beside its policy's tables.
	bufferBytes = 24 << 10
)

// Config is what mcts.Options says.
type Config[S any, M comparable] struct {
	Evaluate    func(s *S, player int) float64
	Playout     func(s *S, moves []M, rng *rand.Rand) M
	Exploration float64
	Rand        *rand.Rand
	Workers     int
	MaxMemory   int64
	Progress    func(best Ranked[M])
}

// A Request is one call of a Search.
type Request struct {
	Time        time.Duration
	Simulations int64
	EveryMove   bool // a proof of the best move is not enough, and every move is to be returned
}

// A Search is a tree, and what its workers have learnt of moves. It is for one goroutine at a time.
type Search[S any, M comparable] struct {
	Config[S, M]
	rules   *referee.Rules[S, M]
	slots   slots[M]
	workers []*worker[S, M]
	mark    referee.Mark // where the root stands
	played  []usage      // how often each move was made on the way there
	players atomic.Int64 // as far as is known

	// These are of the present call.
	match     *referee.Match[S, M]
	everyMove bool
	mayPrune  bool
	tieBreak  uint64

	tree tree[M]
}

// New returns a search that has learnt nothing.
func New[S any, M comparable](r *referee.Rules[S, M], c Config[S, M]) *Search[S, M] {
	s := &Search[S, M]{Config: c, rules: r}
	s.Workers = min(max(c.Workers, 1), job.MaxWorkers)
	s.tree.shared, s.tree.layout = s.Workers > 1, raw.LayoutOf[M]()
	s.tree.budget = job.NewBudget(cmp.Or(c.MaxMemory, job.DefaultSearchMemory), job.RaiseLimit)
	s.players.Store(2)
	s.Exploration = min(c.Exploration, 1e6) // so that its square is finite

	// The workers take at most a quarter of the memory, if they can.
	bits := maxSlotBits
	workerBytes := func() int64 {
		return int64(s.Workers) * int64(bufferBytes+(raw.Size[lesson]()+2*raw.Size[usage]())<<bits)
	}
	for bits > minSlotBits && !s.tree.budget.Fits(4*workerBytes()) {
		bits--
	}
	s.tree.charge(workerBytes())
	s.slots, s.played = newSlots[M](bits), make([]usage, 1<<bits)
	for range s.Workers {
		s.workers = append(s.workers, newWorker(s))
	}
	return s
}

// Run searches the present position of a match, in which a player must have a move. It returns
// the best move or all of them, the best first, even with an error.
func (s *Search[S, M]) Run(ctx context.Context, m *referee.Match[S, M], r Request) ([]Ranked[M], error) {
	limit := job.NewLimit(r.Time, r.Simulations)
	if err := cmp.Or(m.PlayerToMove(), s.rules.Err()); err != nil {
		return nil, err
	}
	s.match, s.everyMove, s.mayPrune = m, r.EveryMove, true
	defer func() { s.match = nil }()
	s.seed()
	s.reroot()
	err := s.runWithGrace(ctx, r, s.workers[0].scanRoot)
	if err == nil {
		_, err = s.run(ctx, limit, s.search)
	}
	if err == nil {
		err = s.runWithGrace(ctx, r, s.workers[0].scanReplies)
	}
	return s.advise(r.EveryMove), err
}

// runWithGrace does a short piece of work whatever the limit, unless the rules are too slow for that.
// It tries twice, so that a goroutine that has merely lost its processor does not miss a win.
func (s *Search[S, M]) runWithGrace(ctx context.Context, r Request, work func(*job.Job)) error {
	for range 2 {
		var limit job.Limit
		if r.Time != 0 {
			limit = job.NewLimit(grace, 0)
		}
		if late, err := s.run(ctx, limit, work); !late {
			return err
		}
	}
	return nil
}

// run does a piece of work as a job, and reports whether the limit stopped it.
func (s *Search[S, M]) run(ctx context.Context, limit job.Limit, work func(*job.Job)) (late bool, err error) {
	config := job.Config{Budget: s.tree.budget, Workers: s.Workers, Limit: limit}
	if s.Progress != nil {
		config.Progress = func(_, _ int64) { s.Progress(s.advise(false)[0]) }
	}
	err = job.Run(ctx, config, work)
	if errors.Is(err, job.ErrLimitReached) {
		return true, nil
	}
	return false, err
}

func (s *Search[S, M]) seed() {
	draw := rand.Uint64
	if s.Rand != nil {
		draw = s.Rand.Uint64
	}
	s.tieBreak = draw()
	for _, w := range s.workers {
		w.random, w.meter, w.granted, w.clockMask = draw(), job.Meter{}, 0, 0
	}
}

// reroot makes the root stand for the match's position, and keeps the tree below it if there is one.
func (s *Search[S, M]) reroot() {
	moves, sameGame := s.match.Since(s.mark)
	if !sameGame {
		moves = s.match.Played()
		clear(s.played)
	}
	first := len(s.match.Played()) - len(moves)
	for i := range moves {
		if mover := s.match.Mover(first + i); mover != referee.Chance {
			s.meet(mover)
			s.played[s.slots.of(&moves[i])].times++
		}
	}
	for _, w := range s.workers {
		w.policy.start(s.played)
	}
	if !sameGame || !s.tree.follow(moves) {
		s.workers[0].plantRoot()
	}
	s.mark = s.match.Mark()
}

// search simulates until the limit or a proof. Whenever the tree is full, it prunes it.
func (s *Search[S, M]) search(j *job.Job) {
	if s.answered(s.tree.node(s.tree.root)) {
		return
	}
	if s.tree.root != 0 {
		s.tree.compact(j, 0)
	}
	for {
		j.Parallel(s.Workers, func(i int) { s.workers[i].work(j) })
		if !s.mustPrune() {
			return
		}
		s.mayPrune = s.tree.prune(j)
	}
}

// answered reports whether the proof of the root is all that the call asks for.
func (s *Search[S, M]) answered(root *node[M]) bool {
	return !s.everyMove && !root.endings.openTo(root.turn)
}

func (s *Search[S, M]) mustPrune() bool { return s.mayPrune && s.tree.full.Load() }

// drawShare returns each player's reward for a draw.
func (s *Search[S, M]) drawShare() float64 { return 1 / float64(s.players.Load()) }

// meet takes note of a player.
func (s *Search[S, M]) meet(player int) {
	player = min(player, math.MaxInt32-1)
	for known := s.players.Load(); int64(player) >= known; known = s.players.Load() {
		s.players.CompareAndSwap(known, int64(player)+1)
	}
}
