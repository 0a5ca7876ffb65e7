package partizan_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/partizan"
)

// A world is a Universe with its twin.
type world struct {
	*partizan.Universe
	*twin
	*rapid.T
}

// check runs a property on so many hundred sets of random games.
func check(t *testing.T, hundreds int, property func(world)) {
	t.Helper()
	rapid.Check(t, func(t *rapid.T) {
		for range max(scaled(hundreds), 1) {
			property(world{partizan.NewUniverse(nil), newTwin(), t})
		}
	})
}

// game draws a form, which is seldom canonical. Its ends are numbers with ups and nimbers.
func (w world) game(depth int) *tree {
	if depth == 0 || rapid.IntRange(0, 7).Draw(w.T, "end") == 7 {
		x := partizan.Dyadic(rapid.IntRange(-5, 5).Draw(w.T, "numerator"), rapid.IntRange(0, 2).Draw(w.T, "exponent"))
		if rapid.Bool().Draw(w.T, "bare") {
			return w.tree(x.Value())
		}
		return w.tree(must(w.Sum(ctx, x.Value(), w.upStar())))
	}
	return w.node(0, func() *tree { return w.game(depth - 1) })
}

// smallGame draws an all-small form.
func (w world) smallGame(depth int) *tree {
	if depth == 0 || rapid.IntRange(0, 5).Draw(w.T, "end") == 5 {
		return w.tree(w.upStar())
	}
	return w.node(1, func() *tree { return w.smallGame(depth - 1) })
}

func (w world) upStar() partizan.Value {
	return must(w.Sum(ctx, partizan.Up(rapid.IntRange(-3, 3).Draw(w.T, "ups")), partizan.Star(rapid.IntRange(0, 3).Draw(w.T, "star"))))
}

func (w world) flip() bool { return rapid.Bool().Draw(w.T, "flip") }

func (w world) node(least int, option func() *tree) *tree {
	var sides [2][]*tree
	for side := range sides {
		for range rapid.SampledFrom([]int{1, 2, 1, 2, 3, least}).Draw(w.T, "options") {
			sides[side] = append(sides[side], option())
		}
	}
	return &tree{sides[0], sides[1]}
}

// anyGame draws a form of either kind, or one that is hot: random options are as often cold.
func (w world) anyGame(depth int) *tree {
	switch rapid.IntRange(0, 2).Draw(w.T, "kind") {
	case 0:
		return w.game(depth)
	case 1:
		return w.smallGame(depth)
	}
	return w.tree(w.hotValue(depth))
}

func (w world) hotValue(depth int) partizan.Value {
	if depth == 0 || rapid.IntRange(0, 4).Draw(w.T, "end") == 4 {
		return w.value(w.game(0))
	}
	var sides [2][]partizan.Value
	for side, sign := range []int{1, -1} {
		for range rapid.IntRange(1, 2).Draw(w.T, "options") {
			gain := partizan.Dyadic(sign*rapid.IntRange(0, 8).Draw(w.T, "gain"), 1)
			sides[side] = append(sides[side], must(w.Sum(ctx, gain.Value(), w.hotValue(depth-1))))
		}
	}
	return must(w.New(ctx, sides[0], sides[1]))
}

func (w world) value(g *tree) partizan.Value {
	return must(partizan.NewEvaluator(w.Universe, treeGame, nil).Value(ctx, g))
}

