package dfs

import (
	"github.com/cgt/cgt/internal/graph/movelist"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

// blocksAtOnce is how many blocks a worker takes at a time.
const blocksAtOnce = 16

// SolveAll solves the first size(block) nodes of every block, and reports false if it gives up.
// The lists hold the moves of some nodes, and the ends among those must have scores already.
//
// It takes the last block first. Blocks whose moves all lead to later ones, as in a game that
// was explored ply by ply, need no search and are shared among the workers.
func (s *Search) SolveAll(j *job.Job, g Graph, lists *movelist.Lists, size func(block int) int) bool {
	blocks := lists.Blocks()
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
