// Package evaluate finds the values of the positions of a user's game.
//
// The search goes depth first on a stack of its own, but a batch of nodes at a time, so that
// the cache misses of their moves overlap. A frame is a batch, and the next frame is made
// of nodes that the moves of this one lead to. When all those are solved, so is the batch.
//
// A move may lead to a node that is waiting in a lower frame. That is no proof of a cycle,
// since the way here may have led through another node of its batch. So the node gets a second
// frame, alone. All above that frame follows from it, and to meet it again is a cycle.
package evaluate

import (
	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/store"
)

// A graph is a game whose positions have been numbered, and in which a move leaves a sum of nodes.
type graph interface {
	// expand adds a node's moves to the listing, Left's first. It returns the
	// count of hers, and of the parts that wait for their numbers.
	expand(j *job.Job, node uint32) (lefts, parts int)
	// number adds the nodes of those parts to the listing.
	number(j *job.Job)
	// cycle returns the error for a node that can be reached from itself.
	cycle(node uint32) error
}

// The state of a solved node is 1 more than the number of its value. That of a node
// in a batch is waiting minus its place among the members.
type state int32

const (
	unsolved state = 0
	alone    state = -1
	waiting  state = -2
)

const (
	batchNodes = 32
	batchParts = 256
	// spareListing is about the most that the listing of a long line of play may hold.
	spareListing = 1 << 16
)

type search struct {
	u     *conway.Universe
	share *conway.Share
	// Positions far outnumber their values, so each holds only the number of its own.
	states paged.Array[state] // by node; the graph makes room for each that it numbers
	values *store.Store[conway.Ref]

	frames  paged.Stack[frame]
	members paged.Stack[member] // of all frames
	// The listing: for each move of each member, how many nodes it leaves, and which.
	sizes, nodes []uint32
	spare        int // spareListing, but for tests
	unlisted     int // so many members at the bottom have lost their part of the listing
	longest      int // the most that one frame has had
}

// A place is one in the listing.
type place struct{ sizes, nodes int }

type member struct {
	node, lefts uint32
	start, end  place
}

type frame struct {
	first     int   // of its members
	base      place // the end of the listing without it
	next, end int   // the nodes that it may still wait for
}

func (s *search) top() place { return place{len(s.sizes), len(s.nodes)} }

func (s *search) cut(p place) {
	s.sizes = s.sizes[:p.sizes]
	s.nodes = s.nodes[:p.nodes]
}

func (s *search) state(node uint32) *state { return s.states.At(int(node)) }

func (s *search) valueOf(node uint32) conway.Ref { return s.values.Keys(uint32(*s.state(node) - 1))[0] }

func (s *search) value(j *job.Job, g graph, root uint32) conway.Ref {
	if *s.state(root) == unsolved {
		s.enterAlone(j, g, member{node: root}, false)
	}
	for s.frames.Height > 0 {
		j.Poll()
		if len(s.sizes)+len(s.nodes) > s.spare+4*s.longest {
			// Memory follows positions and not moves. To list these again costs no more than it did to list them.
			s.cut(place{})
			s.unlisted = s.members.Height
		}
		f := s.frames.Top()
		if f.first < s.unlisted {
			s.unlisted = f.first
			s.list(j, g, f)
		}
		if s.skipSolved(f) {
			s.leave(j, f)
			continue
		}
		switch node := s.nodes[f.next]; *s.state(node) {
		case unsolved:
			s.enterBatch(j, g, f)
		case alone:
			job.Fail(g.cycle(node))
		default:
			at := int(waiting - *s.state(node))
			s.enterAlone(j, g, *s.members.At(at), at >= s.unlisted)
		}
	}
	return s.valueOf(root)
}

// skipSolved moves a frame on to a node that it waits for, and reports whether there is none.
func (s *search) skipSolved(f *frame) bool {
	for i, node := range s.nodes[f.next:f.end] {
		if *s.state(node) <= unsolved {
			f.next += i
			return false
		}
	}
	return true
}

