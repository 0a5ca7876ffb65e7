package cycles

import (
	"encoding/binary"
	"slices"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

const (
	batchMoves = 2048 // a batch from the cache is full at so many
	// The cache leaves a 64th of the limit free for the buffers of workers and rules, and this much a worker.
	workerReserve = 128 << 10
)

// lists is the moves of a block's pending nodes, in four bytes a move and one a node.
type lists struct {
	counts []byte // a varint a node: twice its count of moves, plus one if it has an entry in best
	moves  []uint32
	best   []score.Score
}

// endList follows the moves of each node.
func (l *lists) endList(count int, best score.Score) {
	if best != score.LostEnd {
		l.best = append(l.best, best)
	}
	l.counts = binary.AppendUvarint(l.counts, uint64(2*count+oneIf(best != score.LostEnd)))
}

// takeBatch takes the first lists off l. The batch's Ends and Best lie in the buffer.
func (l *lists) takeBatch(buffer *Batch) Batch {
	ends, best, end := buffer.Ends[:0], buffer.Best[:0], 0
	for counts := l.counts; len(counts) > 0 && end < batchMoves; l.counts = counts {
		count, width := uint64(counts[0]), 1
		if count >= 0x80 {
			count, width = binary.Uvarint(counts)
		}
		counts = counts[width:]
		end += int(count / 2)
		ends, best = append(ends, end), append(best, score.LostEnd)
		if count%2 == 1 {
			best[len(best)-1] = l.best[0]
			l.best = l.best[1:]
		}
	}
	*buffer = Batch{Ends: ends, Best: best}
	moves := l.moves[:end]
	l.moves = l.moves[end:]
	return Batch{moves, ends, best}
}

// emptied returns no lists, in the memory of l. Shorter ones may be written there while l is read.
func (l *lists) emptied() lists { return lists{l.counts[:0], l.moves[:0], l.best[:0]} }

func (l *lists) usedBytes() int64 { return int64(len(l.counts)) + 4*int64(len(l.moves)+len(l.best)) }
func (l *lists) heldBytes() int64 { return int64(cap(l.counts)) + 4*int64(cap(l.moves)+cap(l.best)) }

// A cache has, for each block, the lists of all its pending nodes or none.
// Workers may use different blocks at once.
type cache struct {
	blocks  []lists
	budget  *job.Budget
	workers int64
	reserve int64

	blockBuffer paged.Buffer[lists]
	memory      job.Account
}

func (c *cache) start(j *job.Job, blocks int) {
	c.budget, c.workers = j.Budget, int64(j.WorkerCount())
	c.reserve = j.Budget.Limit()/64 + c.workers*workerReserve
	c.blocks = c.blockBuffer.Sized(j.Budget, blocks)
}

func (c *cache) has(block int) bool { return len(c.blocks[block].counts) > 0 }

// affords reports whether every worker could take so many bytes, and as much again, beside the reserve.
func (c *cache) affords(bytes int64) bool { return c.budget.Fits(c.reserve + 2*c.workers*bytes) }

// add copies in the lists of a block, if they fit.
func (c *cache) add(block int, l *lists) {
	if len(l.counts) > 0 && c.affords(l.usedBytes()) {
		c.replace(block, l)
	}
}

// shorten takes the lists that were written over those of a block, and frees the rest if that is much.
func (c *cache) shorten(block int, l *lists) {
	c.blocks[block] = *l
	slack := l.heldBytes() - l.usedBytes()
	// Where memory is plentiful, the copy would only cost time.
	if len(l.counts) == 0 || slack > l.heldBytes()/4+32 && !c.budget.Fits(c.budget.Limit()/2) && c.budget.Fits(2*c.workers*l.usedBytes()) {
		c.replace(block, l)
	}
}

func (c *cache) replace(block int, l *lists) {
	var copied lists
	if len(l.counts) > 0 {
		copied = lists{slices.Clone(l.counts), slices.Clone(l.moves), slices.Clone(l.best)}
	}
	c.memory.Give(c.budget, c.blocks[block].heldBytes())
	c.blocks[block] = copied
	c.memory.Owe(c.budget, copied.heldBytes())
}

// evict drops blocks until so many bytes are free beside the reserve, or none is left.
func (c *cache) evict(bytes int64) {
	for block := 0; block < len(c.blocks) && !c.budget.Fits(c.reserve+bytes); block++ {
		c.replace(block, new(lists))
	}
}

func (c *cache) empty() {
	clear(c.blocks)
	c.memory.Close(c.budget)
}

func (c *cache) release(b *job.Budget) {
	c.blockBuffer.Release(b)
	c.memory.Close(b)
}
