package retro

import (
	"math/bits"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

const (
	batchSize     = 256     // nodes drained at a time
	roundSize     = 1 << 15 // predecessors that a worker posts in one round
	parallelWords = 512     // the bitmap words in use that are worth a worker
	stripes       = 256
)

// propagation is the state of one call of propagate.
type propagation struct {
	predecessors Predecessors
	recorder     Recorder
	end          int
	from, to     *nodeSet
	score        score.Score
	by           trigger
	active       int
	workers      []*worker

	owners     [stripes]uint8 // of each stripe, among so many workers:
	ownersOf   int
	stripeBits int

	postTask, deliverTask func(worker int) // made once, since a long game propagates millions of times
}

type worker struct {
	owned        []int      // the blocks of from in its stripes
	claims       job.Claims // of those, by any worker
	_            [64]byte
	blocks       []int // claimed and not yet drained
	nodes        []int // drained; those from next on are not yet propagated
	next         int
	predecessors []int
	outbox       [][]int // by owner
	idle         bool
	charged      int
	_            [64]byte // keeps the next worker off this one's cache line
}

func (a *Analysis) addWorkers(workers int) {
	for range workers {
		a.workers = append(a.workers, &worker{outbox: make([][]int, workers, workers+8)})
	}
	a.postTask, a.deliverTask = a.post, a.deliver
}

// propagate records s for the nodes of a set, empties it, and adds the predecessors that
// this decides to another, if there is one.
func (a *Analysis) propagate(from *nodeSet, s score.Score, by trigger, to *nodeSet) {
	if from.empty() {
		return
	}
	a.from, a.score, a.by, a.to = from, s, by, to
	blocks, words := from.takeBlocks(), 0
	for _, block := range blocks {
		a.job.Poll()
		a.recorder.Prepare(block*BlockSize, s)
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
	a.stripeBits = max(bits.Len(uint(a.end/stripes)), blockBits)
	if a.ownersOf != a.active {
		for stripe := range a.owners {
			a.owners[stripe] = uint8(stripe % a.active)
		}
		a.ownersOf = a.active
	}
	for _, w := range a.workers[:a.active] {
		w.owned = w.owned[:0]
		w.claims.Restart(0)
	}
	for _, block := range blocks {
		w := a.workers[a.owner(block*BlockSize)]
		w.owned = append(w.owned, block)
	}
}

func (a *Analysis) owner(node int) int { return int(a.owners[uint8(node>>(a.stripeBits&63))]) }

// post lists the predecessors of some nodes, and updates them or posts them to their owners.
func (a *Analysis) post(id int) {
	w := a.workers[id]
	for posted := 0; posted < roundSize; {
		a.job.Poll()
		w.idle = w.next == len(w.nodes) && !a.refill(id)
		if w.idle {
			break
		}
		if a.to == nil {
			w.next = len(w.nodes)
			continue
		}
		predecessors, n := a.predecessors(id, w.predecessors, w.nodes[w.next:], a.by == lastMove)
		w.predecessors = predecessors
		w.next += n
		own := predecessors
		if a.active > 1 { // only a node's owner may touch its count
			own = a.sendForeign(id, predecessors)
			posted += len(predecessors) - len(own)
		}
		a.update(id, own, a.by, a.to)
	}
	held := cap(w.nodes) + cap(w.predecessors)
	for _, box := range w.outbox {
		held += cap(box)
	}
	if held > w.charged {
		a.memory.Owe(a.budget, int64(held-w.charged)*bits.UintSize/8)
		w.charged = held
	}
}

// sendForeign posts the predecessors that other workers own, and returns the rest.
func (a *Analysis) sendForeign(id int, predecessors []int) []int {
	outbox, kept := a.workers[id].outbox, 0
	for _, predecessor := range predecessors {
		if owner := a.owner(predecessor); owner == id {
			predecessors[kept] = predecessor
			kept++
		} else {
			outbox[owner] = append(outbox[owner], predecessor)
		}
	}
	return predecessors[:kept]
}

// claim returns a few blocks: the worker's own while they last, and then any.
func (a *Analysis) claim(id int) []int {
	for k := range a.active {
		w := a.workers[(id+k)%a.active]
		if lo, hi := w.claims.Next(min(len(w.owned)/16+1, 16), len(w.owned)); lo < hi {
			return w.owned[lo:hi]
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
			w.blocks = a.claim(id)
		}
		if len(w.blocks) == 0 {
			break
		}
		before := len(w.nodes)
		w.nodes = a.from.drain(w.nodes, w.blocks[0])
		w.blocks = w.blocks[1:]
		a.recorder.Record(w.nodes[before:], a.score)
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