func (w world) same(what string, got, want partizan.Value) {
	if got != want {
		w.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func TestValuesAreCanonicalForms(t *testing.T) {
	check(t, 10, func(w world) {
		g := w.anyGame(3)
		v := w.value(g)
		if !w.isFormOf(v, g) {
			w.Fatalf("%v is not the canonical form", v)
		}
		w.same("New", must(w.New(ctx, mapped(g.left, w.value), mapped(g.right, w.value))), v)
		w.same("its own options", must(w.New(ctx, v.Left(), v.Right())), v)
		if got, want := v.Birthday(), w.tree(v).height(map[*tree]int{}); got != want {
			w.Fatalf("%v has the birthday %d, want %d", v, got, want)
		}
	})
}

func TestArithmeticAgreesWithTwin(t *testing.T) {
	check(t, 5, func(w world) {
		a, b := w.value(w.anyGame(2)), w.value(w.anyGame(2))
		g, h := w.tree(a), w.tree(b)
		if got, want := must(w.Compare(ctx, a, b)), w.compare(g, h); got != want {
			w.Fatalf("got %v %v %v, want %v", a, got, b, want)
		}
		if sum := must(w.Sum(ctx, a, b)); !w.isFormOf(sum, w.sum(g, h)) {
			w.Fatalf("%v + %v is not %v", a, b, sum)
		}
		if neg := must(w.Neg(ctx, a)); !w.isFormOf(neg, g.neg()) {
			w.Fatalf("-%v is not %v", a, neg)
		}
	})
}

func TestValuesAreAGroup(t *testing.T) {
	check(t, 3, func(w world) {
		a, b, c := w.value(w.anyGame(3)), w.value(w.anyGame(2)), w.value(w.anyGame(2))
		w.same("g + -g", must(w.Sum(ctx, a, must(w.Neg(ctx, a)))), partizan.Value{})
		w.same("associated", must(w.Sum(ctx, a, must(w.Sum(ctx, b, c)))), must(w.Sum(ctx, a, b, c)))
		// Another Universe has remembered no sum.
		w.same("commuted", must(w.Sum(ctx, must(partizan.NewUniverse(nil).Sum(ctx, b, a)))), must(w.Sum(ctx, a, b)))
	})
}

func TestTextDependsOnTheValueAlone(t *testing.T) {
	check(t, 5, func(w world) {
		a, b := w.value(w.anyGame(3)), w.value(w.anyGame(1))
		for _, g := range []partizan.Value{a, must(w.Sum(ctx, a, b)), must(w.New(ctx, []partizan.Value{a}, []partizan.Value{must(w.Neg(ctx, a))}))} {
			text := g.String()
			w.same("read back from "+text, must(w.Parse(ctx, text)), g)
			other := partizan.NewUniverse(nil)
			for _, o := range slices.Backward(slices.Concat(g.Left(), g.Right())) {
				must(other.Sum(ctx, o))
			}
			if got := must(other.Sum(ctx, g)).String(); got != text {
				w.Fatalf("another Universe prints %s for %s", got, text)
			}
		}
	})
}

func TestThermographsAgreeWithTwin(t *testing.T) {
	check(t, 2, func(w world) {
		g := w.hotValue(3)
		graph := must(w.Thermograph(ctx, g))
		walls, meet := slowWalls(g, map[partizan.Value][][2]float64{})
		if _, isNumber := g.Number(); !isNumber && graph.Temperature() != partizan.Dyadic(meet, 8) || graph.Mean().Float64() != walls[meet][0] {
			w.Fatalf("%v has the mean %v and the temperature %v, want %v and %d/256", g, graph.Mean(), graph.Temperature(), walls[meet][0], meet)
		}
		for row, want := range walls {
			if left, right := graph.At(partizan.Dyadic(row, 8)); [2]float64{left.Float64(), right.Float64()} != want {
				w.Fatalf("%v has the walls %v and %v at %d/256, want %v", g, left, right, row, want)
			}
		}
		left, right := graph.Corners()
		for side, corners := range [][]partizan.Corner{left, right} {
			for _, c := range corners {
				if want := walls[int(c.Temperature.Float64()/grain)][side]; c.Value.Float64() != want {
					w.Fatalf("%v has the corner %v, where its wall is at %v", g, c, want)
				}
			}
		}
		if left, right := g.Stops(); [2]float64{left.Float64(), right.Float64()} != walls[0] {
			w.Fatalf("%v has the stops %v and %v, want %v", g, left, right, walls[0])
		}
	})
}

func TestMeansAndCoolingAdd(t *testing.T) {
	check(t, 5, func(w world) {
		a, b := w.hotValue(3), w.hotValue(2)
		sum := must(w.Sum(ctx, a, b))
		mean := func(g partizan.Value) partizan.Value { return must(w.Thermograph(ctx, g)).Mean().Value() }
		w.same("the mean", mean(sum), must(w.Sum(ctx, mean(a), mean(b))))

		graph := must(w.Thermograph(ctx, a))
		tax := partizan.Dyadic(rapid.IntRange(0, 24).Draw(w.T, "tax"), 2)
		if hot := graph.Temperature(); hot.Float64() >= 0 && rapid.Bool().Draw(w.T, "freeze") {
			tax = hot
			if _, isNumber := must(w.Cool(ctx, a, tax)).Number(); isNumber {
				w.Fatalf("%v cooled by its temperature lost its infinitesimal", a)
			}
		}
		cool := func(g partizan.Value) partizan.Value { return must(w.Cool(ctx, g, tax)) }
		w.same("the cooled sum", cool(sum), must(w.Sum(ctx, cool(a), cool(b))))
		left, right := cool(a).Stops()
		if l, r := graph.At(tax); l != left || r != right {
			w.Fatalf("%v cooled by %v has the stops %v and %v, want %v and %v", a, tax, left, right, l, r)
		}
	})
}

func TestAtomicWeights(t *testing.T) {
	check(t, 5, func(w world) {
		a, b := w.value(w.smallGame(3)), w.value(w.smallGame(2))
		weigh := func(g partizan.Value) partizan.Value { return must(w.AtomicWeight(ctx, g)) }
		w.same("the weight of a sum", weigh(must(w.Sum(ctx, a, b))), must(w.Sum(ctx, weigh(a), weigh(b))))
		// The definition: beside a remote star, a game of weight n is within an up of n ups.
		if n, ok := weigh(a).Number(); ok && n.Rat().IsInt() {
			rest := must(w.Sum(ctx, a, partizan.Up(-int(n.Float64())), partizan.Star(16)))
			if must(w.Compare(ctx, rest, partizan.Up(1))) != partizan.Less || must(w.Compare(ctx, rest, partizan.Up(-1))) != partizan.Greater {
				w.Fatalf("%v does not weigh %v", a, n)
			}
		}
		g := w.value(w.anyGame(2))
		if _, err := w.AtomicWeight(ctx, g); (err == nil) != w.tree(g).allSmall() {
			w.Fatalf("the weight of %v gave the error %v", g, err)
		}
	})
}

func TestClassAndMovesAgreeWithSolve(t *testing.T) {
	check(t, 3, func(w world) {
		g := w.anyGame(3)
		class := w.value(g).Class()
		for side, wins := range []partizan.Class{partizan.Left: partizan.LeftWins, partizan.Right: partizan.RightWins} {
			start := partizan.Turn[*tree]{Position: g, Mover: partizan.Side(side)}
			table := must(cgt.Solve(ctx, partizan.Alternate(treeGame), start))
			if got := table.Outcome(start); (got == cgt.Win) != (class == wins || class == partizan.First) {
				w.Fatalf("%v has a %v in a game of class %v", start.Mover, got, class)
			}
			want := mapped(table.WinningMoves(start), func(t partizan.Turn[*tree]) *tree { return t.Position })
			got := must(partizan.NewEvaluator(w.Universe, treeGame, nil).WinningMoves(ctx, g, start.Mover))
			if d := cmp.Diff(want, got, cmp.Comparer(func(a, b *tree) bool { return a == b })); d != "" {
				w.Fatalf("winning moves (-want +got):\n%s", d)
			}
		}
	})
}
