package cgttest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cgt/cgt/minimax"
)

// TestScored is [TestGame] for a game of package minimax. It checks that g answers the same when
// asked twice, that every number is within ±[minimax.MaxScore], and that Bounds and Representative
// in opts, which may be nil, keep their laws. It returns the first fault that it finds.
//
// It holds Bounds against the true score wherever that is quick to find, as it is
// near the end of a game, and elsewhere against the bounds after each move.
func TestScored[S comparable](g minimax.Scored[S], opts *minimax.Options[S], starts ...S) error {
	if g == nil {
		panic("cgt: nil Scored game")
	}
	c := &scoredChecker[S]{game: g, answers: map[S]scoredAnswer[S]{}}
	if opts != nil {
		c.Options = *opts
	}
	sample, err := takeSample(starts, c.record)
	if err != nil {
		return err
	}
	if err := checkEach(sample, c.Workers, c.checkRepeats); err != nil {
		return err
	}
	if err := checkEach(sample, 1, c.checkRepresentative); err != nil || c.Bounds == nil {
		return err
	}
	if err := c.checkScores(sample); err != nil {
		return err
	}
	return checkEach(sample, 1, c.checkBoundsAfterMoves)
}

// A scoredChecker checks one scored game with its options.
type scoredChecker[S comparable] struct {
	minimax.Options[S]
	game    minimax.Scored[S]
	answers map[S]scoredAnswer[S] // for the sample
}

// A scoredAnswer is what the rules and Bounds say of a position.
type scoredAnswer[S comparable] struct {
	over   bool
	lo, hi int // both the score, if over
	moves  []minimax.Move[S]
}

func (a scoredAnswer[S]) ending() string {
	if a.over {
		return fmt.Sprintf("over with the score %d", a.lo)
	}
	return "not over"
}

// ask puts a position to the rules, with so much room for its moves.
func (c *scoredChecker[S]) ask(s S, room int) (a scoredAnswer[S], err error) {
	if err := checkEqual(s); err != nil {
		return a, err
	}
	if score, over := c.game.Over(s); over {
		return scoredAnswer[S]{over: true, lo: score, hi: score}, checkRange(s, "Over's score", score)
	}
	dst := slices.Repeat([]minimax.Move[S]{{To: s, Gain: 1, Again: true}}, room) // used memory, as an engine gives
	a = scoredAnswer[S]{lo: -minimax.MaxScore, hi: minimax.MaxScore, moves: slices.Clone(c.game.AppendMoves(dst[:0], s))}
	clear(dst)
	for _, m := range a.moves {
		if err := cmp.Or(checkEqual(m.To), checkRange(s, "a gain", int(m.Gain))); err != nil {
			return a, err
		}
	}
	if c.Evaluate != nil {
		err = checkRange(s, "Evaluate's estimate", c.Evaluate(s))
	}
	if c.Bounds != nil && err == nil {
		a.lo, a.hi = c.Bounds(s)
		if a.lo < -minimax.MaxScore || a.lo > a.hi || a.hi > minimax.MaxScore {
			err = fault(s, fmt.Sprintf("Bounds must be in order and within ±MaxScore, but are %d and %d", a.lo, a.hi))
		}
	}
	return a, err
}

func checkRange[S comparable](s S, what string, n int) error {
	if n < -minimax.MaxScore || n > minimax.MaxScore {
		return fault(s, fmt.Sprintf("%s must be within ±MaxScore, but is %d", what, n))
	}
	return nil
}

// record keeps the answer for a position of the sample, and returns where its moves lead.
func (c *scoredChecker[S]) record(s S) (next []S, err error) {
	a, err := c.ask(s, 4)
	if err != nil {
		return nil, err
	}
	c.answers[s] = a
	for _, m := range a.moves {
		next = append(next, m.To)
	}
	return next, nil
}

func (c *scoredChecker[S]) checkRepeats(s S) error {
	first := c.answers[s]
	for _, room := range []int{0, len(first.moves) + 1} {
		again, err := c.ask(s, room)
		if err != nil {
			return err
		}
		switch {
		case again.ending() != first.ending():
			return fickle(s, "Over", first.ending(), again.ending())
		case again.lo != first.lo || again.hi != first.hi:
			return fickle(s, "Bounds", [2]int{first.lo, first.hi}, [2]int{again.lo, again.hi})
		case !slices.Equal(again.moves, first.moves):
			return fickle(s, "AppendMoves", first.moves, again.moves)
		}
	}
	return nil
}

func fickle[S comparable, T any](s S, name string, first, second T) error {
	return fault(s, fmt.Sprintf("%s must answer the same twice, but gave %s and then %s", name, show(first), show(second)))
}

func (c *scoredChecker[S]) checkRepresentative(s S) error {
	if c.Representative == nil {
		return nil
	}
	key := c.Representative(s)
	other, err := c.ask(key, 0)
	if err != nil {
		return err
	}
	if again := c.Representative(s); again != key {
		return fickle(s, "Representative", key, again)
	}
	if next := c.Representative(key); next != key {
		return fault(s, fmt.Sprintf("Representative must map equivalent positions to one, but gives %s for this and %s for that", show(key), show(next)))
	}
	own := c.answers[s]
	if own.ending() != other.ending() {
		return fault(s, fmt.Sprintf("Representative must keep Over, but this is %s and its representative %s is %s", own.ending(), show(key), other.ending()))
	}
	m, found := c.unmatched(own.moves, other.moves)
	if !found {
		m, found = c.unmatched(other.moves, own.moves)
	}
	if found {
		return fault(s, fmt.Sprintf("Representative must keep the moves with their gains and turns, but of this and its representative %s only one has a move equivalent to %s",
			show(key), show(fmt.Sprintf("%+v", m))))
	}
	return nil
}

// unmatched returns one of the moves that is equivalent to none of the others.
func (c *scoredChecker[S]) unmatched(moves, others []minimax.Move[S]) (_ minimax.Move[S], found bool) {
	keyed := func(m minimax.Move[S]) minimax.Move[S] {
		m.To = c.Representative(m.To)
		return m
	}
	matched := make(map[minimax.Move[S]]bool, len(others))
	for _, m := range others {
		matched[keyed(m)] = true
	}
	for _, m := range moves {
		if !matched[keyed(m)] {
			return m, true
		}
	}
	return minimax.Move[S]{}, false
}
