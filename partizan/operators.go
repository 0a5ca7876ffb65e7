package partizan

import (
	"context"
	"slices"

	"github.com/cgt/cgt/internal/conway"
)

// Times returns Norton's product of g and a unit. For an integer g that is the sum of g copies of the unit, which
// it finds by doubling. For any other it is {gL·unit + (unit + i) | gR·unit - (unit + i)}, where i runs over
// the unit's incentives. With a positive unit, the product keeps sums and order: half of up, twice, is up.
func (u *Universe) Times(ctx context.Context, g, unit Value) (Value, error) {
	return u.value(ctx, func(c *conway.Universe) conway.Ref { return c.Times(c.Ref(g.v), c.Ref(unit.v)) })
}

// OrdinalSum returns g:h, in which a player may move in either game, but a move in g takes h away.
// So h is like a Hackenbush drawing that stands on g. The result depends on the form of g, and this takes the canonical one.
func (u *Universe) OrdinalSum(ctx context.Context, g, h Value) (Value, error) {
	return u.value(ctx, func(c *conway.Universe) conway.Ref { return c.OrdinalSum(c.Ref(g.v), c.Ref(h.v)) })
}

// Heat returns g with a reward of t for each move that is made before play reaches a number: a number stays
// as it is, and any other game becomes {Heat(gL) + t | Heat(gR) - t}. For a positive number t, [Universe.Cool] undoes it.
func (u *Universe) Heat(ctx context.Context, g, t Value) (Value, error) {
	return u.value(ctx, func(c *conway.Universe) conway.Ref { return c.Heat(c.Ref(g.v), c.Ref(t.v)) })
}

// Overheat returns g overheated from s to t. It is like [Universe.Heat], but it
// heats fractions too, and an integer n becomes the sum of n copies of s.
func (u *Universe) Overheat(ctx context.Context, g, s, t Value) (Value, error) {
	return u.value(ctx, func(c *conway.Universe) conway.Ref { return c.Overheat(c.Ref(g.v), c.Ref(s.v), c.Ref(t.v)) })
}

// Reduce returns the reduced canonical form of g: the simplest game that differs from it by an infinitesimal.
func (u *Universe) Reduce(ctx context.Context, g Value) (Value, error) {
	return u.value(ctx, func(c *conway.Universe) conway.Ref { return c.Reduce(c.Ref(g.v)) })
}

// Incentives returns what each side gains by each of its moves: gL - g for each gL
// in the order of [Value.Left], and g - gR for each gR in the order of [Value.Right].
func (u *Universe) Incentives(ctx context.Context, g Value) (left, right []Value, err error) {
	var sides [2][]Value
	c := u.engine()
	err = c.Do(ctx, func() {
		game := c.Ref(g.v)
		for side := range sides {
			sides[side] = g.options(conway.Side(side))
			for _, o := range sides[side] {
				c.Push(c.Incentive(conway.Side(side), game, c.Ref(o.v)))
			}
		}
		// None is handed out until all are found, so that a failure leaves nothing that cannot be collected.
		for _, incentives := range [][]Value{sides[Right], sides[Left]} {
			for i := range slices.Backward(incentives) {
				incentives[i] = Value{c.Value(c.Pop())}
			}
		}
	})
	if err != nil {
		return nil, nil, err
	}
	return sides[Left], sides[Right], nil
}
