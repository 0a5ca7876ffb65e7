// The one search behind every question. It runs a test: is the root's score at least beta? That
// is alpha-beta with a null window, and it fails soft: the result is a lower bound if it is at
// least beta, and an upper bound if not. A result carries the doubts that it rests on, and one
// with none is a proof. Every score is for the player to move at its own position, so an
// entry holds wherever the position is met.
//
// The search keeps its line of play on a stack of its own. So no depth of game overflows
// Go's, and a worker can pause between any two positions and go on later.

package minimax

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/transposition"
)

const (
	infinity   = transposition.Infinity
	unfinished = transposition.Unfinished
	repeated   = transposition.Repeated
)

// A mode is how a test treats what it cannot see the end of.
type mode uint8

const (
	// proving looks for a proof, and a result with a doubt says nothing.
	proving mode = iota
	// estimating takes Evaluate's word at its depth and at a horizon, and 0 for a repetition.
	estimating
	// racing asks whether a plain game is won, or lost, within some plies. Beta counts
	// them down, so the test ends by itself and is always a proof, even among cycles.
	racing
)

// A test asks whether the score of a position is at least beta.
type test struct {
	mode  mode
	beta  int64
	depth int // the plies to search
}

// A result bounds a score.
type result struct {
	value int64
	doubt transposition.Doubt
}

// A worker runs tests on one goroutine.
type worker[S comparable] struct {
	rules[S]
	stack[S]
	test
	guide
	root   S
	crew   *crew[S]
	job    *job.Job
	table  *transposition.Table[S]
	recent transposition.Recent[S]

	nodes  int64               // the positions visited in this call
	told   int64               // how many of them the crew has counted
	due    int64               // the count of nodes at which to check in with the crew
	gained transposition.Tally // by the table
	wasted int                 // the results of this test that could not be stored
	pace   pace

	done   bool
	result result // once done
	move   int    // the index of the root's move that reached beta
}

// maxWasted is when a proof gives up among cycles. What rests on a repetition is not stored, so
// going on could take time exponential in the number of positions.
const maxWasted = 1 << 17

// unlisted stands for the count of moves that have not been listed.
const unlisted = -1

// run searches until the test is done or the worker must pause. Each turn of its loop visits the
// position after the top frame's current move, and either settles it or opens a frame for it.
func (w *worker[S]) run() {
	for f := w.resume(); f != nil; {
		if w.nodes >= w.due {
			if f = w.checkIn(); f == nil {
				return
			}
		}
		w.job.Poll()
		w.nodes++
		s, beta := w.follow(f, f.at)

		lo, hi, over := w.glance(s)
		switch {
		case lo >= beta:
			f = w.deliver(f, result{value: lo})
			continue
		case hi < beta:
			f = w.deliver(f, result{value: hi})
			continue
		case over:
			f = w.deliver(f, w.horizon(s))
			continue
		}

		var hash uint64
		if f.heavy {
			hash = w.marks[f.next].hash
		} else {
			if w.needsKey {
				w.rekey(s)
			}
			hash = w.table.Hash(s)
		}
		// A repetition comes before the table, whose estimate knows nothing of this line.
		if *w.slot(hash) != 0 && w.repeats(hash, s) {
			w.wasted++
			f = w.deliver(f, result{min(max(0, lo), hi), repeated})
			continue
		}
		depth := w.depth - int(f.ply)
		if depth == 0 {
			f = w.deliver(f, w.leaf(s, beta, lo, hi, f.end))
			continue
		}

		known := w.recent.Find(hash, s)
		if known != 0 {
			if r, ok := w.read(known, beta, depth); ok {
				f = w.deliver(f, r)
				continue
			}
		}

		count := unlisted
		if !f.heavy {
			if !w.shares(f.ply, hash) {
				f = w.open(f, s, hash, beta, lo, known, w.listMoves(s, f.end))
				continue
			}
			// Most positions have no entry, so the moves are listed while the bucket is on its way,
			// unless listing them may allocate. That saves a seventh of the time in Kalah.
			if w.flat {
				w.table.Prefetch(hash)
				count = w.listMoves(s, f.end)
			}
		}
		if e := w.table.Find(hash, s); e != 0 {
			if r, ok := w.read(e, beta, depth); ok {
				w.countLookUp(f.ply, e.Work())
				f = w.deliver(f, r)
				continue
			}
			known = e
		}
		w.countLookUp(f.ply, 0)
		if count == unlisted {
			count = w.listMoves(s, f.end)
		}
		f = w.open(f, s, hash, beta, lo, known, count)
	}
}

// resume returns the top frame, or nil if the worker is done or must pause. At the start of a
// test it opens the root, whatever is known of its score, since its best move is wanted too.
func (w *worker[S]) resume() *frame[S] {
	f := &w.frames[w.ply]
	if w.ply > 0 {
		return f
	}
	w.nodes++
	hash := w.table.Hash(&w.root)
	f = w.open(f, &w.root, hash, w.beta, -infinity, w.find(hash, &w.root), w.listMoves(&w.root, f.end))
	if w.ply == 0 {
		return nil
	}
	return f
}

// follow returns the position after one of f's moves, and the beta there that tells
// whether the move is worth f's. It notes in f how a score there counts for the move.
func (w *worker[S]) follow(f *frame[S], at int32) (_ *S, beta int64) {
	if w.scored == nil {
		return &w.plainMoves[at], f.plainBeta
	}
	m := &w.scoredMoves[at]
	f.gain, f.turn = m.Gain, -1
	beta = f.beta - int64(m.Gain)
	if m.Again {
		f.turn = 0
		return &m.To, beta
	}
	return &m.To, 1 - beta
}

