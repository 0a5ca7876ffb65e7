package cycles

// Value iteration. A node counts as drawn until its moves prove a win or a loss. The plies of such
// a proof are an upper bound, which later passes can only lower.
//
// A score changes only after that of a move with fewer plies has. So if a pass changed nothing
// below p plies, every score up to p+1 plies is exact, and no other will come out below p+1.
// A node with a move to an exact loss, or with exact moves only, is then decided for good. In
// any other node, a move to an exact win is not the longest defence, and is forgotten.
// When nothing changes any more, Unknown spreads from the horizon through the rest in the same way.
//
// A pass goes in rounds: the workers read the cells and note the changes, and then one writes them.

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/raw"
)

// blocksPerWorker is the most blocks that a round has for each worker.
const blocksPerWorker = 32

// iteration is the state of the passes.
type iteration struct {
	exactLoss, exactWin score.Score // the scores between these two are not known to be exact
	unknownsSpread      bool        // all wins and losses are exact, and Unknown counts as a loss does
	// inOrder lets a node see the changes of its own round, as Gauss and Seidel would. That is
	// work for one goroutine, but it settles a long line of play in a pass or two.
	inOrder bool

	backward    bool
	first, end  int // the blocks of the round
	leastChange int // the fewest plies that this pass has written, or noChange
	workers     []*worker
	results     []result // of the round, by block
}

const noChange = score.MaxPlies + 1

// A remainder is what a pass leaves.
type remainder struct {
	nodes, moves         int64
	changed, nearHorizon bool
}

func (r remainder) work() int64 { return 2*r.nodes + r.moves }

// An update is a node whose score may change. Its best move is best, or else one of its
// near moves: those to nodes that come before it in the round.
type update struct {
	node               uint32
	best               score.Score
	firstNear, endNear uint32
}

type result struct {
	updates []update
	near    []uint32
}

type worker struct {
	id    int
	nodes []uint32
	batch Batch // the buffer of lists.takeBatch
	fresh lists // of a block that is not in the cache
	result
	left remainder

	targets paged.Buffer[score.Score]
	memory  job.Account
	_       [64]byte // keeps the next worker off this one's cache line
}

func (it *iteration) start(j *job.Job) {
	it.exactLoss, it.exactWin = score.Loss(0), score.Win(0)
	it.unknownsSpread, it.inOrder = false, false
	for len(it.workers) < j.WorkerCount() {
		it.workers = append(it.workers, &worker{id: len(it.workers)})
	}
}

func (it *iteration) spreadUnknowns() {
	it.exactLoss, it.exactWin, it.unknownsSpread = score.Unknown, score.Draw+1, true
}

func (it *iteration) release(b *job.Budget) {
	for _, w := range it.workers {
		w.targets.Release(b)
		w.memory.Close(b)
	}
}

// pass visits each pending node.
func (s *Solver) pass(backward bool) (left remainder) {
	s.backward, s.leastChange = backward, noChange
	blocks, workers := len(s.cache.blocks), s.job.WorkerCount()
	size := min(max(blocks/256, workers), blocksPerWorker*workers, blocks)
	s.results = slices.Grow(s.results[:0], size)
	for done := 0; done < blocks; done += size {
		s.first, s.end = done, min(done+size, blocks)
		if backward {
			s.first, s.end = blocks-s.end, blocks-s.first
		}
		s.results = s.results[:s.end-s.first]
		s.each(len(s.results), 1, func(worker, i, _ int) { s.results[i] = s.visit(s.workers[worker], s.first+i) })
		s.write()
	}
	for _, w := range s.workers {
		left.nodes += w.left.nodes
		left.moves += w.left.moves
		left.nearHorizon = left.nearHorizon || w.left.nearHorizon
		w.left = remainder{}
	}
	left.changed = s.leastChange != noChange
	if left.changed && !s.unknownsSpread {
		s.exactLoss = max(s.exactLoss, score.Loss(s.leastChange+1))
		s.exactWin = min(s.exactWin, score.Win(s.leastChange+1))
	}
	return left
}

// pendingIn returns the pending nodes of a block, in the worker's memory.
func (s *Solver) pendingIn(w *worker, block int) []uint32 {
	nodes := w.nodes[:0]
	for word := block * blockWords; word < min((block+1)*blockWords, len(s.pending)); word++ {
		for members := s.pending[word]; members != 0; members &= members - 1 {
			nodes = append(nodes, uint32(64*word+bits.TrailingZeros64(members)))
		}
	}
	w.nodes = nodes
	return nodes
}

// visit evaluates the pending nodes of a block, and brings its cached lists up to date.
func (s *Solver) visit(w *worker, block int) result {
	s.job.Poll()
	nodes, first := s.pendingIn(w, block), len(w.updates)
	if s.cache.has(block) {
		unread := s.cache.blocks[block]
		kept := unread.emptied()
		for len(nodes) > 0 {
			s.job.Poll()
			nodes = s.evaluate(w, nodes, unread.takeBatch(&w.batch), &kept)
		}
		s.cache.shorten(block, &kept)
	} else {
		whole := true
		for w.fresh = w.fresh.emptied(); len(nodes) > 0; {
			s.job.Poll()
			b := s.list(w.id, nodes)
			if needed := len(w.fresh.moves) + len(b.Moves); needed > cap(w.fresh.moves) {
				whole = whole && (needed <= batchMoves || s.cache.affords(4*int64(needed)))
			}
			if !whole {
				w.fresh = w.fresh.emptied()
			}
			w.fresh.moves = slices.Grow(w.fresh.moves, len(b.Moves))
			nodes = s.evaluate(w, nodes, b, &w.fresh)
			w.charge(s.job.Budget)
		}
		if whole {
			s.cache.add(block, &w.fresh)
		}
	}
	w.charge(s.job.Budget)
	return result{w.updates[first:], w.near}
}

