// Workers all run the same null-window search over one table, and the first to finish has the answer.
// They part by ABDADA's rule (Weill, 1996): once a position's first move has failed, a worker postpones
// any move that another is searching. They work in rounds. Whenever one needs memory or reaches a
// limit they all pause, so the table changes size only while nobody else searches.

package alphabeta

import (
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
)

const (
	// soloNodes is how far a search goes before the other workers join it.
	soloNodes = 1024
	// claimSlots is the size of the set of positions that workers are in.
	claimSlots = 1 << 10
	// watchedPlies is how much of its line a worker looks up, in case another has settled it.
	watchedPlies = 48
)

// errOutOfNodes ends the work of [Search.within].
var errOutOfNodes = errors.New("the nodes are spent")

// A share is what a worker may use before it must check in, or pause.
type share struct {
	meter   job.Meter
	due     int64 // the count of nodes at which to check in
	granted int64 // the count up to which the job's limit has let it go
	pauseAt int64 // the count at which the round ends
	counted int64 // how many of its nodes the Search has counted
	spent   bool  // the job's limit is reached

	added, addable int64 // the keys that it has put into the table, and that it may before that must grow

	account job.Account
	charged int64 // its frameBytes when the account was last brought up to date
}

// within runs work, but gives it up after so many nodes. It reports whether the work was finished.
func (s *Search[S, M]) within(nodes int64, work func()) (finished bool) {
	outer := s.stopAt
	defer func() { s.stopAt = outer }()
	s.stopAt = s.nodes + min(nodes, outer-s.nodes)
	err := job.Catch(work)
	if err != nil && (!errors.Is(err, errOutOfNodes) || s.nodes >= outer) {
		job.Fail(err)
	}
	return err == nil
}

// nullWindow runs a search of a key that has moves. It returns the result, and the move that reached beta.
func (s *Search[S, M]) nullWindow(root *node[S, M], window nullWindow) (_ result, move int) {
	s.job.PollClock()
	if len(s.workers) == 0 {
		s.spawn()
	}
	for _, w := range s.workers[1:] {
		w.unwind(nil)
	}
	s.workers[0].begin(root, window)
	joinAt := int64(math.MaxInt64)
	if s.rules.Workers > 1 {
		joinAt = s.nodes + soloNodes
	}
	for team := 1; ; {
		if s.nodes >= s.stopAt {
			job.Fail(errOutOfNodes)
		}
		if s.nodes >= joinAt {
			s.join(root, window)
			team, joinAt = len(s.workers), math.MaxInt64
		}
		s.makeRoom()
		team = min(team, len(s.workers))
		if w := s.round(s.workers[:team], min(s.stopAt, joinAt)-s.nodes); w != nil {
			return w.result, w.move
		}
	}
}

// begin sets the worker to a new search.
func (w *worker[S, M]) begin(root *node[S, M], window nullWindow) {
	w.unwind(nil)
	w.nullWindow, w.done, w.unstored = window, false, 0
	w.tracksAll = w.isMatch() || w.needsKey || window.mode == heuristicSearch || window.depth != unlimited || w.search.cyclic
	f := w.root
	f.position, f.player = root.position, root.player
	f.own(root.moves)
	f.visit = visit{beta: window.beta, best: -infinity, nodes: w.nodes, hash: w.table.Hash(&f.position)}
	w.push(f)
	w.extend(f)
	w.orderRoot(f)
}

// round runs a team for about so many nodes, or until one of them stops. It returns one that is done, if any is.
func (s *Search[S, M]) round(team []*worker[S, M], nodes int64) (done *worker[S, M]) {
	for _, w := range team {
		w.due, w.pauseAt = 0, w.nodes+min((nodes-1)/int64(len(team))+1, math.MaxInt64-w.nodes)
	}
	s.pausing.Store(false)
	if len(team) == 1 {
		team[0].run()
	} else {
		s.table.Shared = true
		s.job.Parallel(len(team), func(i int) {
			team[i].run()
			s.pausing.Store(true)
		})
		s.table.Shared = false
	}
	spent := false
	for _, w := range team {
		s.count(w)
		if w.done {
			done = w
		}
		spent = spent || w.spent
	}
	if done == nil && spent {
		job.Fail(job.ErrLimitReached)
	}
	return done
}