// enterBatch makes a frame of the next nodes that f waits for and that have none.
func (s *search) enterBatch(j *job.Job, g graph, f *frame) {
	batch := frame{first: s.members.Height, base: s.top()}
	parts := 0
	for _, node := range s.nodes[f.next:f.end] {
		if *s.state(node) != unsolved {
			continue
		}
		s.members.Push(j, member{node: node})
		*s.state(node) = waiting - state(s.members.Height-1)
		parts = s.expand(j, g, s.members.Top(), parts)
		if parts >= batchParts || s.members.Height-batch.first == batchNodes {
			break
		}
	}
	s.finishListing(j, g, &batch)
	s.frames.Push(j, batch)
}

// enterAlone makes a frame of one member, which may have its part of the listing lower down.
func (s *search) enterAlone(j *job.Job, g graph, m member, listed bool) {
	s.frames.Push(j, frame{s.members.Height, s.top(), m.start.nodes, m.end.nodes})
	s.members.Push(j, m)
	*s.state(m.node) = alone
	if !listed {
		s.list(j, g, s.frames.Top())
	}
}

// list gives the top frame its part of the listing.
func (s *search) list(j *job.Job, g graph, f *frame) {
	f.base = s.top()
	parts := 0
	for i := f.first; i < s.members.Height; i++ {
		if m := s.members.At(i); *s.state(m.node) < unsolved {
			parts = s.expand(j, g, m, parts)
		}
	}
	s.finishListing(j, g, f)
}

// expand lists a member's moves, after so many parts that wait for numbers. It returns how many then do.
func (s *search) expand(j *job.Job, g graph, m *member, before int) int {
	m.start = place{len(s.sizes), len(s.nodes) + before}
	lefts, parts := g.expand(j, m.node)
	m.lefts = uint32(lefts)
	m.end = place{len(s.sizes), len(s.nodes) + parts}
	return parts
}

func (s *search) finishListing(j *job.Job, g graph, f *frame) {
	g.number(j)
	f.next = f.base.nodes
	f.end = len(s.nodes)
	s.longest = max(s.longest, len(s.sizes)-f.base.sizes+f.end-f.next)
}

// leave solves the members of the top frame.
func (s *search) leave(j *job.Job, f *frame) {
	var (
		nodes, numbers [batchNodes]uint32
		values         [batchNodes]conway.Ref
	)
	n := 0
	for i := f.first; i < s.members.Height; i++ {
		// A member may have been solved in a frame of its own.
		if m := s.members.At(i); *s.state(m.node) < unsolved {
			nodes[n] = m.node
			values[n] = s.build(m)
			n++
		}
	}
	s.share.Charge(j.Budget, func() { s.values.AddAll(j, numbers[:n], values[:n]) })
	for i, node := range nodes[:n] {
		*s.state(node) = state(numbers[i]) + 1
	}
	s.cut(f.base)
	s.members.Height = f.first
	s.frames.Height--
}

// build returns the value of a member whose moves all have theirs.
func (s *search) build(m *member) conway.Ref {
	nodes := s.nodes[m.start.nodes:m.end.nodes]
	mark := s.u.Mark()
	for _, size := range s.sizes[m.start.sizes:m.end.sizes] {
		total := conway.Number(0)
		if size > 0 {
			total = s.valueOf(nodes[0])
			for _, node := range nodes[1:size] {
				total = s.u.Add(total, s.valueOf(node))
			}
		}
		s.u.Push(total)
		nodes = nodes[size:]
	}
	return s.u.Build(mark, mark+int(m.lefts))
}

// abandon forgets the frames.
func (s *search) abandon(b *job.Budget) {
	for ; s.members.Height > 0; s.members.Height-- {
		at := s.state(s.members.Top().node)
		*at = max(*at, unsolved)
	}
	s.members.Release(b)
	s.frames.Height = 0
	s.frames.Release(b)
	s.cut(place{})
	s.unlisted = 0
	s.longest = 0
}