// charge pays for the slices that have grown.
func (w *worker) charge(b *job.Budget) {
	words := cap(w.nodes) + cap(w.near) + 2*cap(w.batch.Ends) + cap(w.batch.Best)
	w.memory.Resize(b, w.fresh.heldBytes()+4*int64(words)+int64(cap(w.updates)*raw.Size[update]()))
}

// evaluate scores the nodes of a batch by their moves, adds the lists of those that stay
// pending to kept, which has the capacity for all the moves, and returns the other nodes.
func (s *Solver) evaluate(w *worker, nodes []uint32, b Batch, kept *lists) []uint32 {
	// In a loop of their own, the cache misses overlap.
	targets := w.targets.Sized(s.job.Budget, len(b.Moves))
	s.scores.GetAll(targets, b.Moves)
	start := 0
	for i, end := range b.Ends {
		node, outside, first := nodes[i], b.Best[i], len(kept.moves)
		best, open := s.siftMoves(kept.moves[first:first+end-start], b.Moves[start:end], targets[start:end])
		best, start = min(best, outside), end
		if open == 0 || best <= s.exactLoss {
			s.pending.Remove(int(node))
			if best.Solved() {
				w.updates = append(w.updates, update{node: node, best: best})
			}
			continue
		}
		kept.moves = kept.moves[:first+open]
		if outside >= s.exactWin {
			outside = score.LostEnd
		}
		kept.endList(open, outside)
		w.left.nodes++
		w.left.moves += int64(open)
		w.left.nearHorizon = w.left.nearHorizon || best == score.Unknown
		if s.inOrder && s.postpone(w, node, outside, kept.moves[first:]) {
			continue
		}
		if best != score.Draw && best != score.Unknown && best.Parent() != s.scores.Get(int(node)) {
			w.updates = append(w.updates, update{node: node, best: best})
		}
	}
	return nodes[len(b.Ends):]
}

// siftMoves returns the best of a node's moves, given their scores, and copies those that
// are not exact to dst. No branch depends on a score.
func (it *iteration) siftMoves(dst, moves []uint32, targets []score.Score) (best score.Score, open int) {
	best, targets = score.LostEnd, targets[:len(moves)]
	least, span := it.exactLoss+1, it.exactWin-it.exactLoss-1
	for k, move := range moves {
		target := targets[k]
		if target == score.Unsolved {
			target = score.Draw
		}
		best = min(best, target)
		dst[open] = move
		open += oneIf(target-least < span)
	}
	return best, open
}

// postpone leaves a node to be scored as the round is written, if it has near moves and there is room for them.
func (s *Solver) postpone(w *worker, node uint32, best score.Score, moves []uint32) bool {
	lo, hi := uint32(s.first*BlockSize), node
	if s.backward {
		lo, hi = node+1, uint32(s.end*BlockSize)
	}
	near := func(move uint32) bool { return move-lo < hi-lo }
	if !slices.ContainsFunc(moves, near) || int64(len(w.near)+len(moves)) > s.cache.reserve/16/s.cache.workers {
		return false
	}
	first := len(w.near)
	for _, move := range moves {
		if near(move) {
			w.near = append(w.near, move)
		} else {
			best = min(best, s.bound(move))
		}
	}
	w.updates = append(w.updates, update{node, best, uint32(first), uint32(len(w.near))})
	return true
}

// bound returns the score of a node so far.
func (s *Solver) bound(node uint32) score.Score { return cmp.Or(s.scores.Get(int(node)), score.Draw) }

// write ends a round. It takes the updates in the direction of the pass.
func (s *Solver) write() {
	if s.backward {
		slices.Reverse(s.results)
	}
	for _, r := range s.results {
		s.job.Poll()
		if s.backward {
			slices.Reverse(r.updates)
		}
		for _, u := range r.updates {
			for _, move := range r.near[u.firstNear:u.endNear] {
				u.best = min(u.best, s.bound(move))
			}
			// A node with near moves is still pending, so a draw or an Unknown may yet give way.
			if u.firstNear == u.endNear || u.best != score.Draw && (u.best != score.Unknown || s.unknownsSpread) {
				s.improve(int(u.node), u.best.Parent())
			}
		}
	}
	clear(s.results)
	for _, w := range s.workers {
		w.updates, w.near = w.updates[:0], w.near[:0]
	}
}

// improve writes a score if it is the node's first, or has fewer plies.
func (s *Solver) improve(node int, found score.Score) {
	plies := found.Plies()
	if known := s.scores.Get(node); known.Solved() && known.Plies() <= plies {
		return
	}
	if !s.scores.TrySet(node, found) {
		if bytes := s.scores.Growth(node, found); bytes > 0 {
			s.cache.evict(bytes)
		}
		s.scores.Set(s.job.Budget, node, found)
	}
	// A draw is no news, and an Unknown only once the wins and losses are exact.
	if found != score.Draw && (found != score.Unknown || s.unknownsSpread) {
		s.leastChange = min(s.leastChange, plies)
	} else if found == score.Unknown {
		s.workers[0].left.nearHorizon = true
	}
}
