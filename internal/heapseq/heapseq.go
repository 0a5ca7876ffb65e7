// Package heapseq computes the Grundy values of heap games, and proves their periods.
package heapseq

import (
	"math"

	"github.com/cgt/cgt/internal/job"
)

// What a take may leave of a heap: the bits of an octal digit.
const (
	LeavesNothing = 1 << iota
	LeavesOne
	LeavesTwo
)

// A Take is the moves that take so many tokens.
type Take struct {
	Tokens int
	Leaves uint8
}

// A Game is either takes, in ascending order, or a function.
type Game struct {
	Takes   []Take
	Unequal bool // the two heaps that a take leaves must differ in size
	// AppendMoves lists the pairs of heaps that a move can leave. Each is smaller than heap, and 0 is no heap.
	AppendMoves func(dst [][2]int, heap int) [][2]int
}

// Unsplit reports whether t can be taken from heap so as to leave at most one heap.
func (t Take) Unsplit(heap int) bool {
	return t.Tokens < heap && t.Leaves&LeavesOne != 0 || t.Tokens == heap && t.Leaves&LeavesNothing != 0
}

// Splits returns the largest size of the smaller heap when t leaves two of heap, or less than 1 if it cannot.
func (g *Game) Splits(t Take, heap int) int {
	if t.Leaves&LeavesTwo == 0 {
		return 0
	}
	return g.largestPart(heap - t.Tokens)
}

func (g *Game) largestPart(total int) int {
	if g.Unequal {
		total--
	}
	return total / 2
}

// splitTakes returns the tokens of the takes that can leave two heaps.
func (g *Game) splitTakes() (tokens []int) {
	for _, t := range g.Takes {
		if t.Leaves&LeavesTwo != 0 {
			tokens = append(tokens, t.Tokens)
		}
	}
	return tokens
}

// A Sequence is the values of the heaps from 0 up. It stays usable when a job ends early.
type Sequence struct {
	values
	prover
}

// values is a table of any width.
type values interface {
	Len() int
	// At returns the value of a heap below Len.
	At(heap int) int
	// fill computes the heaps below end. If one needs a wider table, it stops and returns that.
	fill(j *job.Job, end int) (wider values)
	reserve(j *job.Job, end, last int)
	repeat(j *job.Job, length, from int) (shift, matches int)
}

// New returns the sequence of a game, with heap 0 computed.
func New(g *Game) *Sequence {
	return &Sequence{values: &table[uint8]{game: g, g: make([]uint8, 1)}, prover: newProver(g)}
}

// Extend computes the heaps up to last, unless it proves a period first.
func (s *Sequence) Extend(j *job.Job, last int) {
	if last < math.MaxInt {
		j.SetTotal(last + 1)
	}
	for s.Period == 0 {
		n := s.Len()
		if j.RaiseDone(n); n >= s.due || n > last && s.checked < n && !s.splits {
			s.prove(j, s.values)
			continue
		}
		if n > last {
			return
		}
		s.reserve(j, n+1, last)
		if wider := s.fill(j, min(s.due-1, last)+1); wider != nil {
			s.values = wider
		}
	}
}
