// Package evaluate finds the values of the positions of a user's game.
package evaluate

import (
	"math"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// A listing is the moves of a node as one list: the nodes that each move leaves, then endOfMove,
// with endOfLeft between Left's moves and Right's.
const (
	endOfMove = math.MaxUint32 - iota
	endOfLeft
)

// A graph is a game whose positions have been numbered, and in which a move leaves a sum of nodes.
type graph interface {
	// list returns the listing of a node, good until the next call.
	list(j *job.Job, node uint32) []uint32
	// cycle returns the error for a node that can be reached from itself.
	cycle(node uint32) error
}

// A search evaluates nodes depth first, on a stack of its own. The frames spell a line
// of play, and a node is Pending exactly while it has a frame.
type search struct {
	u      *conway.Universe
	values paged.Array[conway.Ref] // by node; the graph makes room for each node that it lists
	solved int

	frames   paged.Stack[frame]
	listings []uint32 // of the frames from listed up
	listed   int      // frames below this have lost their listings, and must list again
	longest  int      // of all listings so far
	held     job.Account
}

type frame struct {
	node        uint32
	start, next int // in listings: its own, and the first node there that may be unsolved
}

// spareListings is about the most that the listings of a long line of play may take.
const spareListings = 1 << 14

func (s *search) value(j *job.Job, g graph, root uint32) conway.Ref {
	if !s.values.At(int(root)).IsGame() {
		s.enter(j, g, root)
	}
	for s.frames.Height > 0 {
		j.Poll()
		if s.listed == s.frames.Height {
			s.listed--
			s.list(j, g)
		}
		if node, found := s.nextUnsolved(); found {
			s.enter(j, g, node)
		} else {
			s.leave()
		}
	}
	return *s.values.At(int(root))
}

func (s *search) enter(j *job.Job, g graph, node uint32) {
	if *s.values.At(int(node)) == conway.Pending {
		job.Fail(g.cycle(node))
	}
	if len(s.listings) > spareListings+4*s.longest {
		// Memory follows positions and not moves. Listing these again costs no more than listing them did.
		s.listings = s.listings[:0]
		s.listed = s.frames.Height
	}
	s.frames.Push(j, frame{node: node})
	*s.values.At(int(node)) = conway.Pending
	s.list(j, g)
}

// list gives the top frame its listing.
func (s *search) list(j *job.Job, g graph) {
	listing := g.list(j, s.frames.Top().node)
	s.longest = max(s.longest, len(listing))
	f := s.frames.Top()
	f.start = len(s.listings)
	f.next = f.start
	s.listings = append(reserve(j, &s.held, s.listings, len(listing)), listing...)
}

// nextUnsolved returns a node that the top frame still waits for.
func (s *search) nextUnsolved() (node uint32, found bool) {
	f := s.frames.Top()
	for i, node := range s.listings[f.next:] {
		if node < endOfLeft && !s.values.At(int(node)).IsGame() {
			f.next += i + 1
			return node, true
		}
	}
	return 0, false
}

// leave gives the top frame's node its value.
func (s *search) leave() {
	f := s.frames.Top()
	left, right := s.u.Mark(), 0
	total := conway.Number(0)
	first := true
	for _, node := range s.listings[f.start:] {
		switch {
		case node == endOfMove:
			s.u.Push(total)
			total = conway.Number(0)
			first = true
		case node == endOfLeft:
			right = s.u.Mark()
		case first:
			total = *s.values.At(int(node))
			first = false
		default:
			total = s.u.Add(total, *s.values.At(int(node)))
		}
	}
	*s.values.At(int(f.node)) = s.u.Build(left, right)
	s.solved++
	s.listings = s.listings[:f.start]
	s.frames.Height--
}

// abandon forgets the line of play, and frees its memory.
func (s *search) abandon(b *job.Budget) {
	for ; s.frames.Height > 0; s.frames.Height-- {
		*s.values.At(int(s.frames.Top().node)) = conway.Ref{}
	}
	s.frames.Release(b)
	s.listings = nil
	s.listed = 0
	s.longest = 0
	s.held.Close(b)
}
