package layered

// Closing a layer is a breadth-first search in memory. The find tasks have listed the moves of the positions
// by which play enters the layer, so it lists only those of the positions that it adds.
//
// It goes in rounds: the workers list moves and look them up, and then one adds those that were missing.

import (
	"math"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/keysort"
	"github.com/cgt/cgt/internal/mem/store"
)

const (
	roundMoves       = 1 << 13 // that a worker keeps in one round
	claimedPositions = 64      // by a worker at a time
)

type closure struct {
	*wholeTask
	known    *store.Store[uint64]
	expanded int // the positions with lesser numbers have had their moves listed
	numbers  []uint32
}

// An expander is a worker of a closure, with what it has met in this round.
type expander struct {
	*worker
	list            moveList
	claimed, active []uint64
	numbers         []uint32
	missing, exits  []uint64
	moves           uint64
}

// closeLayer writes all the positions of the layer, and the moves out of it from those that were not found before.
func (t *wholeTask) closeLayer() {
	t.takeWorkspace(t.job.Budget.Limit() / 32)
	c := &closure{wholeTask: t, known: store.New[uint64]()}
	sorter := newSorter[keysort.Key](t.worker)
	defer sorter.Close()

	t.eachEntrance(0, math.MaxUint64, c.add)
	c.expanded = c.known.Len()
	t.eachMoveFrom(layers{{Number: t.Layer, Splits: t.now.splits}}, 0, math.MaxUint64, c.add)
	t.writeMoves(movesFile, sorter, c.expandAll(sorter))

	for block := range c.known.Blocks() {
		t.job.Poll()
		sorter.Add(c.known.Block(block), 0)
	}
	t.writeKeys(sorter, 1, func(int) {})
}

func (c *closure) add(keys []uint64) {
	before := c.known.Len()
	c.numbers = sized(c.numbers, len(keys))
	c.known.AddAll(c.job, c.numbers, keys)
	c.positions = max(c.positions, int64(c.known.Len()))
	c.meter.add(c.known.Len() - before)
}

// expandAll adds all that the positions not yet expanded reach in the layer. It gives
// their moves out of it to a sorter, and returns the number of all their moves.
func (c *closure) expandAll(exits *keysort.Sorter[keysort.Key]) (moves uint64) {
	var expanders []*expander
	for _, w := range c.helpers(c.job) {
		expanders = append(expanders, &expander{worker: w})
	}
	var claims job.Claims
	expand := func(worker int) { expanders[worker].expand(c.known, &claims) }
	for end := c.known.Len(); c.expanded < end; end = c.known.Len() {
		claims.Restart(c.expanded)
		active := min((end-c.expanded-1)/claimedPositions+1, len(expanders))
		c.job.Parallel(active, expand)
		c.expanded = claims.Count(end)
		for _, e := range expanders[:active] {
			c.add(e.missing)
			exits.Add(e.exits, 0)
			moves += e.moves
		}
	}
	return moves
}

// expand lists the moves of the positions that it claims, until it has kept enough for a round.
func (e *expander) expand(known *store.Store[uint64], claims *job.Claims) {
	e.missing, e.exits, e.moves = e.missing[:0], e.exits[:0], 0
	for len(e.missing)+len(e.exits) < roundMoves {
		lo, hi := claims.Next(claimedPositions, known.Len())
		if lo == hi {
			return
		}
		e.claimed = e.claimed[:0]
		for number := lo; number < hi; number++ {
			e.claimed = append(e.claimed, known.Keys(uint32(number))[0])
		}
		e.active = e.rules.AppendUnfinished(e.job, e.active[:0], e.claimed)
		for rest := e.active; len(rest) > 0; {
			rest = rest[e.list.fill(e.worker, rest):]
			e.keep(known)
		}
	}
}

// keep keeps those of the listed moves that leave the layer or are not known.
func (e *expander) keep(known *store.Store[uint64]) {
	stays := e.list.stays
	e.numbers = sized(e.numbers, len(stays))
	known.FindAll(e.numbers, stays)
	for i, number := range e.numbers {
		if number == store.None {
			e.missing = append(e.missing, stays[i])
		}
	}
	e.exits = append(e.exits, e.list.exits...)
	e.moves += uint64(len(stays) + len(e.list.exits))
}
