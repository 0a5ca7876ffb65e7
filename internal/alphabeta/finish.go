// A proved score in points has no distance. So where play can go round, a move may keep the score and
// yet bring it no nearer. There the move is chosen by a second search, of a game that is won or lost: to
// reach an end with the points that are owed. Its mate scores give the distance.

package alphabeta

import (
	"math/bits"
	"slices"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/engine/referee"
	checked "github.com/cgt/cgt/internal/engine/rules"
)

// The least moves that findsCycle follows, and the most that a long search adds to that.
const cycleSearchMoves, maxCycleSearchMoves = 512, 1 << 20

// needsFinisher reports whether the root has a move in a scored game that is known to have a cycle.
func (r *root[S, M]) needsFinisher() bool {
	if r.finisher == nil || len(r.spelt.moves) == 0 {
		return false
	}
	r.cyclic = r.cyclic || r.findsCycle()
	return r.cyclic
}

// finishingMove returns the index of a move, as the caller spelt them, that brings the root's lower bound nearer, or -1.
func (r *root[S, M]) finishingMove(f finisher[S, M]) int32 {
	index := f.choose(r.spelt.position, r.lo)
	if index >= 0 && r.spelt.position == r.key.position {
		r.move = int(index)
		r.remember(largeNodes)
	}
	return index
}

// finish amends the move of an answer that rests on a proof, and that has no line of best play.
func (t *iteration[S, M]) finish() {
	if !t.needsFinisher() {
		return
	}
	f := t.finisher()
	defer f.close()
	if index := t.finishingMove(f); index >= 0 && t.spelt.moves[index] != t.answer.Line[0] {
		t.answer.Line = []M{t.spelt.moves[index]}
	}
}

// findsCycle reports whether a short breadth-first search shows that play can come back to the root.
// The main search may not have seen that, where bounds or the table cut it short.
func (r *root[S, M]) findsCycle() bool {
	left := int(cycleSearchMoves + min(r.nodes/64, r.budget.Limit()>>14, maxCycleSearchMoves))
	queue := append(make([]S, 0, left), r.key.position)
	seen := make([]uint64, 1<<bits.Len(uint(left))) // hashes; one that is displaced is only searched again
	var from node[S, M]
	var key S
	for ; len(queue) > 0 && left > 0; queue = queue[1:] {
		r.job.PollClock()
		from.position, from.moves = queue[0], from.moves[:0]
		r.rules.playAndList(nil, 0, &from)
		for _, move := range from.moves {
			key = r.rules.key(r.destination(move))
			if key == r.key.position {
				return true
			}
			left--
			hash := r.table.Hash(&key)
			if slot := &seen[hash&uint64(len(seen)-1)]; *slot != hash && left > 0 {
				*slot, queue = hash, append(queue, key)
			}
		}
	}
	return false
}

// A finisher chooses moves that bring a proved score nearer.
type finisher[S, M comparable] interface {
	// choose returns the index of a move from a position with the given score, or -1 if it finds none.
	choose(position S, score int64) int32
	close()
}

// A claim is a position of the game in which player 0 must get so many points.
type claim[S comparable] struct {
	position S
	owed     int64
	turn     int8
	// bank lets player 0 win with no end, once nothing is owed and the bounds say that it stays so.
	bank bool
}

// claimRules are the match rules of that game.
type claimRules[S comparable, M ~ScoredMove[S]] struct{ *rules[S, M] }

// decided reports whether the claim is settled with no further move, and if so whether it is made good.
func (g claimRules[S, M]) decided(c *claim[S]) (won, decided bool) {
	lo, hi, over := g.play(nil, 0, &node[S, M]{position: c.position})
	if c.turn == 1 {
		lo, hi = -hi, -lo
	}
	won = lo >= c.owed && (over || c.bank && c.owed <= 0)
	return won, won || hi < c.owed
}

func (g claimRules[S, M]) AppendMoves(dst []M, c *claim[S]) []M {
	if _, decided := g.decided(c); decided {
		return dst
	}
	return g.successors.AppendMoves(dst, c.position)
}

func (g claimRules[S, M]) Play(c *claim[S], move M) {
	m := ScoredMove[S](move)
	c.position = g.keys.Key(m.To)
	c.owed -= int64(m.Gain) * int64(1-2*c.turn)
	if !m.Again {
		c.turn ^= 1
	}
}

func (claimRules[S, M]) Turn(c *claim[S]) int { return int(c.turn) }

func (g claimRules[S, M]) Winner(c *claim[S]) (player int, ok bool) {
	if won, decided := g.decided(c); won || !decided && c.owed <= 0 {
		return 0, true
	}
	return 1, true
}

type claimSearch[S, M comparable] struct {
	outer *Search[S, M]
	inner *Search[claim[S], M]
	bank  bool // no end could be forced
	spent bool // nor could the points be banked
}

func newFinisher[S comparable, M ~ScoredMove[S]](s *Search[S, M]) finisher[S, M] {
	g := referee.NewRules[claim[S], M](claimRules[S, M]{&s.rules})
	g.NeedsCopy = false // Play changes nothing behind a pointer
	return &claimSearch[S, M]{outer: s, inner: auxiliary(s, matchRules(g, Options[claim[S], M]{}))}
}

func (c *claimSearch[S, M]) choose(position S, score int64) int32 {
	for !c.spent {
		t := newIteration(c.inner.newRoot(c.inner.rules.newNode(claim[S]{position: position, owed: score, bank: c.bank})))
		if len(t.key.moves) == 0 {
			break // the points are banked already
		}
		t.moves, t.brief = checked.DistinctIndexes(t.key.moves), true
		t.recall()
		// In a small game a depth-first search soon shows that there is no such win, where deepening would go on and on.
		if !c.inner.try(spareNodes, func() { t.decide(1, unlimited, -1) }) || t.lo > 0 {
			c.inner.try(max(auxiliaryNodes, 4*c.outer.nodes), func() { deepen([]*iteration[claim[S], M]{t}, unlimited, 1, nil) })
		}
		if t.answer.Outcome == cgt.Win && len(t.answer.Line) > 0 {
			return int32(slices.IndexFunc(t.spelt.moves, func(m M) bool { return m == t.answer.Line[0] }))
		}
		c.spent, c.bank = c.bank || score <= 0, true
	}
	return -1
}

func (c *claimSearch[S, M]) close() { closeAuxiliary(c.outer, c.inner) }
