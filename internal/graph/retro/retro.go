// Package retro is retrograde analysis: it solves a graph with cycles by working
// back from its ends, one ply at a time.
//
// Each node counts its open moves. A node with a move to a loss in n plies is
// won in n+1; one whose count falls to 0 at a win in n is lost in n+1. When no
// more can be decided, Unknown travels back from the horizon through the rest,
// and what is left is drawn. A ply costs time only for the nodes decided at it.
//
// Workers share nothing that they write. Each ply goes in rounds of two steps:
// all list the predecessors of some decided nodes, update those that they own and post
// the rest by owner; then each updates what was posted to it. Ownership goes in wide
// stripes and a worker starts on its own, since a predecessor is often near its child.
package retro

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	blockBits = 12
	// BlockSize is the number of nodes that are owned together.
	BlockSize = 1 << blockBits

	manyMoves = math.MaxUint8 // a count that stands for one in Analysis.large
)

// Predecessors lists a predecessor for each counted move to some of the first nodes, in the memory
// of buffer, and returns how many nodes it dealt with. Nodes that were seeded as decided may
// be among the predecessors, and so may repeats unless exact is true.
type Predecessors func(worker int, buffer, nodes []int, exact bool) ([]int, int)

// A Recorder takes the scores that an analysis finds.
type Recorder interface {
	// Prepare is called, by one goroutine, before s is recorded in the block of node.
	Prepare(node int, s score.Score)
	// Record takes the score of nodes that lie in one block.
	Record(nodes []int, s score.Score)
}

// An Analysis can be used again once Run has returned. The zero Analysis is ready for Reset.
type Analysis struct {
	job   *job.Job
	open  []*[BlockSize]uint8 // moves not yet known to fail; 0 once decided
	large []*[BlockSize]uint32

	losses, wins [2]nodeSet // decided and not yet propagated, by the parity of their plies
	unknowns     [2]nodeSet
	draws        nodeSet
	nearHorizon  nodeSet // undecided, with a move to an Unknown outside the graph
	late         lateMoves

	propagation
	budget *job.Budget
	memory job.Account
}

// Reset starts an analysis of the nodes below n, by at most so many workers.
func (a *Analysis) Reset(j *job.Job, n, workers int) {
	if blocks := (n + BlockSize - 1) / BlockSize; blocks > len(a.open) || workers != len(a.workers) {
		a.Release()
		a.budget = j.Budget
		a.makeSets(blocks, workers)
	}
	a.job, a.end = j, n
}

func (a *Analysis) makeSets(blocks, workers int) {
	sets := []*nodeSet{&a.losses[0], &a.losses[1], &a.wins[0], &a.wins[1], &a.unknowns[0], &a.unknowns[1], &a.draws, &a.nearHorizon}
	a.memory.Take(a.budget, int64(blocks)*8*int64(len(sets)+2))
	a.open, a.large = make([]*[BlockSize]uint8, blocks), make([]*[BlockSize]uint32, blocks)
	for _, s := range sets {
		*s = nodeSet{blocks: make([]*bitmap, blocks), used: make([][]int, workers), analysis: a}
	}
	a.addWorkers(workers)
}

// Release gives the memory back to the budget. It is needed after a Run that ended early.
func (a *Analysis) Release() {
	a.late.Release(a.budget)
	a.memory.Close(a.budget)
	*a = Analysis{}
}

// allocate returns a new T that is charged to the analysis.
func allocate[T any](a *Analysis) *T {
	a.memory.Take(a.budget, raw.Allocation(raw.Size[T]()))
	return new(T)
}

// Seed enters a node. It has so many open moves to nodes of the graph, and best
// is the least score of its other moves, or stands for its end. Workers may seed
// different blocks at once, as long as no best has plies.
func (a *Analysis) Seed(worker, node int, best score.Score, open int) {
	switch {
	case best == score.LostEnd && open > 0: // the usual case: all its moves are open
	case best == score.Draw && open == 0:
		a.draws.add(worker, node)
	case best == score.Unknown && open == 0:
		a.unknowns[0].add(worker, node)
	case best == score.Unknown:
		a.nearHorizon.add(worker, node)
		open++
	case best == score.Draw:
		open++ // a move that never fails
	case best.Plies() > 0:
		a.late.push(a.job, best, node)
		open++ // a move that closes when its plies are reached
	case best.IsLoss():
		a.wins[best.Parent().Plies()].add(worker, node)
		open = 0
	case open == 0:
		a.losses[best.Parent().Plies()].add(worker, node)
	}
	block, i := node>>blockBits, node&(BlockSize-1)
	if a.open[block] == nil {
		a.open[block] = allocate[[BlockSize]uint8](a)
	}
	a.open[block][i] = uint8(min(open, manyMoves))
	if open >= manyMoves {
		if a.large[block] == nil {
			a.large[block] = allocate[[BlockSize]uint32](a)
		}
		a.large[block][i] = uint32(open)
	}
}

