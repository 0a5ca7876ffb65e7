package conway

// A walk maps each subposition of a canonical form to a game, and is the one recursion of the operators.
// Unless base gives the image of g, that is
//
//	{Left's extras, image(gL) + Left's increments | Right's extras, image(gR) + Right's increments}
type walk struct {
	u                  *Universe
	base               func(g Ref) (image Ref, ok bool)
	increments, extras [2]span // by side
	// translates says that adding a number to g adds it to what base gives, and that there are no extras.
	translates bool

	// A form can hold one shape in exponentially many places. An image that moves with its game serves them all.
	byShape table[uint32, Ref]
	byGame  memo[Ref, Ref]
	fixed   int // how often an image was used that does not move with its game
}

// A span is some games on the stack.
type span struct{ from, to int }

// run returns the image of g, and cuts the stack back to a mark.
func (w *walk) run(g Ref, mark int) Ref {
	defer w.byShape.release(w.u.budget)
	defer w.byGame.release(w.u.budget)
	image := w.image(g)
	w.u.stack = w.u.stack[:mark]
	return w.u.inRange(image)
}

func (w *walk) image(g Ref) Ref {
	if image, ok := w.base(g); ok {
		return image
	}
	if image, found := w.byShape.get(g.shape); found {
		return image.plus(g.above)
	}
	image, found := w.byGame.known[g]
	if !found {
		before := w.fixed
		image = descend(w.u, func() Ref { return w.build(g) })
		// Adding a number to every option adds it to a game, unless that game is a number.
		if w.translates && w.fixed == before && image.shape != numberShape {
			w.byShape.put(w.u.budget, g.shape, image.plus(-g.above))
			return image
		}
		w.byGame.put(w.u.budget, g, image)
	}
	w.fixed++
	return image
}

func (w *walk) build(g Ref) Ref {
	u := w.u
	options := u.pushOptions(g)
	for i := options[Left].from; i < options[Right].to; i++ {
		image := w.image(u.stack[i]) // which may move the stack
		u.stack[i] = image
	}
	var marks [2]int
	for side, increments := range w.increments {
		marks[side] = u.Mark()
		for i := w.extras[side].from; i < w.extras[side].to; i++ {
			u.Push(u.stack[i])
		}
		for i := options[side].from; i < options[side].to; i++ {
			for k := increments.from; k < increments.to; k++ {
				u.Poll()
				u.Push(u.Add(u.stack[i], u.stack[k]))
			}
		}
	}
	image := u.Build(marks[Left], marks[Right])
	u.stack = u.stack[:options[Left].from]
	return image
}

// pushOptions pushes the canonical options of g, Left's first. Here a number has its own too.
func (u *Universe) pushOptions(g Ref) (sides [2]span) {
	for side := range sides {
		from := u.Mark()
		for _, o := range u.shape(g).options(Side(side)) {
			u.Push(o.plus(g.above))
		}
		if g.shape == numberShape {
			if x, ok := numberOption(g.above, Side(side)); ok {
				u.Push(Number(x))
			}
		}
		sides[side] = span{from, u.Mark()}
	}
	return sides
}
