package cycles

// The hand-over to retrograde analysis. For that the pending nodes are numbered anew, by their rank.

import (
	"math/bits"

	"github.com/cgt/cgt/internal/graph/retro"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// analysisBytes is the most that the analysis takes for a node, beside four bytes a move: 4 for
// its score, 4 for where its predecessors start, 8 for a move that leaves, and its count and bits.
const analysisBytes = 19

type retrograde struct {
	ranks        []uint32                 // for each word of pending, the members before it
	byRank       paged.Array[score.Score] // each node's best move that leaves, and then its score
	predecessors predecessors
	analysis     retro.Analysis

	rankBuffer paged.Buffer[uint32]
}

func (r *retrograde) release(b *job.Budget) {
	r.rankBuffer.Release(b)
	r.byRank.Release(b)
	r.predecessors.release(b)
	r.analysis.Release()
}

// analysisFits reports whether all lists are cached, with room to analyse them.
func (s *Solver) analysisFits(left remainder) bool {
	cached := int64(0)
	for _, l := range s.cache.blocks {
		cached += int64(len(l.moves))
	}
	// Arrays grow by up to an eighth more than they are asked.
	bytes := (analysisBytes*left.nodes+4*left.moves)*9/8 + 5*int64(len(s.pending))
	return cached == left.moves && left.moves <= maxPredecessors && s.job.Budget.Fits(bytes+s.cache.reserve)
}

// analyse solves the pending nodes, forgetting their bounds.
func (s *Solver) analyse() {
	j, n := s.job, 0
	s.ranks = s.rankBuffer.Sized(j.Budget, len(s.pending))
	for word, members := range s.pending {
		s.ranks[word] = uint32(n)
		n += bits.OnesCount64(members)
	}
	s.byRank.Reserve(j, n)
	s.each(len(s.cache.blocks), 1, func(worker, block, _ int) { s.renumber(s.workers[worker], block) })
	s.analysis.Reset(j, n, j.WorkerCount())
	s.eachBatch(0, func(first int, b Batch) {
		start := 0
		for i, end := range b.Ends {
			s.analysis.Seed(0, first+i, *s.byRank.At(first + i), end-start)
			start = end
		}
	})
	s.predecessors.build(j, n, s.eachBatch)
	s.cache.empty()
	s.analysis.Run(s.predecessors.list, &s.retrograde)
	if n > BlockSize { // the cells may need its memory to widen
		s.predecessors.release(j.Budget)
		s.analysis.Release()
	}
	rank := -1
	s.setPending(func(int) score.Score {
		rank++
		return *s.byRank.At(rank)
	})
}

// renumber turns a block's moves to pending nodes into ranks, and folds the others into byRank.
func (s *Solver) renumber(w *worker, block int) {
	unread, rank := s.cache.blocks[block], int(s.ranks[block*blockWords])
	kept := unread.emptied()
	for len(unread.counts) > 0 {
		s.job.Poll()
		b, start := unread.takeBatch(&w.batch), 0
		for i, end := range b.Ends {
			best, first := b.Best[i], len(kept.moves)
			for _, move := range b.Moves[start:end] {
				if members, bit := s.pending[move/64], uint64(1)<<(move%64); members&bit != 0 {
					kept.moves = append(kept.moves, s.ranks[move/64]+uint32(bits.OnesCount64(members&(bit-1))))
				} else {
					best = min(best, s.bound(move))
				}
			}
			kept.endList(len(kept.moves)-first, score.LostEnd)
			*s.byRank.At(rank) = best
			rank++
			start = end
		}
	}
	s.cache.blocks[block] = kept
}

// eachBatch gives a worker all the cached lists, with the rank of each batch's first node.
func (s *Solver) eachBatch(worker int, visit func(first int, b Batch)) {
	first := 0
	for _, unread := range s.cache.blocks {
		for len(unread.counts) > 0 {
			s.job.Poll()
			b := unread.takeBatch(&s.workers[worker].batch)
			visit(first, b)
			first += len(b.Ends)
		}
	}
}

// Prepare implements retro.Recorder.
func (*retrograde) Prepare(int, score.Score) {}

// Record implements retro.Recorder.
func (r *retrograde) Record(ranks []int, s score.Score) {
	for _, rank := range ranks {
		*r.byRank.At(rank) = s
	}
}
