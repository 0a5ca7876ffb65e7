package retro

import (
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// lateMoves is a binary heap of the moves that leave the graph for a win or a
// loss, each due when the analysis reaches its plies. An entry is the rank of
// the score above the node's number. container/heap would allocate for each.
type lateMoves struct{ paged.Stack[uint64] }

func (h *lateMoves) push(j *job.Job, s score.Score, node int) {
	entry, at := uint64(s.Rank())<<32|uint64(node), h.Height
	h.Push(j, entry)
	for ; at > 0 && *h.At((at - 1) / 2) > entry; at = (at - 1) / 2 {
		*h.At(at) = *h.At((at - 1) / 2)
	}
	*h.At(at) = entry
}

func (h *lateMoves) first() score.Score { return score.OfRank(uint32(*h.At(0) >> 32)) }

func (h *lateMoves) pop() (s score.Score, node int) {
	s, node = h.first(), int(uint32(*h.At(0)))
	last, at := *h.Top(), 0
	h.Height--
	for child := 1; child < h.Height; child = 2*at + 1 {
		if child+1 < h.Height && *h.At(child + 1) < *h.At(child) {
			child++
		}
		if last <= *h.At(child) {
			break
		}
		*h.At(at), at = *h.At(child), child
	}
	*h.At(at) = last
	return s, node
}