// checkIn sets when the worker is next due, and returns the top frame to go on from. It returns nil if it must pause or is done.
func (w *worker[S, M]) checkIn(top *frame[S, M]) *frame[S, M] {
	s := w.search
	w.top = top
	if w.frameBytes != w.charged {
		w.charge()
	}
	if w.nodes >= w.pauseAt || s.pausing.Load() || s.budget.Free() < 0 || w.added >= w.addable {
		return nil
	}
	renewed := w.nodes >= w.granted
	if renewed {
		grant := w.meter.Grant(w.job)
		if grant == 0 {
			w.spent = true
			return nil
		}
		w.granted += grant
		w.job.AddDone(int(grant))
	}
	w.due = min(w.granted, w.pauseAt)
	if renewed && w.table.Shared {
		return w.catchUp()
	}
	return w.top
}

// join sets the other workers to the first one's search, as many as a quarter of the memory has room for.
func (s *Search[S, M]) join(root *node[S, M], window nullWindow) {
	first := s.workers[0]
	for len(s.workers) < s.job.WorkerCount() && int64(len(s.workers))*first.bytes() < s.budget.Limit()/4 {
		s.spawn()
	}
	if s.claims == nil {
		s.claims = make([]atomic.Uint32, claimSlots)
	}
	for _, w := range s.workers[1:] {
		w.listing = first.listing
		w.begin(root, window)
	}
}

func (s *Search[S, M]) spawn() {
	w := &worker[S, M]{rules: s.rules, search: s, job: s.job, table: s.table}
	w.flat = w.keys.Layout.Flat() && w.moveLayout.Flat()
	w.root, w.slots = &frame[S, M]{ply: 1}, make([]*frame[S, M], firstSlots)
	if w.isMatch() {
		w.moveHistory = newMoveHistory(w.moveLayout)
	}
	s.workers = append(s.workers, w)
}

// stopWorkers lets go of all but so many workers.
func (s *Search[S, M]) stopWorkers(keep int) {
	s.table.Shared = false
	for _, w := range s.workers[keep:] {
		s.count(w)
		s.table.Count(w.added)
		w.account.Close(s.budget)
	}
	s.workers, s.claims = slices.Delete(s.workers, keep, len(s.workers)), nil
}

// count adds what a worker has done since it was last counted.
func (s *Search[S, M]) count(w *worker[S, M]) {
	s.nodes += w.nodes - w.counted
	w.counted = w.nodes
	s.cyclic = s.cyclic || w.cyclic
}

// catchUp drops the part of the worker's line that another has settled. It returns as backUp does.
func (w *worker[S, M]) catchUp() *frame[S, M] {
	for f := w.root.child; f.ply <= min(w.top.ply, watchedPlies) && f.tracked; f = f.child {
		if e := w.table.Find(f.hash, &f.position); e != 0 {
			if r, settled := w.read(f, e); settled {
				w.unwind(f.parent)
				return w.backUp(f.parent, r)
			}
		}
	}
	return w.top
}

// postpone moves the current move of the top frame to the end of its order, once, if another worker is in it.
func (w *worker[S, M]) postpone(f *frame[S, M]) bool {
	hash := f.child.hash
	if !f.ordered || f.next == f.start+1 || f.next >= f.first || w.search.claims[hash%claimSlots].Load() != uint32(hash>>32) {
		return false
	}
	w.order = append(w.order, w.order[f.next-1])
	return w.advance(f)
}

// claim makes a frame large, and tells the other workers that this one is in it.
// A claim is a hint: one that is lost or false costs only time.
func (w *worker[S, M]) claim(f *frame[S, M]) {
	f.large = true
	if w.table.Shared {
		w.search.claims[f.hash%claimSlots].Store(uint32(f.hash >> 32))
	}
}

func (w *worker[S, M]) unclaim(f *frame[S, M]) {
	if claims := w.search.claims; f.large && claims != nil {
		claims[f.hash%claimSlots].CompareAndSwap(uint32(f.hash>>32), 0)
	}
}
