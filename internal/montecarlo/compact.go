package montecarlo

// Compaction slides the nodes that are kept to the front of the arena, in place and in one pass.
// A child is always made after its parent, so the pass knows of each node whether it is kept by
// the time that it gets there. The link to a child is cut until the child has moved, which makes
// what has moved a whole tree at every step: a pass that is stopped only loses the youngest nodes.

import (
	"math"
	"math/bits"
	"time"

	"github.com/cgt/cgt/internal/job"
)

// prune drops the least visited nodes, to free about half of the arena. It reports whether that was worth doing.
func (t *tree[M]) prune(j *job.Job) bool {
	var edgesByVisits [65]int // by the length of the visits in bits
	before := 0
	for number := range t.nodes {
		n := t.node(uint32(number))
		edgesByVisits[bits.Len64(uint64(n.visits))] += len(n.edges)
		before += len(n.edges)
		if number%nodesPerPage == 0 {
			j.PollClock()
		}
	}
	length := 0
	for dropped := 0; dropped < before/2; length++ {
		dropped += edgesByVisits[length]
	}
	nodes := t.nodes
	t.compact(j, math.Ldexp(1, length-1))
	return t.nodes < nodes*7/8
}

// compact keeps the nodes below the root that have so many visits, or that a proof needs.
// It gives up the rest once half of the job's time is gone. No worker may be in the tree.
func (t *tree[M]) compact(j *job.Job, minVisits float64) {
	j.PollClock()
	root, end, stopAt := int(t.root), t.nodes, j.TimeLeft()/2
	t.node(t.root).parent = new(edge[M])
	t.clear()
	waiting := 1 // nodes to keep that have not moved
	defer func() {
		if waiting > 0 {
			t.proveAgain()
		}
	}()
	for number := root; waiting > 0 && number < end; number++ {
		if from := t.node(uint32(number)); from.parent != nil {
			waiting += t.slide(from, minVisits) - 1
		}
		if (number-root)%nodesPerPage == nodesPerPage-1 && timeIsUp(j, stopAt) {
			return
		}
	}
}

func timeIsUp(j *job.Job, stopAt time.Duration) bool {
	j.Poll()
	return j.TimeLeft() < stopAt
}

// slide moves a node to the end of those kept, and returns how many of its children are to follow.
func (t *tree[M]) slide(from *node[M], minVisits float64) (children int) {
	from.parent.child = uint32(t.nodes)
	n := t.node(uint32(t.nodes))
	t.nodes++
	from.parent = nil
	n.edges, n.state = t.place(from.edges), from.state
	won := n.endings == winOf(n.turn) && t.nodes > 1 // then only the winning moves matter
	for i := range n.edges {
		e := &n.edges[i]
		if e.child == 0 {
			continue
		}
		keep := e.visits > minVisits || e.endings != unknown
		if won {
			keep = e.endings == n.endings
		}
		if keep {
			t.node(e.child).parent = e
			children++
		}
		e.child = 0
	}
	return children
}

// proveAgain drops the proofs that rested on nodes which are gone, since nobody could follow them.
func (t *tree[M]) proveAgain() {
	for number := t.nodes - 1; number >= 0; number-- {
		n := t.node(uint32(number))
		for i := range n.edges {
			if e := &n.edges[i]; e.plies > 0 && e.child != 0 {
				e.endings, e.plies = t.node(e.child).endings, t.node(e.child).plies
			} else if e.plies > 0 {
				e.endings, e.plies = unknown, 0
			}
		}
		n.prove()
	}
}
