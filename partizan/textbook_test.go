package partizan_test

// The benchmarks' rival: the theory as one would write it from a book, with each canonical form
// kept once, Go maps for memos, and the rule that nobody need move in a number.

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/cgt/cgt/partizan"
)

type form struct {
	id       int32
	options  [2][]*form // by side
	isNumber bool
	x        float64
}

type textbook struct {
	forms   map[string]*form
	numbers map[float64]*form
	order   map[[2]int32]bool
	sums    map[[2]int32]*form
}

func newTextbook() *textbook {
	return &textbook{map[string]*form{}, map[float64]*form{}, map[[2]int32]bool{}, map[[2]int32]*form{}}
}

func (t *textbook) keep(options [2][]*form) *form {
	var key []byte
	for _, side := range options {
		slices.SortFunc(side, func(g, h *form) int { return int(g.id - h.id) })
		for _, o := range side {
			key = binary.AppendUvarint(key, uint64(o.id))
		}
		key = append(key, 0)
	}
	g, found := t.forms[string(key)]
	if !found {
		g = &form{id: int32(len(t.forms) + 1), options: options}
		t.forms[string(key)] = g
	}
	return g
}

func (t *textbook) number(x float64) *form {
	g, found := t.numbers[x]
	if found {
		return g
	}
	step := 1.0
	for math.Mod(x, step) != 0 {
		step /= 2
	}
	var options [2][]*form
	if x > 0 || step < 1 {
		options[0] = []*form{t.number(x - step)}
	}
	if x < 0 || step < 1 {
		options[1] = []*form{t.number(x + step)}
	}
	g = t.keep(options)
	g.isNumber, g.x = true, x
	t.numbers[x] = g
	return g
}

// leq takes a form with the id 0 for one that is not yet canonical, and remembers nothing of it.
func (t *textbook) leq(g, h *form) bool {
	if g == h || g.isNumber && h.isNumber {
		return g.x <= h.x
	}
	key, kept := [2]int32{g.id, h.id}, g.id != 0 && h.id != 0
	if kept {
		if holds, found := t.order[key]; found {
			return holds
		}
	}
	holds := (g.isNumber && kept || !slices.ContainsFunc(g.options[0], func(o *form) bool { return t.leq(h, o) })) &&
		(h.isNumber && kept || !slices.ContainsFunc(h.options[1], func(o *form) bool { return t.leq(o, g) }))
	if kept {
		t.order[key] = holds
	}
	return holds
}

func (t *textbook) noBetter(side int, g, h *form) bool {
	if side == 1 {
		g, h = h, g
	}
	return t.leq(g, h)
}

func (t *textbook) compare(g, h *form) partizan.Relation {
	switch {
	case g == h:
		return partizan.Equal
	case t.leq(g, h):
		return partizan.Less
	case t.leq(h, g):
		return partizan.Greater
	}
	return partizan.Confused
}

func (t *textbook) best(side int, options []*form) (best []*form) {
	for _, g := range options {
		if !slices.ContainsFunc(best, func(h *form) bool { return t.noBetter(side, g, h) }) {
			best = append(slices.DeleteFunc(best, func(h *form) bool { return t.noBetter(side, h, g) }), g)
		}
	}
	return best
}

func (t *textbook) build(left, right []*form) *form {
	g := &form{options: [2][]*form{t.best(0, left), t.best(1, right)}}
	var options [2][]*form
	for side := range options {
		for todo := slices.Clone(g.options[side]); len(todo) > 0; todo = todo[1:] {
			replies := todo[0].options[1-side]
			if i := slices.IndexFunc(replies, func(reply *form) bool { return t.noBetter(side, reply, g) }); i >= 0 {
				todo = append(todo, replies[i].options[side]...)
			} else {
				options[side] = append(options[side], todo[0])
			}
		}
		options[side] = t.best(side, options[side])
	}
	switch left, right := options[0], options[1]; {
	case left == nil && right == nil:
		return t.number(0)
	case left == nil:
		return t.number(right[0].x - 1)
	case right == nil:
		return t.number(left[0].x + 1)
	case len(left) == 1 && len(right) == 1 && left[0].isNumber && right[0].isNumber && left[0].x < right[0].x:
		return t.number((left[0].x + right[0].x) / 2)
	}
	return t.keep(options)
}

func (t *textbook) add(g, h *form) *form {
	if g.isNumber && h.isNumber {
		return t.number(g.x + h.x)
	}
	key := [2]int32{min(g.id, h.id), max(g.id, h.id)}
	sum, found := t.sums[key]
	if !found {
		var options [2][]*form
		for side := range options {
			for i := 0; i < len(g.options[side]) && !g.isNumber; i++ {
				options[side] = append(options[side], t.add(g.options[side][i], h))
			}
			for i := 0; i < len(h.options[side]) && !h.isNumber; i++ {
				options[side] = append(options[side], t.add(g, h.options[side][i]))
			}
		}
		sum = t.build(options[0], options[1])
		t.sums[key] = sum
	}
	return sum
}

// textbookValue evaluates a position by recursion, with the same shortcuts as an Evaluator.
func textbookValue[S comparable](t *textbook, g partizan.Game[S], cuts *partizan.Shortcuts[S], start S) *form {
	known := map[S]*form{}
	var evaluate func(S) *form
	evaluate = func(s S) *form {
		var sum *form
		for _, part := range cuts.AppendParts(nil, s) {
			key := cuts.Representative(part)
			v, found := known[key]
			if !found {
				v = t.build(mapped(g.AppendLeft(nil, key), evaluate), mapped(g.AppendRight(nil, key), evaluate))
				known[key] = v
			}
			if sum != nil {
				v = t.add(sum, v)
			}
			sum = v
		}
		if sum == nil {
			return t.number(0)
		}
		return sum
	}
	return evaluate(start)
}

// toValue returns a form as a Value of u.
func (g *form) toValue(u *partizan.Universe, known map[*form]value) value {
	if _, found := known[g]; !found {
		convert := func(o *form) value { return o.toValue(u, known) }
		known[g] = must(u.New(ctx, mapped(g.options[0], convert), mapped(g.options[1], convert)))
	}
	return known[g]
}
