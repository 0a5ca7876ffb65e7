package dfs

import (
	"github.com/cgt/cgt/internal/graph/movelist"
	"github.com/cgt/cgt/internal/graph/retro"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

// blocksAtOnce is how many blocks a worker takes at a time.
const blocksAtOnce = 16

// SolveAll solves the first size(block) nodes of every block. The lists hold the moves
// of some nodes, or of all if complete is true, and their ends must have scores already.
//
// With complete lists, a game with cycles goes to retrograde analysis as a whole:
// unlike a search, that overlaps its cache misses and shares its work. It takes a
// position of a chase from 830 ns to 211.
func (s *Search) SolveAll(j *job.Job, g Graph, lists *movelist.Lists, complete bool, size func(block int) int) {
	s.acyclicOnly = complete
	if !s.searchAll(j, g, lists.Blocks(), size) {
		s.analyseAll(j, lists)
	}
}

// searchAll takes the last block first, and reports false if it gives up. Blocks whose moves
// all lead to later ones, as in a game that was explored ply by ply, need no search and are
// shared among the workers.
func (s *Search) searchAll(j *job.Job, g Graph, blocks []*movelist.Block, size func(block int) int) bool {
	for hi := len(blocks); hi > 0; {
		lo := hi
		for lo > 0 && blocks[lo-1] != nil && blocks[lo-1].Len == size(lo-1) && int64(blocks[lo-1].Least) >= int64(hi)*movelist.BlockSize {
			lo--
		}
		if lo == hi {
			hi--
			if !s.searchBlock(j, g, hi, blocks[hi], size(hi)) {
				return false
			}
			continue
		}
		// Every move from these blocks is solved, so no worker will start a search.
		j.Each(hi-lo, blocksAtOnce, func(_, from, to int) {
			for block := lo + from; block < lo+to; block++ {
				s.searchBlock(j, g, block, blocks[block], blocks[block].Len)
			}
		})
		hi = lo
	}
	return true
}

// searchBlock solves the nodes of a block, by search only where their listed moves do not suffice.
func (s *Search) searchBlock(j *job.Job, g Graph, block int, listed *movelist.Block, size int) bool {
	j.Poll()
	first := block * movelist.BlockSize
	for i := size - 1; i >= 0; i-- {
		own := s.Scores.At(first + i)
		if own.Solved() {
			continue
		}
		best := score.Unsolved
		if listed != nil && i < listed.Len {
			best = score.LostEnd
			for _, move := range listed.Moves(i) {
				best = min(best, *s.Scores.At(int(move)))
			}
		}
		if best.Solved() {
			*own = best.Parent()
		} else if !s.Solve(j, g, uint32(first+i)).Solved() {
			return false
		}
	}
	return true
}

func (s *Search) analyseAll(j *job.Job, lists *movelist.Lists) {
	n := len(lists.Blocks()) * movelist.BlockSize
	s.analysis.Reset(j, n, j.WorkerCount())
	j.Each(n, retro.BlockSize, func(worker, lo, hi int) {
		for node := lo; node < hi; node++ {
			if moves, listed := lists.Moves(node); len(moves) > 0 {
				s.analysis.Seed(worker, node, score.LostEnd, len(moves))
			} else if listed {
				s.analysis.Seed(worker, node, s.Scores.At(node).EndMove(), 0)
			}
		}
	})
	s.analysis.RunListed(lists.All, lists.Release, (*wholeGraph)(s))
}

// A wholeGraph is a Search seen as the recorder for all its nodes.
type wholeGraph Search

func (*wholeGraph) Prepare(int, score.Score) {}

func (w *wholeGraph) Record(nodes []int, s score.Score) {
	for _, node := range nodes {
		*w.Scores.At(node) = s
	}
}
