package cycles

import (
	"math"
	"math/bits"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

const (
	maxPredecessors = min(math.MaxUint32, math.MaxInt)

	// Each builder reads all moves, and takes those that lead to its own stripes of nodes.
	maxBuilders = 8
	stripeBits  = 12
	pieceMoves  = 512
)

// predecessors holds, for each node, those that move to it.
type predecessors struct {
	start   paged.Array[uint32]
	origins paged.Array[uint32]
}

// build reverses the moves of the nodes below n, by a counting sort. It reuses its memory.
func (p *predecessors) build(j *job.Job, n int, eachBatch func(worker int, visit func(first int, b Batch))) {
	p.start.Clear(0, min(n+1, p.start.Len()))
	p.start.Grow(j, n+1)
	eachMove(j, n, eachBatch, func(_, targets []uint32) {
		for _, target := range targets {
			*p.start.At(int(target))++
		}
	})
	// Each start becomes the end of its list, and falls back as the list is filled.
	for i := range n {
		j.Poll()
		*p.start.At(i + 1) += *p.start.At(i)
	}
	p.origins.Grow(j, int(*p.start.At(n)))
	eachMove(j, n, eachBatch, func(origins, targets []uint32) {
		// In two loops, no cache miss waits for another.
		for k, target := range targets {
			at := p.start.At(int(target))
			*at--
			targets[k] = *at
		}
		for k, at := range targets {
			*p.origins.At(int(at)) = origins[k]
		}
	})
}

// eachMove calls visit with all moves, piece by piece. No two workers get the same target.
func eachMove(j *job.Job, n int, eachBatch func(int, func(int, Batch)), visit func(origins, targets []uint32)) {
	builders := 1 << (bits.Len(uint(min(j.WorkerCount(), maxBuilders, n>>stripeBits+1))) - 1)
	j.Parallel(builders, func(worker int) {
		var origins, targets [pieceMoves]uint32
		count := 0
		eachBatch(worker, func(first int, b Batch) {
			start, n := 0, count
			for i, end := range b.Ends {
				for _, move := range b.Moves[start:end] {
					origins[uint(n)%pieceMoves], targets[uint(n)%pieceMoves] = uint32(first+i), move
					n += oneIf(int(move>>stripeBits)&(builders-1) == worker)
					if n == pieceMoves {
						visit(origins[:], targets[:])
						n = 0
					}
				}
				start = end
			}
			count = n
		})
		visit(origins[:count], targets[:count])
	})
}

// list is a retro.Predecessors. It lists about a thousand at a time.
func (p *predecessors) list(_ int, buffer, nodes []int, _ bool) ([]int, int) {
	const enough = 1024
	dst := buffer[:0]
	for i, node := range nodes {
		for at, end := int(*p.start.At(node)), int(*p.start.At(node + 1)); at < end; {
			origins := p.origins.From(at)
			origins = origins[:min(len(origins), end-at)]
			for _, origin := range origins {
				dst = append(dst, int(origin))
			}
			at += len(origins)
		}
		if len(dst) >= enough {
			return dst, i + 1
		}
	}
	return dst, len(nodes)
}

func (p *predecessors) release(b *job.Budget) {
	p.start.Release(b)
	p.origins.Release(b)
}