// horizon returns the result of a horizon.
func (w *worker[S]) horizon(s *S) result {
	if w.mode == estimating {
		return result{w.estimate(s, -maxEstimate, maxEstimate), unfinished}
	}
	return result{doubt: unfinished}
}

// leaf returns the result of a position that is not over, where the depth runs out.
// It may use the stack's moves from start on.
func (w *worker[S]) leaf(s *S, beta, lo, hi int64, start int32) result {
	if w.mode == proving {
		w.wasted++
		return result{doubt: repeated} // as for a repetition, a shorter line here might do better
	}
	// The player may have no move. That is worth finding out only if it would turn the test.
	value, stuck := w.estimate(s, lo, hi), min(max(w.stuck(), lo), hi)
	switch {
	case value < beta && stuck < beta:
		value = max(value, stuck)
	case value >= beta && stuck >= beta:
		value = min(value, stuck)
	case !w.hasMoves(s, start):
		return result{value: stuck}
	}
	return result{value, unfinished}
}

// open pushes a frame for s, whose score is at least lo and whose moves have just been listed.
// If the stack must grow first, it leaves s to be visited again. It returns as deliver does.
func (w *worker[S]) open(parent *frame[S], s *S, hash uint64, beta, lo int64, known transposition.Entry, count int) *frame[S] {
	start := int(parent.end)
	if count == 0 {
		return w.deliver(parent, result{value: w.stuck()})
	}
	f := parent.child
	if f == nil || start+count >= len(w.marks) {
		w.lacking, w.due = count, 0
		return parent
	}
	first := known.Move()
	if uint(first) >= uint(count) {
		first = 0
	}
	f.key, f.hash = *s, hash
	f.beta, f.plainBeta = beta, plainBeta(beta)
	f.best, f.doubt = lo, 0
	f.known, f.nodes = known, w.nodes
	f.next, f.end = int32(start), int32(start+count)
	f.at, f.first = int32(start+first), int32(start+first)
	f.heavy = false
	w.push(f)
	if !w.flat {
		w.addText(w.weigh(f))
	}
	if w.isHeavy(f.ply) && int(f.ply) < w.depth {
		return w.lookAhead(f)
	}
	return f
}

// deliver gives the top frame, f, the result of its current move, and closes each frame
// that this settles. It returns the new top frame, or nil if the test is done.
func (w *worker[S]) deliver(f *frame[S], r result) *frame[S] {
	for {
		r.value = f.worth(r.value)
		if uint64(r.value+maxEstimate)|uint64(f.gain+maxEstimate) >= 2*maxEstimate {
			r.value = w.largeWorth(f, r.value)
		}
		move := int(f.at - f.parent.end)
		if r.value < f.beta || r.doubt != 0 && w.mode != estimating {
			// To fall short of beta every move must, so each one's doubts count.
			f.best = max(f.best, r.value)
			f.doubt |= r.doubt
			if !f.heavy && w.pays(f.ply) && f.next == f.parent.end && f.end-f.next > fewMoves && int(f.ply) < w.depth {
				w.makeHeavy(f)
			}
			if f.heavy && w.advance(f) || !f.heavy && f.advance() {
				return f
			}
			r, move = result{f.best, f.doubt}, f.known.Move()
		}

		work := w.nodes - f.nodes
		var e transposition.Entry
		if r.doubt != 0 {
			e = w.doubtfulEntry(f, r, move)
			if w.mode == proving && w.wasted > maxWasted {
				w.done, w.result = true, result{doubt: repeated}
				return nil
			}
		} else {
			e = transposition.Proof(r.value, r.value < f.beta, work, move)
			if f.known != 0 {
				e = e.Merge(f.known)
			}
		}
		w.countWork(f.ply, work)
		w.pop(f)
		if f.heavy || !w.flat {
			w.release(f)
		}
		if e != 0 {
			w.recent.Store(f.hash, &f.key, e)
			// In the first two cases the bucket has been fetched already.
			if f.parent.heavy || w.shares(f.ply-1, f.hash) || work >= heavyWork {
				w.store(f, e)
			}
		}
		if f.ply == 1 {
			w.done, w.result, w.move = true, r, move
			return nil
		}
		if !w.flat {
			f.key = *new(S) // nothing counts its text now
		}
		f = f.parent
	}
}

// plainBeta returns the beta for the position after a plain game's move that tells whether the move is worth beta.
func plainBeta(beta int64) int64 {
	if uint64(beta+maxEstimate-1) < 2*maxEstimate {
		return 1 - beta
	}
	return 1 - beta - drift(2*beta)
}

// largeWorth amends the worth of f's current move, where it or the gain may be large.
func (w *worker[S]) largeWorth(f *frame[S], worth int64) int64 {
	switch {
	case w.scored == nil:
		return worth - drift(worth) // the end is a ply farther from here
	case !inRange(int64(f.gain)):
		failRange(f.key, "a move has the gain", int64(f.gain))
	case !inRange(worth) && worth > 0 == (worth >= f.beta):
		failRange(f.key, "the gains and the score add up to", worth)
	}
	// A bound that is out of range on its open side shows no fault in the game.
	return min(max(worth, -MaxScore), MaxScore)
}
