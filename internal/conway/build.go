package conway

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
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

// Build takes Left's options, from one mark up, and Right's, from a later one, off
// the stack. It returns the game that has them.
func (u *Universe) Build(leftMark, rightMark int) Ref {
	return u.inRange(u.build(leftMark, rightMark))
}

// Between returns {left|right}.
func (u *Universe) Between(left, right Ref) Ref {
	mark := u.Mark()
	u.Push(left)
	u.Push(right)
	return u.Build(mark, mark+1)
}

func (u *Universe) build(leftMark, rightMark int) Ref { return u.buildWith(leftMark, rightMark, true) }

// buildWith is build. Unless it is asked to prune, no option may dominate another.
func (u *Universe) buildWith(leftMark, rightMark int, prune bool) Ref {
	u.Poll()
	u.order.starved = false
	g := u.simplify(u.stack[leftMark:rightMark], u.stack[rightMark:], prune)
	u.stack = u.stack[:leftMark]
	return g
}

// simplify returns the canonical form of {left|right}. It writes to both lists.
func (u *Universe) simplify(left, right []Ref, prune bool) Ref {
	g := boundsOf(left, right)
	if g.above <= g.below {
		// These are the numbers that no option rules out.
		return Number(dyadic.Simplest(g.above, g.below))
	}
	if nimber, ok := u.asNimber(left, right); ok {
		return nimber
	}
	if prune {
		left = u.undominated(Left, left)
		right = u.undominated(Right, right)
	}
	g = standAtZero(g, left, right)
	hash := hashOf(left, right)
	if !prune {
		// A sum's form is most often new, and its place in the index can be fetched meanwhile.
		raw.Prefetch([]uintptr{u.index.address(hash)})
	} else if id, _, found := u.find(hash, left, right); found {
		return u.shapes.ref(id, g.above)
	}

	candidate := u.newCandidate(g, left, right)
	left, leftChanged := u.bypass(Left, candidate)
	right, rightChanged := u.bypass(Right, candidate)
	if simple, ok := u.asNUS(left, right); ok {
		return simple.plus(g.above)
	}
	if leftChanged || rightChanged {
		hash = hashOf(left, right)
	}
	return u.intern(hash, g, left, right)
}

// buildCanonical is build for options that are known to be canonical, and of no number-up-star.
func (u *Universe) buildCanonical(leftMark, rightMark int) Ref {
	u.Poll()
	left, right := u.stack[leftMark:rightMark], u.stack[rightMark:]
	u.stack = u.stack[:leftMark]
	g := standAtZero(boundsOf(left, right), left, right)
	return u.intern(hashOf(left, right), g, left, right)
}

// boundsOf returns the bounds that {left|right} has if it is not a number. It is at
// most a number x exactly if no option of Left's is at least x.
func boundsOf(left, right []Ref) Ref {
	g := Ref{above: -math.MaxInt64, below: math.MaxInt64}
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
	leftStop, rightStop := g.above-1, g.below+1
	for _, o := range left {
		leftStop = max(leftStop, o.rightStop())
	}
	for _, o := range right {
		rightStop = min(rightStop, o.leftStop())
	}
	if leftStop < rightStop {
		job.Fail(dyadic.ErrFine) // a number after all, between two that are one unit apart
	}
	over, under := probeSet(allProbes), probeSet(allProbes)
	for i, o := range left {
		if o.rightStop() == leftStop {
			over &^= o.under()
		}
		left[i] = o.plus(-g.above)
	}
	for i, o := range right {
		if o.leftStop() == rightStop {
			under &^= o.over()
		}
		right[i] = o.plus(-g.above)
	}
	if leftStop == rightStop {
		g.traits |= probeTepid(over, under)
	} else {
		g.traits |= withProbes(over, under)
	}
	return g
}

// undominated returns the start of options, rewritten to hold those than which no other is better.
func (u *Universe) undominated(side Side, options []Ref) []Ref {
	// The option with the best bound is the likeliest to dominate others, so it goes first.
	best := 0
	for i, o := range options {
		if side == Left && o.below > options[best].below || side == Right && o.above < options[best].above {
			best = i
		}
	}
	options[0], options[best] = options[best], options[0]
	kept := options[:1]
	for _, g := range options[1:] {
		if !u.dominated(side, g, kept) {
			kept = append(u.without(side, g, kept), g)
		}
	}
	return kept
}

// merge prunes two lists of options on top of the stack, in neither of which one dominates another.
func (u *Universe) merge(side Side, firstMark, secondMark int) {
	first, second := u.stack[firstMark:secondMark], u.stack[secondMark:secondMark]
	for _, g := range u.stack[secondMark:] {
		if !u.dominated(side, g, first) {
			first = u.without(side, g, first)
			second = append(second, g)
		}
	}
	u.stack = append(u.stack[:firstMark+len(first)], second...)
}

// dominated reports whether a side likes one of the options at least as well as g.
func (u *Universe) dominated(side Side, g Ref, options []Ref) bool {
	u.Poll()
	if side == Left {
		return u.anyAtLeast(options, g)
	}
	return u.anyAtMost(options, g)
}

// without removes the options that g dominates.
func (u *Universe) without(side Side, g Ref, options []Ref) []Ref {
	kept := options[:0]
	for _, o := range options {
		if !u.noBetter(side, o, g) {
			kept = append(kept, o)
		}
	}
	return kept
}

// bypass returns a side's canonical options in the candidate g. An option with a reply
// that is no better for the side than g gives way to the side's options from that reply.
func (u *Universe) bypass(side Side, g Ref) (options []Ref, changed bool) {
	mark := u.Mark()
	for _, o := range u.candidate.options(side) {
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
		others := u.Mark()
		// If the reply is a number, its options are dominated, as g is not a number.
		for _, o := range u.shape(reply).options(side) {
			u.Push(o.plus(reply.above))
		}
		u.merge(side, mark, others)
		i = mark
	}
	return u.stack[mark:], changed
}

// reversal returns the other side's reply to an option that leaves a side no better off than in g.
func (u *Universe) reversal(side Side, option, g Ref) (reply Ref, found bool) {
	u.Poll()
	for _, o := range u.shape(option).options(1 - side) {
		if reply = o.plus(option.above); u.noBetter(side, reply, g) {
			return reply, true
		}
	}
	return Ref{}, false
}

// newCandidate returns a game with the bounds of g and these options, to compare with their options. It
// stands at 0, and its shape is not kept. The options are on the stack, Left's lower, and it moves them.
func (u *Universe) newCandidate(g Ref, left, right []Ref) Ref {
	u.candidates++
	if u.candidates > maxShapes {
		u.order.forget()
		u.candidates = 1
	}
	u.candidate.list = slices.Clip(append(left, right...))[:len(left)]
	// No comparison in the cache has this number.
	g.shape = maxShapes + u.candidates
	return g.plus(-g.above)
}
