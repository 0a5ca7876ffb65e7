package explore

import (
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/dfs"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// The search of couples proves a Grundy value without finding those of all that a position
// reaches (Lemoine and Viennot, "Nimbers are inevitable").
//
// A couple is a part with a goal, and asks: is this the part's value? It is not if some move
// has that value, and one such move settles it, as one winning move settles an outcome. If no
// move has it, the value is the least that no move has, so the lower ones are sought in turn.
// A move has a value if its largest part has that value XOR the values of the other parts,
// so only those others need be found in full.
//
// The method loses in games of heaps, where play is long, values are large and every position
// is needed in the end. So what lies deep goes to the exhaustive search, and everything does once
// a value is large, a list of moves is long, or parts are expanded more often again than anew.

const (
	anyValue = -1 // the goal of a search for the value itself

	maxCoupleDepth = 64
	maxListBytes   = 1 << 18
	freeRelistings = 1000 // moves
	// Moves are split a few at a time, since an early one often settles the couple.
	leastSplit = 4
)

type couples[S comparable, O ~uint8] struct {
	frames   []*couple[S, O] // those from depth on are spare
	depth    int
	ordering *ordering

	listed, relisted int64 // the moves of parts that were new, and of those that were not
	givenUp          bool
}

type couple[S comparable, O ~uint8] struct {
	node         uint32
	goal, sought int      // the value asked about, and the one now looked for among the moves
	unsplit      []S      // the later moves
	parts        []uint32 // of the earlier ones
	tried        int      // of the parts, those of moves that do not have the value sought
	splitBefore  int64    // the ordering's count when the frame was made

	batch       rules.Batch[S, O]
	partsBuffer paged.Buffer[uint32]
}

// A move is what is known of one, as a sum of parts.
type move struct {
	parts         int
	sum           int    // of the known values
	first, second uint32 // parts whose values are not known, or dfs.NoPart
}

// firstMove reads the move with which a list of parts starts.
func firstMove(parts []uint32, values *paged.Array[dfs.Nimber]) move {
	m := move{first: dfs.NoPart, second: dfs.NoPart}
	for _, part := range parts {
		m.parts++
		if node := part &^ dfs.LastPart; node != dfs.NoPart {
			switch known := *values.At(int(node)); {
			case known.Solved():
				m.sum ^= known.Value()
			case m.first == dfs.NoPart:
				m.first = node
			default:
				m.second = node
			}
		}
		if part&dfs.LastPart != 0 {
			break
		}
	}
	return m
}

// exclusion returns the bit by which a move excludes its value from its origin, if that value is known.
func (m move) exclusion() dfs.Nimber {
	if m.first == dfs.NoPart && m.sum <= dfs.MaxExcluded {
		return 1 << m.sum
	}
	return 0
}

// question returns the couple that must be solved next to tell whether a move has a value.
// The node is dfs.NoPart if that is known already.
func (n *nimbers[S, O]) question(m move, value int) (node uint32, goal int) {
	switch goal = value ^ m.sum; {
	case m.second != dfs.NoPart:
		if n.replies(m.first) < n.replies(m.second) {
			return m.first, anyValue
		}
		return m.second, anyValue
	case m.first == dfs.NoPart || n.values.At(int(m.first)).Excludes(goal):
		return dfs.NoPart, 0
	case goal > dfs.MaxExcluded:
		return m.first, anyValue
	}
	return m.first, goal
}

// searchCouples finds the value of a node or proves that it is not the goal, unless it gives up.
func (n *nimbers[S, O]) searchCouples(node uint32, goal int) bool {
	c := &n.couples
	if c.givenUp {
		return false
	}
	n.enter(node, goal)
	for c.depth > 0 && !c.givenUp {
		n.job.Poll()
		f := c.frames[c.depth-1]
		switch known := n.values.At(int(f.node)); {
		case known.Excludes(f.sought):
			n.advance(f, known)
		case f.tried < len(f.parts):
			m := firstMove(f.parts[f.tried:], n.values)
			if next, goal := n.question(m, f.sought); next != dfs.NoPart {
				n.enter(next, goal) // and then this move is read again
				continue
			}
			*known |= m.exclusion()
			f.tried += m.parts
		case len(f.unsplit) > 0:
			n.splitSome(f)
		default:
			n.advance(f, known)
		}
	}
	if c.givenUp {
		n.abandonCouples(n.job.Budget)
	}
	return !c.givenUp
}

// enter gives a couple a frame, unless it is too deep for one or the search gives up.
func (n *nimbers[S, O]) enter(node uint32, goal int) {
	c, known := &n.couples, *n.values.At(int(node))
	switch {
	case known&dfs.InProgress != 0:
		n.FailCycle(node)
	case c.depth == maxCoupleDepth:
		n.exhaustive.Value(n.job, n, node)
		return
	case c.depth == len(c.frames):
		c.frames = append(c.frames, new(couple[S, O]))
		c.frames[c.depth].batch.Start(n.job, n.rules)
	}
	if c.ordering == nil {
		c.ordering = new(ordering)
	}
	f := c.frames[c.depth]
	f.node, f.goal, f.sought = node, goal, goal
	if goal == anyValue {
		f.sought = known.LeastOpen()
	}
	f.unsplit = n.movesOf(&f.batch, node)
	f.parts, f.tried = f.parts[:0], 0
	f.splitBefore = c.ordering.split
	if known == 0 {
		c.listed += int64(len(f.unsplit))
	} else {
		c.relisted += int64(len(f.unsplit))
	}
	c.givenUp = f.sought > dfs.MaxExcluded || c.relisted > c.listed+freeRelistings ||
		f.batch.Bytes() > min(maxListBytes, n.job.Budget.Limit()/(4*maxCoupleDepth))
	*n.values.At(int(node)) |= dfs.InProgress
	c.depth++
}

// splitSome splits the next few moves of the top frame, and excludes the values known among them.
func (n *nimbers[S, O]) splitSome(f *couple[S, O]) {
	o, before := n.couples.ordering, len(f.parts)
	count := min(leastSplit+before/4, len(f.unsplit))
	ordered := n.len() >= orderFrom && o.pays(len(f.batch.Moves))
	if ordered {
		count = len(f.unsplit)
	}
	parts := n.split(f.unsplit[:count])
	f.unsplit = f.unsplit[count:]
	o.split += int64(count)
	var excluded dfs.Nimber
	for rest := parts; len(rest) > 0; {
		m := firstMove(rest, n.values)
		excluded |= m.exclusion()
		rest = rest[m.parts:]
	}
	*n.values.At(int(f.node)) |= excluded
	f.parts = f.partsBuffer.Sized(n.job.Budget, before+len(parts))
	if ordered && !excluded.Excludes(f.sought) {
		n.copyInOrder(f.parts[before:], parts)
	} else {
		copy(f.parts[before:], parts)
	}
}

// advance goes on once it is known whether the top frame has a move with the value sought.
func (n *nimbers[S, O]) advance(f *couple[S, O], known *dfs.Nimber) {
	c := &n.couples
	switch least := known.LeastOpen(); {
	case f.sought == f.goal && known.Excludes(f.goal):
		*known &^= dfs.InProgress
	case least == f.sought || least == f.goal:
		// Each lower value is taken, and no move has this one: the goal was sought first.
		*known = dfs.Exactly(least)
		n.Solved(f.node)
	default:
		c.givenUp = least > dfs.MaxExcluded
		f.sought, f.tried = least, 0
		return
	}
	c.ordering.record(len(f.batch.Moves), f.splitBefore)
	c.depth--
}

// abandonCouples forgets the frames. What they have excluded stays true.
func (n *nimbers[S, O]) abandonCouples(b *job.Budget) {
	c := &n.couples
	for depth, f := range c.frames {
		if depth < c.depth {
			*n.values.At(int(f.node)) &^= dfs.InProgress
		}
		f.batch.Release(b)
		f.partsBuffer.Release(b)
	}
	c.frames, c.depth = nil, 0
}