// Run records a score for every node that was seeded.
func (a *Analysis) Run(predecessors Predecessors, r Recorder) {
	a.predecessors, a.recorder = predecessors, r
	for plies := 0; ; plies++ {
		if a.losses[0].empty() && a.losses[1].empty() && a.wins[0].empty() && a.wins[1].empty() {
			if a.late.Height == 0 {
				break
			}
			plies = a.late.first().Plies() // nothing can be decided before then
		}
		if plies >= score.MaxPlies {
			job.Exceed("best play lasts more than %d plies", score.MaxPlies)
		}
		now, next := plies&1, ^plies&1
		for a.late.Height > 0 && a.late.first().Plies() == plies {
			a.job.Poll()
			if move, node := a.late.pop(); move.IsLoss() {
				a.update(0, []int{node}, anyMove, &a.wins[next])
			} else {
				a.update(0, []int{node}, lastMove, &a.losses[next])
			}
		}
		// Losses go first, so a node that is won at this ply is closed before its count can fall.
		// Nodes settle in order of plies: a first loss is the quickest win, a last win the longest defence.
		a.propagate(&a.losses[now], score.Loss(plies), anyMove, &a.wins[next])
		a.propagate(&a.wins[now], score.Win(plies), lastMove, &a.losses[next])
	}
	// Only now is it certain that a node is neither won nor lost, and so may be Unknown.
	for _, block := range a.nearHorizon.takeBlocks() {
		a.job.Poll()
		a.update(0, a.nearHorizon.drain(a.workers[0].nodes[:0], block), anyMove, &a.unknowns[0])
	}
	for now := 0; !a.unknowns[now].empty(); now ^= 1 {
		a.propagate(&a.unknowns[now], score.Unknown, anyMove, &a.unknowns[now^1])
	}
	a.drawTheRest()
	a.predecessors, a.recorder = nil, nil
}

// drawTheRest records a draw for each node that is still open.
func (a *Analysis) drawTheRest() {
	if len(a.workers) == 1 {
		a.collectOpen(0, 0, a.end)
	} else {
		a.job.Each(a.end, 16*BlockSize, a.collectOpen)
	}
	a.propagate(&a.draws, score.Draw, anyMove, nil)
}

func (a *Analysis) collectOpen(worker, lo, hi int) {
	for first := lo; first < hi; first += BlockSize {
		a.job.Poll()
		if counts := a.open[first>>blockBits]; counts != nil {
			for i, count := range counts[:min(BlockSize, hi-first)] {
				if count != 0 {
					a.draws.add(worker, first+i)
					counts[i] = 0 // the next analysis may not seed it
				}
			}
		}
	}
}

// A trigger says which of a node's open moves decides it.
type trigger bool

const anyMove, lastMove trigger = true, false

// update closes one move of each of the nodes, which it overwrites, and adds
// those that this decides to a set. Its loops avoid branches that the data decide.
func (a *Analysis) update(worker int, nodes []int, by trigger, decided *nodeSet) {
	n := 0
	for _, node := range nodes {
		counts := a.open[node>>blockBits]
		if counts == nil {
			continue
		}
		count := &counts[node&(BlockSize-1)]
		before, after := int(*count), 0
		if by == lastMove {
			after = max(before-1, 0) // a decided node stays at 0
			if before == manyMoves {
				large := &a.large[node>>blockBits][node&(BlockSize-1)]
				*large--
				after = int(min(*large, manyMoves))
			}
		}
		*count = uint8(after)
		nodes[n] = node                                          // kept only if n moves on, and n never passes the node being read
		n += int(uint(-before&(after-1)) >> (bits.UintSize - 1)) // before > 0 and after == 0
	}
	for _, node := range nodes[:n] {
		decided.add(worker, node)
	}
}
