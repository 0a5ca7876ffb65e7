package minimax_test

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/minimax"
)

func solveAll(g graph) *cgt.Table[int] {
	starts := make([]int, len(g.Moves))
	for n := range starts {
		starts[n] = n
	}
	return must(cgt.Solve(ctx, g, starts...))
}

// checkLegal checks that a line follows the moves of a game.
func checkLegal(t reporter, g graph, from int, line []int) {
	t.Helper()
	for _, to := range line {
		if _, over := g.Over(from); over || !slices.Contains(g.Moves[from], to) {
			t.Fatalf("the line %v has no move from %d to %d", line, from, to)
		}
		from = to
	}
}

func hasMoves(g graph, n int) bool {
	_, over := g.Over(n)
	return !over && len(g.Moves[n]) > 0
}

// checkExact checks an exact answer against the table. If whole is set, its line must be complete.
func checkExact(t reporter, g graph, table *cgt.Table[int], from int, got answer, whole bool) {
	t.Helper()
	want := table.Result(from)
	if want.Outcome == cgt.Unknown {
		want.Outcome = cgt.Draw // which is all that can be proved there
	}
	if !got.Exact || got.Outcome != want.Outcome || got.Plies != want.Plies || got.Score != scoreOf(want) || (len(got.Line) > 0) != hasMoves(g, from) {
		t.Fatalf("from %d: got %+v, want %v", from, got, want)
	}
	checkLegal(t, g, from, got.Line)
	line := append([]int{from}, got.Line...)
	for _, n := range got.Line {
		want = cgt.Result{Outcome: want.Outcome.Opposite(), Plies: max(want.Plies-1, 0)}
		if r := table.Result(n); r != want && (r.Outcome != cgt.Unknown || want.Outcome != cgt.Draw) {
			t.Fatalf("the line %v is not best play: %d is a %v", line, n, r)
		}
	}
	if last := len(line) - 1; whole && hasMoves(g, line[last]) && !slices.Contains(line[:last], line[last]) {
		t.Fatalf("the line %v stops short", line)
	}
}

// askPlain puts a drawn question to an engine, and checks the answer. With loose set, a proof may fail.
func askPlain[S comparable](t *rapid.T, e *minimax.Engine[S], as spelling[S], g graph, table *cgt.Table[int], from int, loose bool) {
	want := table.Result(from)
	failed := func(err error) bool {
		// A horizon stands in the way only of what cgt.Solve does not know either.
		if err != nil && (!loose || !errors.Is(err, cgt.ErrCycle) && (!errors.Is(err, cgt.ErrNotSolved) || want.Outcome != cgt.Unknown)) {
			t.Fatalf("from %d, a %v: %v", from, want, err)
		}
		return err != nil
	}
	switch rapid.SampledFrom([]string{"Outcome", "Solve", "Think"}).Draw(t, "question") {
	case "Outcome":
		if got, err := e.Outcome(ctx, as.write(from)); !failed(err) {
			testkit.Equal(t, "the outcome", got, cmp.Or(want.Outcome, cgt.Draw))
		}
	case "Solve":
		if got, err := e.Solve(ctx, as.write(from)); !failed(err) {
			checkExact(t, g, table, from, as.respell(got), true)
		}
	default:
		depth := rapid.IntRange(1, 16).Draw(t, "depth")
		got := as.respell(must(e.Think(ctx, as.write(from), minimax.Limit{Depth: depth})))
		decided := want.Outcome == cgt.Win || want.Outcome == cgt.Loss
		if got.Exact || decided && want.Plies <= depth {
			checkExact(t, g, table, from, got, decided && want.Plies <= depth)
			return
		}
		checkLegal(t, g, from, got.Line)
		if hasMoves(g, from) && (len(got.Line) == 0 || got.Depth != depth) || got.Outcome != cgt.Unknown || max(got.Score, -got.Score) > minimax.MaxScore/2 {
			t.Fatalf("from %d to depth %d: %+v", from, depth, got)
		}
	}
}

func TestSmallGamesAgreeWithSolve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			loose := rapid.Bool().Draw(t, "loose")
			g := drawGraph(t, loose)
			table := solveAll(g)
			scale := rapid.SampledFrom([]int{0, 1, minimax.MaxScore / 100}).Draw(t, "scale")
			e := minimax.New(g, &options{MaxMemory: leastMemory, Evaluate: func(n int) int { return scale * noise(n) }})
			for range 12 {
				askPlain(t, e, asInt, g, table, rapid.IntRange(0, len(g.Moves)-1).Draw(t, "from"), loose)
			}
		}
	})
}

