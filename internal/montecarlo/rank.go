package montecarlo

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/engine/referee"
)

// An Outcome is what a cgt.Outcome is.
type Outcome = uint8

// The outcomes, in the order of package cgt.
const (
	unproved Outcome = iota
	loss
	draw
	win
)

// A Ranked is what a match.Advice is.
type Ranked[M comparable] struct {
	Line    []M
	Score   float64
	Outcome Outcome
	Effort  int64
}

// A candidate is a move as it stood when its node was read.
type candidate[M comparable] struct {
	edge *edge[M]
	proof
	child         uint32
	outcome       Outcome
	open          bool
	visits, score float64
	tieBreak      uint64
}

// advise returns the root's best move, or all of its moves with the best first.
func (s *Search[S, M]) advise(all bool) []Ranked[M] {
	root := s.tree.node(s.tree.root)
	moves := []candidate[M]{s.best(root)}
	if all {
		moves = s.rank(root)
	}
	ranked := make([]Ranked[M], len(moves))
	for i, c := range moves {
		ranked[i] = Ranked[M]{s.principalVariation(c), c.score, c.outcome, int64(c.visits)}
	}
	return ranked
}

// principalVariation returns a move, and the best moves that follow it in the tree.
func (s *Search[S, M]) principalVariation(c candidate[M]) []M {
	line := []M{c.edge.move}
	for c.child != 0 {
		c = s.best(s.tree.node(c.child))
		if c.visits == 0 && c.endings == unknown {
			break
		}
		line = append(line, c.edge.move)
	}
	return line
}

// rank returns the moves of n, the best first: the quickest wins, then the open
// moves by their visits, with the draws among them by their score, then the longest losses.
func (s *Search[S, M]) rank(n *node[M]) []candidate[M] {
	moves := make([]candidate[M], len(n.edges))
	s.tree.lock(n)
	for i := range moves {
		moves[i] = s.candidate(n, i)
	}
	s.tree.unlock(n)
	slices.SortFunc(moves, byEffort)
	// A lucky few simulations are not believed over the many of a move that the search prefers.
	ceiling := 1.0
	for i := range moves {
		if c := &moves[i]; c.open {
			c.score = min(c.score, ceiling)
			ceiling = c.score
		}
	}
	slices.SortStableFunc(moves, byMerit)
	return moves
}

// best returns the first of what rank would, in linear time.
func (s *Search[S, M]) best(n *node[M]) candidate[M] {
	var open, closed candidate[M]
	s.tree.lock(n)
	defer s.tree.unlock(n)
	for i := range n.edges {
		if e := &n.edges[i]; e.endings == unknown && e.visits < open.visits {
			continue
		}
		c := s.candidate(n, i)
		if c.open && (open.edge == nil || byEffort(c, open) < 0) {
			open = c
		} else if !c.open && c.beats(closed) {
			closed = c
		}
	}
	if open.edge != nil && open.beats(closed) {
		return open
	}
	return closed
}

func (c candidate[M]) beats(other candidate[M]) bool {
	return other.edge == nil || cmp.Or(byMerit(c, other), byEffort(c, other)) < 0
}

func byEffort[M comparable](a, b candidate[M]) int {
	if a.visits != b.visits {
		return cmp.Compare(b.visits, a.visits)
	}
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.tieBreak, b.tieBreak))
}

func byMerit[M comparable](a, b candidate[M]) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.urgency(), a.urgency()))
}

// urgency orders the moves of one score.
func (c candidate[M]) urgency() int {
	const longest = 1 << 16
	switch c.outcome {
	case win:
		return longest - int(c.plies)
	case loss:
		return int(c.plies) - longest
	}
	return 0
}

// candidate reads an edge of n, whose lock is held. To chance every move is open.
func (s *Search[S, M]) candidate(n *node[M], i int) candidate[M] {
	e, lot := &n.edges[i], (s.tieBreak+uint64(i))*golden
	c := candidate[M]{edge: e, proof: e.proof, child: e.child, visits: e.visits, tieBreak: (lot ^ lot>>32) * golden}
	switch {
	case n.turn == referee.Chance:
		c.open = true
	case e.endings == winOf(n.turn):
		c.outcome, c.score = win, 1
	case e.endings.lostBy(n.turn):
		c.outcome = loss
	case e.endings == drawn:
		c.outcome, c.score = draw, s.drawShare()
	case e.endings.settled():
		c.score = s.drawShare()
	case e.visits > 0:
		c.open, c.score = true, e.wins/e.visits
	default:
		c.open, c.score = true, float64(min(e.amaf.wins/e.amaf.visits, 1))
	}
	return c
}
