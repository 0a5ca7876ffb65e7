package retro

import (
	"math/bits"
	"sync/atomic"

	"github.com/cgt/cgt/internal/graph/score"
)

const (
	batchSize     = 256     // nodes drained at a time
	roundSize     = 1 << 15 // parents that a worker posts in one round
	parallelWords = 512     // the bitmap words in use that are worth a worker
	stripes       = 256
)

// spreading is the state of one call of spread.
type spreading struct {
	graph    Graph
	end      int
	from, to *nodeSet
	score    score.Score
	by       trigger
	active   int
	workers  []*worker

	owners     [stripes]uint8 // of each stripe, among so many workers:
	ownersOf   int
	stripeBits int

	postTask, deliverTask func(worker int) // made once, since a long game spreads millions of times
}

type worker struct {
	owned   []int        // the blocks of from in its stripes
	claimed atomic.Int64 // of those, by any worker
	_       [64]byte
	blocks  []int // claimed and not yet drained
	nodes   []int // drained; those from next on are not yet spread
	next    int
	parents []int
	outbox  [][]int // by owner
	idle    bool
	charged int
	_       [64]byte // keeps the next worker off this one's cache line
}

func (a *Analysis) hire(workers int) {
	for range workers {
		a.workers = append(a.workers, &worker{outbox: make([][]int, workers, workers+8)})
	}
	a.postTask, a.deliverTask = a.post, a.deliver
}

// spread records s for the nodes of a set, empties it, and adds the parents that
// this decides to another, if there is one.
func (a *Analysis) spread(from *nodeSet, s score.Score, by trigger, to *nodeSet) {
	if from.empty() {
		return
	}
	a.from, a.score, a.by, a.to = from, s, by, to
	blocks, words := from.takeBlocks(), 0
	for _, block := range blocks {
		a.job.Poll()
		a.graph.Prepare(block*BlockSize, s)
		if words < len(a.workers)*parallelWords {
			words += bits.OnesCount64(from.blocks[block].used)
		}
	}
	a.active = min(max(words/parallelWords, 1), len(a.workers))
	a.deal(blocks)
	for busy := true; busy; {
		a.job.Parallel(a.active, a.postTask)
		if a.active > 1 {
			a.job.Parallel(a.active, a.deliverTask)
		}
		busy = false
		for _, w := range a.workers[:a.active] {
			busy = busy || !w.idle
		}
	}
}

// deal gives each block to its owner.
func (a *Analysis) deal(blocks []int) {
	if a.stripeBits = max(bits.Len(uint(a.end/stripes)), blockBits); a.ownersOf != a.active {
		for stripe := range a.owners {
			a.owners[stripe] = uint8(stripe % a.active)
		}
		a.ownersOf = a.active
	}
	for _, w := range a.workers[:a.active] {
		w.owned = w.owned[:0]
		w.claimed.Store(0)
	}
	for _, block := range blocks {
		w := a.workers[a.owner(block*BlockSize)]
		w.owned = append(w.owned, block)
	}
}

func (a *Analysis) owner(node int) int { return int(a.owners[uint8(node>>(a.stripeBits&63))]) }

// post lists the parents of some nodes, and updates them or posts them to their owners.
func (a *Analysis) post(id int) {
	w := a.workers[id]
	for posted := 0; posted < roundSize; {
		a.job.Poll()
		if w.idle = w.next == len(w.nodes) && !a.refill(id); w.idle {
			break
		}
		if a.to == nil {
			w.next = len(w.nodes)
			continue
		}
		parents, n := a.graph.Parents(id, w.parents, w.nodes[w.next:], a.by == lastMove)
		own := parents
		if w.parents, w.next = parents, w.next+n; a.active > 1 {
			own = a.sendForeign(id, parents)
			posted += len(parents) - len(own)
		}
		a.update(id, own, a.by, a.to)
	}
	held := cap(w.nodes) + cap(w.parents)
	for _, box := range w.outbox {
		held += cap(box)
	}
	if held > w.charged {
		a.memory.take(int64(held-w.charged) * bits.UintSize / 8)
		w.charged = held
	}
}

// sendForeign posts the parents that other workers own, and returns the rest.
func (a *Analysis) sendForeign(id int, parents []int) []int {
	outbox, kept := a.workers[id].outbox, 0
	for _, parent := range parents {
		if owner := a.owner(parent); owner == id {
			parents[kept] = parent
			kept++
		} else {
			outbox[owner] = append(outbox[owner], parent)
		}
	}
	return parents[:kept]
}

// claim returns a few blocks: the worker's own while they last, and then any.
func (a *Analysis) claim(id int) []int {
	for k := range a.active {
		w := a.workers[(id+k)%a.active]
		step := min(len(w.owned)/16+1, 16)
		if first := int(w.claimed.Add(int64(step))) - step; first < len(w.owned) {
			return w.owned[first:min(first+step, len(w.owned))]
		}
	}
	return nil
}

// refill drains blocks until the worker has a batch of nodes, and reports whether it has any.
func (a *Analysis) refill(id int) bool {
	w := a.workers[id]
	w.nodes, w.next = w.nodes[:0], 0
	for len(w.nodes) < batchSize {
		if len(w.blocks) == 0 {
			if w.blocks = a.claim(id); w.blocks == nil {
				break
			}
		}
		before := len(w.nodes)
		w.nodes, w.blocks = a.from.drain(w.nodes, w.blocks[0]), w.blocks[1:]
		a.graph.Record(w.nodes[before:], a.score)
	}
	return len(w.nodes) > 0
}

func (a *Analysis) deliver(owner int) {
	for _, w := range a.workers[:a.active] {
		if box := w.outbox[owner]; len(box) > 0 {
			a.update(owner, box, a.by, a.to)
			w.outbox[owner] = box[:0]
		}
	}
}