func drawOptions[S comparable](t *rapid.T, as spelling[S]) *minimax.Options[S] {
	return &minimax.Options[S]{
		MaxMemory: rapid.SampledFrom([]int64{leastMemory, leastMemory, 0}).Draw(t, "memory"),
		Workers:   rapid.SampledFrom([]int{0, 2, 3}).Draw(t, "workers"),
		Evaluate:  func(s S) int { return noise(as.read(s)) },
	}
}

func largePlain[S comparable](as spelling[S]) func(*rapid.T) {
	return func(t *rapid.T) {
		g := layeredGraph(rapid.Uint64().Draw(t, "seed"), 18, 200, true)
		table := solveAll(g)
		e := minimax.New(speltPlain[S]{as, g}, drawOptions(t, as))
		for range 4 {
			askPlain(t, e, as, g, table, rapid.IntRange(0, 400).Draw(t, "from"), false)
		}
	}
}

func TestLargeGamesAgreeWithSolve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rapid.SampledFrom([]func(*rapid.T){largePlain(asInt), largePlain(asPadded), largePlain(asString), largePlain(asAny)}).Draw(t, "spelling")(t)
	})
}

// checkScored checks an exact answer against the true scores. If whole is set, its line must reach an end.
func checkScored(t reporter, g scoredGraph, score func(n, depth int) int, from int, got answer, whole bool) {
	t.Helper()
	want := score(from, -1)
	if !got.Exact || got.Score != want || got.Plies != 0 || got.Outcome != cgt.Draw+cgt.Outcome(cmp.Compare(want, 0)) {
		t.Fatalf("from %d: got %+v, want %d", from, got, want)
	}
	for _, to := range got.Line {
		if !slices.ContainsFunc(g.Moves[from], func(m move) bool { return m.To == to && worth(m, score(to, -1)) == score(from, -1) }) {
			t.Fatalf("the line %v is not best play from %d to %d", got.Line, from, to)
		}
		from = to
	}
	if _, over := g.Over(from); !over && len(g.Moves[from]) > 0 && (whole || len(got.Line) == 0) {
		t.Fatalf("the line %v stops short", got.Line)
	}
}

func largeScored[S comparable](as spelling[S]) func(*rapid.T) {
	return func(t *rapid.T) {
		size := rapid.SampledFrom([]int{1, 5, 150, 3000, 50_000_000}).Draw(t, "size")
		g := layeredScoredGraph(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(2, 15).Draw(t, "layers"), 150, size, true)
		score := slowScores(g, nil)
		opts := drawOptions(t, as)
		if slack := rapid.SampledFrom([]int{-1, 0, 1, 4}).Draw(t, "slack"); slack >= 0 {
			scores := make([]int, len(g.Moves)) // the memo is not for several workers
			for n := range scores {
				scores[n] = score(n, -1)
			}
			opts.Bounds = func(s S) (lo, hi int) {
				n := as.read(s)
				return scores[n] - n%3*slack*size/2, scores[n] + n%4*slack*size/3
			}
		}
		e := minimax.NewScored(speltScored[S]{as, g}, opts)
		for range 4 {
			from := rapid.IntRange(0, 299).Draw(t, "from")
			switch rapid.SampledFrom([]string{"Outcome", "Solve", "Think", "Think on"}).Draw(t, "question") {
			case "Outcome":
				testkit.Equal(t, "the outcome", must(e.Outcome(ctx, as.write(from))), cgt.Draw+cgt.Outcome(cmp.Compare(score(from, -1), 0)))
			case "Solve":
				checkScored(t, g, score, from, as.respell(must(e.Solve(ctx, as.write(from)))), true)
			case "Think on":
				checkScored(t, g, score, from, as.respell(must(e.Think(ctx, as.write(from), minimax.Limit{}))), false)
			default:
				if got := must(e.Think(ctx, as.write(from), minimax.Limit{Depth: rapid.IntRange(1, 9).Draw(t, "depth")})); got.Exact {
					checkScored(t, g, score, from, as.respell(got), false)
				}
			}
		}
	}
}

func TestScoredGamesAgreeWithAMemo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rapid.SampledFrom([]func(*rapid.T){largeScored(asInt), largeScored(asPadded), largeScored(asString)}).Draw(t, "spelling")(t)
	})
}

