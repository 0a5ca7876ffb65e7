package conway

import (
	"math"

	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
)

// Mark returns the height of the stack of options.
func (u *Universe) Mark() int { return len(u.stack) }

// Push puts a game on the stack of options.
func (u *Universe) Push(g Ref) {
	if len(u.stack) == cap(u.stack) {
		u.growStack()
	}
	u.stack = append(u.stack, g)
}

// Pop takes the top game off the stack of options.
func (u *Universe) Pop() Ref {
	g := u.stack[len(u.stack)-1]
	u.stack = u.stack[:len(u.stack)-1]
	return g
}

// Peek returns the game that is just above a mark.
func (u *Universe) Peek(mark int) Ref { return u.stack[mark] }

// Build takes Left's options, from one mark up, and Right's, from a later one, off
// the stack. It returns the game that has them.
func (u *Universe) Build(leftMark, rightMark int) Ref {
	return u.inRange(u.build(leftMark, rightMark))
}

func (u *Universe) build(leftMark, rightMark int) Ref {
	u.Poll()
	g := u.simplify(u.stack[leftMark:rightMark], u.stack[rightMark:])
	u.stack = u.stack[:leftMark]
	return g
}

// simplify returns the canonical form of {left|right}. It writes to both lists.
func (u *Universe) simplify(left, right []Ref) Ref {
	g := boundsOf(left, right)
	if g.above <= g.below {
		// These are the numbers that no option rules out.
		return Number(dyadic.Simplest(g.above, g.below))
	}
	if nimber, ok := u.asNimber(left, right); ok {
		return nimber
	}
	left = u.undominated(Left, left, 0)
	right = u.undominated(Right, right, 0)
	g = standAtZero(g, left, right)
	id, key, found := u.find(left, right)
	if found {
		return u.shapes.At(int(id)).self.plus(g.above)
	}

	// The game is compared with its options' options as a draft: a shape that is not kept.
	self := g.plus(-g.above)
	self.shape = u.nextDraft()
	u.draft = [2][]Ref{left, right}
	left, leftChanged := u.bypass(Left, self)
	right, rightChanged := u.bypass(Right, self)
	if nimber, ok := u.asNimber(left, right); ok {
		return nimber.plus(g.above)
	}
	if leftChanged || rightChanged {
		id, key, found = u.find(left, right)
	}
	if ups, ok := u.asUps(left, right, 1); ok {
		return ups.plus(g.above)
	}
	if downs, ok := u.asUps(right, left, -1); ok {
		return downs.plus(g.above)
	}
	if !found {
		id = u.add(key, self, left, right)
	}
	return u.shapes.At(int(id)).self.plus(g.above)
}

// adopt is build for options that are known to be canonical, and of no plain game.
func (u *Universe) adopt(leftMark, rightMark int) Ref {
	u.Poll()
	left, right := u.stack[leftMark:rightMark], u.stack[rightMark:]
	g := standAtZero(boundsOf(left, right), left, right)
	id, key, found := u.find(left, right)
	if !found {
		id = u.add(key, g.plus(-g.above), left, right)
	}
	u.stack = u.stack[:leftMark]
	return u.shapes.At(int(id)).self.plus(g.above)
}

// boundsOf returns the bounds that {left|right} has if it is not a number. It is at
// most a number x exactly if no option of Left's is at least x.
func boundsOf(left, right []Ref) Ref {
	g := Ref{above: -math.MaxInt64, below: math.MaxInt64, traits: valid}
	for _, o := range left {
		g.above = max(g.above, o.below+1)
	}
	for _, o := range right {
		g.below = min(g.below, o.above-1)
	}
	return g
}

// standAtZero moves the options to where a shape has them, and adds its stops to the bounds g.
func standAtZero(g Ref, left, right []Ref) Ref {
	g.traits |= pastLeft | pastRight
	for i, o := range left {
		if o.rightStop() == g.above {
			g.traits &^= pastLeft
		}
		left[i] = o.plus(-g.above)
	}
	for i, o := range right {
		if o.leftStop() == g.below {
			g.traits &^= pastRight
		}
		right[i] = o.plus(-g.above)
	}
	if g.leftStop() < g.rightStop() {
		job.Fail(dyadic.ErrFine) // a number after all, between two that are one unit apart
	}
	return g
}

// undominated returns the start of options, rewritten to hold those than which no
// other is better. The first so many are known not to dominate each other.
func (u *Universe) undominated(side Side, options []Ref, kept int) []Ref {
	if kept == 0 {
		// The option with the best bounds is the likeliest to dominate others, so it goes first.
		best := 0
		for i, o := range options {
			if b := options[best]; side == Left && o.below > b.below || side == Right && o.above < b.above {
				best = i
			}
		}
		options[0], options[best] = options[best], options[0]
		kept = 1
	}
next:
	for _, g := range options[kept:] {
		for _, h := range options[:kept] {
			if u.noBetter(side, g, h) {
				continue next
			}
		}
		u.Poll()
		survivors := 0
		for _, h := range options[:kept] {
			if !u.noBetter(side, h, g) {
				options[survivors] = h
				survivors++
			}
		}
		options[survivors] = g
		kept = survivors + 1
	}
	return options[:kept]
}

// bypass returns a side's canonical options in the draft g. An option with a reply
// that is no better for the side than g gives way to the side's options from that reply.
func (u *Universe) bypass(side Side, g Ref) (options []Ref, changed bool) {
	mark := u.Mark()
	for _, o := range u.draft[side] {
		u.Push(o)
	}
	// Those from the mark up to i cannot be reversed, and none on the stack dominates another.
	for i := mark; i < len(u.stack); {
		reply, reverses := u.reversal(side, u.stack[i], g)
		if !reverses {
			i++
			continue
		}
		changed = true
		u.stack[i] = u.stack[len(u.stack)-1]
		u.Pop()
		kept := len(u.stack) - mark
		// If the reply is a number, its options are dominated, as g is not a number.
		for _, o := range u.options(reply)[side] {
			u.Push(o.plus(reply.above))
		}
		u.stack = u.stack[:mark+len(u.undominated(side, u.stack[mark:], kept))]
		i = mark
	}
	return u.stack[mark:], changed
}

// reversal returns the other side's reply to an option that leaves a side no better off than in g.
func (u *Universe) reversal(side Side, option, g Ref) (reply Ref, found bool) {
	u.Poll()
	for _, o := range u.options(option)[1-side] {
		if reply = o.plus(option.above); u.noBetter(side, reply, g) {
			return reply, true
		}
	}
	return Ref{}, false
}

// nextDraft returns a number for a draft that no fact in the cache has.
func (u *Universe) nextDraft() uint32 {
	u.drafts++
	if u.drafts > maxShapes {
		u.order.facts.Clear(0, u.order.facts.Len())
		u.drafts = 1
	}
	return maxShapes + u.drafts
}
