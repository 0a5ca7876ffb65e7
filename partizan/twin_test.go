package partizan_test

import (
	"math"
	"slices"

	"github.com/cgt/cgt/partizan"
)

// A tree is a game as the definition has it. It knows no numbers and no canonical forms.
type tree struct{ left, right []*tree }

// A twin does the theory by its definitions, with memos for nothing but speed.
type twin struct {
	trees map[partizan.Value]*tree
	order map[[2]*tree]bool
	sums  map[[2]*tree]*tree
}

func newTwin() *twin {
	return &twin{map[partizan.Value]*tree{}, map[[2]*tree]bool{}, map[[2]*tree]*tree{}}
}

func mapped[A, B any](items []A, f func(A) B) (out []B) {
	for _, item := range items {
		out = append(out, f(item))
	}
	return out
}

func (w *twin) tree(g partizan.Value) *tree {
	if w.trees[g] == nil {
		w.trees[g] = &tree{mapped(g.Left(), w.tree), mapped(g.Right(), w.tree)}
	}
	return w.trees[g]
}

func (w *twin) leq(g, h *tree) bool {
	holds, known := w.order[[2]*tree{g, h}]
	if !known {
		holds = !slices.ContainsFunc(g.left, func(o *tree) bool { return w.leq(h, o) }) &&
			!slices.ContainsFunc(h.right, func(o *tree) bool { return w.leq(o, g) })
		w.order[[2]*tree{g, h}] = holds
	}
	return holds
}

func (w *twin) compare(g, h *tree) partizan.Relation {
	return map[[2]bool]partizan.Relation{
		{true, true}: partizan.Equal, {true, false}: partizan.Less,
		{false, true}: partizan.Greater, {false, false}: partizan.Confused,
	}[[2]bool{w.leq(g, h), w.leq(h, g)}]
}

func (w *twin) sum(g, h *tree) *tree {
	if w.sums[[2]*tree{g, h}] == nil {
		inG := func(o *tree) *tree { return w.sum(o, h) }
		inH := func(o *tree) *tree { return w.sum(g, o) }
		w.sums[[2]*tree{g, h}] = &tree{
			append(mapped(g.left, inG), mapped(h.left, inH)...),
			append(mapped(g.right, inG), mapped(h.right, inH)...),
		}
	}
	return w.sums[[2]*tree{g, h}]
}

// canonical reports whether no position of g has an option that is dominated or reversible.
// Only one form of each value is so.
func (w *twin) canonical(g *tree, seen map[*tree]bool) bool {
	if seen[g] {
		return true
	}
	seen[g] = true
	for _, options := range [][]*tree{g.left, g.right} {
		for i, a := range options {
			if !w.canonical(a, seen) || slices.ContainsFunc(options[:i], func(b *tree) bool { return w.compare(a, b) != partizan.Confused }) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(g.left, func(o *tree) bool {
		return slices.ContainsFunc(o.right, func(reply *tree) bool { return w.leq(reply, g) })
	}) && !slices.ContainsFunc(g.right, func(o *tree) bool {
		return slices.ContainsFunc(o.left, func(reply *tree) bool { return w.leq(g, reply) })
	})
}

// isFormOf reports whether v is the canonical form of g.
func (w *twin) isFormOf(v partizan.Value, g *tree) bool {
	return w.compare(w.tree(v), g) == partizan.Equal && w.canonical(w.tree(v), map[*tree]bool{})
}

func (g *tree) neg() *tree { return &tree{mapped(g.right, (*tree).neg), mapped(g.left, (*tree).neg)} }

func (g *tree) height(memo map[*tree]int) int {
	if _, known := memo[g]; !known {
		for _, o := range slices.Concat(g.left, g.right) {
			memo[g] = max(memo[g], 1+o.height(memo))
		}
	}
	return memo[g]
}

func (g *tree) allSmall() bool {
	return (g.left == nil) == (g.right == nil) && !slices.ContainsFunc(slices.Concat(g.left, g.right), func(o *tree) bool { return !o.allSmall() })
}

// Trees are a game: a position's moves are its options.
var treeGame = rules[*tree]{
	func(_ []*tree, g *tree) []*tree { return g.left },
	func(_ []*tree, g *tree) []*tree { return g.right },
}

// The twin's thermographs are tables, with a row for each multiple of the grain up to the top.
const grain, topRow = 1.0 / 256, 256 * 24

// slowWalls returns both walls of g, row by row, and the row at which they meet.
func slowWalls(g partizan.Value, memo map[partizan.Value][][2]float64) (walls [][2]float64, meet int) {
	walls = make([][2]float64, topRow)
	x, isNumber := g.Number()
	for row := range walls {
		walls[row] = [2]float64{math.Inf(-1), math.Inf(1)}
		if isNumber {
			walls[row] = [2]float64{x.Float64(), x.Float64()}
		}
	}
	for side, options := range [][]partizan.Value{g.Left(), g.Right()} {
		for i := 0; i < len(options) && !isNumber; i++ {
			if memo[options[i]] == nil {
				memo[options[i]], _ = slowWalls(options[i], memo)
			}
			for row, inner := range memo[options[i]] {
				if tax := float64(row) * grain; side == 0 {
					walls[row][0] = max(walls[row][0], inner[1]-tax)
				} else {
					walls[row][1] = min(walls[row][1], inner[0]+tax)
				}
			}
		}
	}
	meet = slices.IndexFunc(walls, func(w [2]float64) bool { return w[0] <= w[1] })
	for row := meet; row < topRow; row++ {
		walls[row] = walls[meet]
	}
	return walls, meet
}