func TestGamesWithNoTranspositionsAgreeWithTheirTwins(t *testing.T) {
	for seed := range uint64(testkit.Size(12, 3)) {
		rng := rand.New(rand.NewPCG(seed, 0))
		opts := &options{Workers: int(seed % 3)}
		moves := forest(rng, 1500)

		scored := withPoints(rng, moves, 1, 20)
		checkScored(t, scored, slowScores(scored, nil), 0, must(minimax.NewScored(scored, opts).Solve(ctx, 0)), true)

		// In some trees a player may now pass, which is a cycle among positions that the search no longer tracks.
		plain := graph{Moves: moves, Ends: map[int]cgt.Outcome{}}
		for n := len(moves) / 2; seed%2 == 1 && n < len(moves); n += 1 + rng.IntN(500) {
			moves[n] = slices.Insert(moves[n], 0, n)
		}
		table := solveAll(plain)
		plain.Moves[0] = slices.DeleteFunc(moves[0], func(tree int) bool { return table.Outcome(tree) != cgt.Win })
		table = solveAll(plain) // every move now loses, so that all must be searched
		checkExact(t, plain, table, 0, must(minimax.New(plain, opts).Solve(ctx, 0)), true)
	}
}

func TestThinkIsMinimaxToItsDepth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, depth := rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 12).Draw(t, "depth")
		scale := rapid.SampledFrom([]int{0, 1, 10_000}).Draw(t, "scale")
		evaluate := func(n int) int { return scale * noise(n) }
		opts := &options{MaxMemory: leastMemory, Evaluate: evaluate}
		if rapid.Bool().Draw(t, "watched") {
			opts.Progress = func(answer) {}
		}

		scored := layeredScoredGraph(seed, 12, 100, 9, false)
		score := slowScores(scored, evaluate)
		got := must(minimax.NewScored(scored, opts).Think(ctx, 0, minimax.Limit{Depth: depth}))
		testkit.Equal(t, "a scored game's estimate", got.Score, score(0, depth))
		if len(got.Line) > 0 && !slices.ContainsFunc(scored.Moves[0], func(m move) bool { return m.To == got.Line[0] && worth(m, score(m.To, depth-1)) == got.Score }) {
			t.Fatalf("the move of %+v is not worth its score", got)
		}

		plain := layeredGraph(seed, 12, 100, false)
		got = must(minimax.New(plain, opts).Think(ctx, 0, minimax.Limit{Depth: depth}))
		testkit.Equal(t, "a plain game's estimate", got.Score, slowScores(timed{plain, 100}, evaluate)(0, depth))
	})
}

// timed is a layered plain game as a scored one, whose ends score by how soon they come.
type timed struct {
	graph
	width int
}

func (g timed) Over(n int) (int, bool) {
	outcome, over := g.graph.Over(n)
	if !over {
		outcome = cgt.Loss
	}
	return scoreOf(cgt.Result{Outcome: outcome, Plies: n / g.width}), !hasMoves(g.graph, n)
}

func (g timed) AppendMoves(dst []move, n int) []move {
	for _, to := range g.Moves[n] {
		dst = append(dst, move{To: to})
	}
	return dst
}

// mirrored has each position of a game twice, as 2n and 2n+1. The second lists its moves backwards.
type mirrored struct{ scoredGraph }

func (g mirrored) Over(n int) (int, bool) { return g.scoredGraph.Over(n / 2) }

func (g mirrored) AppendMoves(dst []move, n int) []move {
	for i, m := range g.Moves[n/2] {
		m.To = 2*m.To + (n+i)%2
		dst = append(dst, m)
	}
	if n%2 == 1 {
		slices.Reverse(dst)
	}
	return dst
}

func TestRepresentativesShareWorkAndLinesKeepTheirSpelling(t *testing.T) {
	var with, without int64
	rapid.Check(t, func(t *rapid.T) {
		g := mirrored{layeredScoredGraph(rapid.Uint64().Draw(t, "seed"), 10, 20, 5, true)}
		from := rapid.IntRange(0, 39).Draw(t, "from")
		e := minimax.NewScored(g, &options{Representative: func(n int) int { return n | 1 }})
		thought, solved := must(e.Think(ctx, from, minimax.Limit{Depth: 4})), must(e.Solve(ctx, from))
		for _, line := range [][]int{thought.Line, solved.Line} {
			for i, to := range line {
				if at := append([]int{from}, line...)[i]; !slices.ContainsFunc(g.AppendMoves(nil, at), func(m move) bool { return m.To == to }) {
					t.Fatalf("the game does not spell a move from %d as %d", at, to)
				}
			}
		}
		for i := range solved.Line {
			solved.Line[i] /= 2
		}
		checkScored(t, g.scoredGraph, slowScores(g.scoredGraph, nil), from/2, solved, true)
		with += solved.Nodes
		without += must(minimax.NewScored(g, nil).Solve(ctx, from)).Nodes
	})
	if with > without*9/10 {
		t.Errorf("%d nodes with representatives, and %d without", with, without)
	}
}
