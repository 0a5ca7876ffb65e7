package montecarlo

// The tree lies in an arena of two kinds of pages: nodes, numbered in the order of their making,
// and each node's edges side by side in that same order. A page never moves, so workers hold
// pointers into it. Edges name nodes by number, which spares the collector nearly all of the arena.

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A node is a position whose moves have been listed. Its lock guards it and its edges.
type node[M comparable] struct {
	lock   sync.Mutex
	edges  []edge[M] // one for each distinct move
	parent *edge[M]  // set only during a compaction
	state
}

type state struct {
	hash   uint64 // of the position, unless positions need Copy
	visits float64
	turn   int

	proof
	seed     uint16 // for the draws of chance
	repeated bool   // the position has come once before
	scanned  bool   // every move has been tried for ending the game
}

// A tally is the rewards of the player who makes a move.
type tally struct {
	// A simulation counts as a visit from the moment that it passes, and its reward comes
	// later. Meanwhile it is a virtual loss, which sends other workers elsewhere.
	visits, wins float64
	amaf         amafTally
}

// An amafTally counts "all moves as first": the simulations in which the player made another move
// here, and this one later. For a move of chance, its visits are the move's probability.
type amafTally struct{ visits, wins float32 }

// An edge is a move, and what is known of the position that it leads to.
type edge[M comparable] struct {
	tally
	proof
	child uint32 // the node that the move leads to, or 0, since none leads to the first
	slot  uint16
	move  M
}

const (
	nodesPerPage = 64
	maxNodes     = 1<<31 - 1
	// A page of edges is a quarter of the arena so far, within these bounds.
	minPageBytes, maxPageBytes = 4 << 10, 512 << 10
)

type nodePage[M comparable] [nodesPerPage]node[M]

// A cursor is a place in the pages of edges.
type cursor struct{ page, offset int }

type tree[M comparable] struct {
	shared bool // by several workers; otherwise no lock is taken
	budget *job.Budget
	layout raw.Layout[M]
	memory job.Account

	root      uint32 // the nodes before it are garbage
	nodePages atomic.Pointer[[]*nodePage[M]]
	full      atomic.Bool // a node has found no room since the last compaction

	_         [64]byte   // what follows is written often, so it has a cache line of its own
	growing   sync.Mutex // guards the rest
	nodes     int
	edgePages [][]edge[M]
	next      cursor
}

func (t *tree[M]) node(number uint32) *node[M] {
	return &(*t.nodePages.Load())[number/nodesPerPage][number%nodesPerPage]
}

func (t *tree[M]) lock(n *node[M]) {
	if t.shared {
		n.lock.Lock()
	}
}

func (t *tree[M]) unlock(n *node[M]) {
	if t.shared {
		n.lock.Unlock()
	}
}

// clear takes every node away, and keeps the pages.
func (t *tree[M]) clear() {
	t.root, t.nodes, t.next = 0, 0, cursor{}
	t.full.Store(false)
}

// follow moves the root along some moves, and reports whether the tree goes that far.
func (t *tree[M]) follow(moves []M) bool {
	for _, move := range moves {
		edges := t.node(t.root).edges
		at := slices.IndexFunc(edges, func(e edge[M]) bool { return e.move == move })
		if at < 0 || edges[at].child == 0 {
			return false
		}
		t.root = edges[at].child
	}
	return true
}

// add returns the number of a new node with a copy of the edges, or 0 if there is no room. There is always room for a root.
func (t *tree[M]) add(s state, edges []edge[M]) (number uint32) {
	t.growing.Lock()
	defer t.growing.Unlock()
	if !t.makeRoom(edges) {
		t.full.Store(true)
		return 0
	}
	number = uint32(t.nodes)
	t.nodes++
	*t.node(number) = node[M]{edges: t.place(edges), state: s}
	return number
}

// makeRoom sees that there are pages for one more node with these edges.
func (t *tree[M]) makeRoom(edges []edge[M]) bool {
	fits := func(bytes int64) bool { return t.nodes == 0 || t.budget.Fits(bytes) }
	var pages []*nodePage[M]
	if p := t.nodePages.Load(); p != nil {
		pages = *p
	}
	if t.nodes == len(pages)*nodesPerPage {
		bytes := raw.Allocation(raw.Size[nodePage[M]]())
		if t.nodes+nodesPerPage > maxNodes || !fits(bytes) {
			return false
		}
		t.charge(bytes)
		grown := append(pages, new(nodePage[M])) //nolint:gocritic // readers still hold the shorter slice
		t.nodePages.Store(&grown)
	}
	at := t.find(len(edges))
	if at.page == len(t.edgePages) {
		size := int64(raw.Size[edge[M]]())
		wanted := min(max(t.memory.Held()/4, minPageBytes), maxPageBytes, t.budget.Free()/4)
		count := max(int64(len(edges)), wanted/size)
		if !fits(count * size) {
			return false
		}
		page := slices.Grow([]edge[M](nil), int(count))
		t.charge(int64(cap(page)) * size)
		t.edgePages = append(t.edgePages, page[:cap(page)])
	}
	return t.layout.Flat() || fits(t.heapBytes(edges)-t.heapBytes(t.edgePages[at.page][at.offset:][:len(edges)]))
}

// find returns the next place with room for so many edges. It may be the start of a page not yet made.
func (t *tree[M]) find(count int) cursor {
	at := t.next
	for at.page < len(t.edgePages) && at.offset+count > len(t.edgePages[at.page]) {
		at = cursor{page: at.page + 1}
	}
	return at
}

// place copies edges to the next place with room for them.
func (t *tree[M]) place(edges []edge[M]) []edge[M] {
	at := t.find(len(edges))
	t.next = cursor{at.page, at.offset + len(edges)}
	placed := t.edgePages[at.page][at.offset:t.next.offset]
	if !t.layout.Flat() {
		// A move's strings stay alive until its place is written over.
		t.charge(t.heapBytes(edges) - t.heapBytes(placed))
	}
	copy(placed, edges)
	return placed
}

func (t *tree[M]) heapBytes(edges []edge[M]) (bytes int64) {
	for i := range edges {
		bytes += t.layout.HeapBytes(&edges[i].move)
	}
	return bytes
}

// charge counts bytes, whether or not they fit. A full tree is no error.
func (t *tree[M]) charge(bytes int64) { t.memory.Give(t.budget, -bytes) }
