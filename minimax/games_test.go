// Whole games on one Engine.

package minimax_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/minimax"
)

// drawCyclicScored draws a game whose points are all scored by the move to its end, position 0.
// Play that goes on for ever scores nothing, so the true scores are where minimax comes to rest.
func drawCyclicScored(t *rapid.T) (g scoredGraph, scores []int) {
	n := rapid.IntRange(2, 9).Draw(t, "positions")
	g = scoredGraph{Moves: make([][]move, n), Ends: map[int]int{0: 0}}
	for from := 1; from < n; from++ {
		for _, to := range rapid.SliceOfN(rapid.IntRange(0, n-1), 1, 3).Draw(t, "moves") {
			m := move{To: to, Again: rapid.IntRange(0, 3).Draw(t, "again") == 3}
			if to == 0 {
				m.Gain = rapid.Int32Range(-5, 5).Draw(t, "gain")
			}
			g.Moves[from] = append(g.Moves[from], m)
		}
	}
	score := slowScores(g, func(int) int { return 0 })
	for from := range n {
		scores = append(scores, score(from, 4*n))
	}
	return g, scores
}

func TestAProvedLeadEndsTheGame(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g, scores := drawCyclicScored(t)
		opts := &options{Evaluate: noise}
		if slack := rapid.SampledFrom([]int{-1, 0, 1, 10}).Draw(t, "slack"); slack >= 0 {
			opts.Bounds = func(n int) (lo, hi int) { return max(scores[n]-slack, -5), min(scores[n]+slack, 5) }
		}
		e := minimax.NewScored(g, opts)
		for range 6 {
			at := rapid.IntRange(1, len(g.Moves)-1).Draw(t, "from")
			first := must(e.Think(ctx, at, minimax.Limit{Depth: 12}))
			if first.Exact && first.Score != scores[at] {
				t.Fatalf("from %d: got %+v, want %d", at, first, scores[at])
			}
			if !first.Exact || first.Score <= 0 {
				continue
			}
			checkScored(t, g, func(n, _ int) int { return scores[n] }, at, must(e.Solve(ctx, at)), true)
			points, sign := 0, 1
			for plies := 0; at != 0; plies++ {
				if plies > len(g.Moves)*2 {
					t.Fatalf("the game goes round at %d", at)
				}
				moves := g.Moves[at]
				if sign > 0 {
					to := must(e.Think(ctx, at, rapid.SampledFrom([]minimax.Limit{{Nodes: 1}, {Depth: 1}, {Depth: 3}, {Depth: 12}}).Draw(t, "limit"))).Line[0]
					moves = slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return m.To != to })
					moves = []move{slices.MaxFunc(moves, func(a, b move) int { return worth(a, scores[to]) - worth(b, scores[to]) })}
				} else if stalls := slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return m.To == 0 }); len(stalls) > 0 {
					moves = stalls
				}
				m := rapid.SampledFrom(moves).Draw(t, "move")
				points, at = points+sign*int(m.Gain), m.To
				if !m.Again {
					sign = -sign
				}
			}
			testkit.Equal(t, "the end", must(e.Solve(ctx, 0)), answer{Exact: true, Outcome: cgt.Draw})
			if points < first.Score {
				t.Fatalf("a lead of %d ends as %d", first.Score, points)
			}
		}
	})
}

func TestPointsAreBankedWhereNoEndCanBeForced(t *testing.T) {
	// At 0 the mover may wait, or take 5 points and enter the ring of 2 and 3.
	g := scoredGraph{Moves: [][]move{{{To: 1}, {To: 2, Gain: 5}}, {{To: 0}}, {{To: 3}}, {{To: 2}}}}
	e := minimax.NewScored(g, &options{Bounds: func(n int) (int, int) { return []int{5, -5, 0, 0}[n], []int{5, -5, 0, 0}[n] }})
	testkit.Equal(t, "the move", must(e.Think(ctx, 0, minimax.Limit{Depth: 5})).Line[0], 2)
}

func TestThinkKeepsToAProof(t *testing.T) {
	limits := rapid.SampledFrom([]minimax.Limit{{Nodes: 1}, {Nodes: 5}, {Time: -1}, {Depth: 1}, {Depth: 2}})
	testkit.Repeated(t, func(t *rapid.T) {
		g := drawGraph(t, true)
		table := solveAll(g)
		e := minimax.New(g, &options{Evaluate: noise})
		for range 4 {
			at := rapid.IntRange(0, len(g.Moves)-1).Draw(t, "from")
			proved, err := e.Outcome(ctx, at)
			if err != nil || proved == cgt.Loss {
				continue
			}
			for plies := 0; hasMoves(g, at) && (proved == cgt.Win || plies < 20); plies += 2 {
				got := must(e.Think(ctx, at, limits.Draw(t, "limit")))
				after := table.Outcome(got.Line[0])
				if after == cgt.Win || proved == cgt.Win && after != cgt.Loss || plies > len(g.Moves) && proved == cgt.Win || !got.Exact && max(got.Score, -got.Score) > 100 {
					t.Fatalf("from %d, a proved %v, after %d plies: %+v", at, proved, plies, got)
				}
				if at = got.Line[0]; hasMoves(g, at) {
					at = rapid.SampledFrom(g.Moves[at]).Draw(t, "reply")
				}
			}
		}
	})
}

func TestThinkKeepsToAProvedScore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := layeredScoredGraph(rapid.Uint64().Draw(t, "seed"), 7, 4, 9, true)
		e := minimax.NewScored(g, &options{Evaluate: noise})
		score, owed := slowScores(g, nil), must(e.Solve(ctx, 0)).Score
		for at, sign := 0, 1; len(g.Moves[at]) > 0; {
			if _, over := g.Over(at); over {
				break
			}
			m := rapid.SampledFrom(g.Moves[at]).Draw(t, "reply")
			if sign > 0 {
				to := must(e.Think(ctx, at, minimax.Limit{Depth: 1})).Line[0]
				moves := slices.DeleteFunc(slices.Clone(g.Moves[at]), func(m move) bool { return m.To != to })
				m = slices.MaxFunc(moves, func(a, b move) int { return worth(a, score(to, -1)) - worth(b, score(to, -1)) })
				if got := worth(m, score(to, -1)); got < owed {
					t.Fatalf("at %d, %d is proved and the move is worth %d", at, owed, got)
				}
			}
			owed, at = owed-sign*int(m.Gain), m.To
			if !m.Again {
				sign = -sign
			}
		}
	})
}

func TestAProofInOneGameDoesNotSpoilTheNext(t *testing.T) {
	// From 0, the first move is sure of -3 and the second looks better, at every depth. Position 9 is another game.
	g := scoredGraph{Moves: [][]move{{{To: 8, Gain: -3}, {To: 1}}, {{To: 2}}, {{To: 3}}, {{To: 4}}, {{To: 5}}, {{To: 6}}, {{To: 7}}, {{To: 8}}, nil, {{To: 8}}}, Ends: map[int]int{8: 0}}
	e := minimax.NewScored(g, nil)
	for range 2 {
		must(e.Solve(ctx, 9))
		testkit.Equal(t, "the move", must(e.Think(ctx, 0, minimax.Limit{Depth: 3})).Line[0], 1)
	}
}

func TestAProvedMoveIsKeptAmongMoreThanAnEntryCanName(t *testing.T) {
	// Only the last of 900 moves wins, and no sooner than in five plies.
	g := cgt.NormalPlay(func(dst []int, n int) []int {
		for to := 1; n == 0 && to <= 900; to++ {
			dst = append(dst, 10*to+5-to/900)
		}
		if n%10 > 0 {
			dst = append(dst, n-1)
		}
		return dst
	})
	e := minimax.New(g, nil)
	testkit.Equal(t, "the outcome", must(e.Outcome(ctx, 0)), cgt.Win)
	testkit.Equal(t, "the move", must(e.Think(ctx, 0, minimax.Limit{Nodes: 1})).Line[0], 9004)
}

func TestPlayerDoesNotRepeatWhenAhead(t *testing.T) {
	// 0 to 3 are a ring, and from 2 a long line wins. The first player is ahead everywhere, but most in the ring.
	g := graph{Moves: [][]int{{1}, {2}, {3, 5}, {0}, nil, {6}, {7}, {8}, {9}, {10}, {11}, nil}}
	player := minimax.New(g, &options{Evaluate: func(n int) int { return (9 - min(n/4, 1)*4) * (1 - 2*(n%2)) }}).Player(minimax.Limit{Depth: 3})
	for range 2 {
		record := must(cgt.Play(ctx, g, 0, player, solveAll(g).Opponent(nil, math.MaxInt)))
		testkit.Equal(t, "the game", record.Positions, []int{0, 1, 2, 5, 6, 7, 8, 9, 10, 11})
	}
	testkit.Equal(t, "the move in a new game", must(player(ctx, 2)), 3)
}

func TestPlayerMakesAnOnlyMoveWithNoSearch(t *testing.T) {
	g := cgt.NormalPlay(func(dst []int, n int) []int {
		if n > 0 {
			t.Errorf("%d was searched", n)
			return dst
		}
		return append(dst, 1, 1)
	})
	testkit.Equal(t, "the move", must(minimax.New(g, nil).Player(minimax.Limit{})(ctx, 0)), 1)
}

func TestAWinAtExactlyTheDepthIsFound(t *testing.T) {
	for _, n := range []int{1, 63, 65, 4093, 4094, 4095, 5001} {
		got := must(minimax.New(countdown, nil).Think(ctx, n, minimax.Limit{Depth: n}))
		if !got.Exact || got.Plies != n {
			t.Errorf("%d plies: Exact is %v, with %d", n, got.Exact, got.Plies)
		}
	}
}

func TestMiserePlayAgreesWithSolve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := cgt.Misere[int](drawGraph(t, false))
		want := must(cgt.Solve(ctx, g, 0)).Result(0)
		evaluate := func(n int) int {
			if _, over := g.Over(n); over {
				t.Fatalf("Evaluate is asked at the end %d", n)
			}
			return noise(n)
		}
		for _, opts := range []*options{nil, {Evaluate: evaluate}} {
			testkit.Equal(t, "Solve", must(minimax.New(g, opts).Solve(ctx, 0)).Score, scoreOf(want))
			testkit.Equal(t, "Think", must(minimax.New(g, opts).Think(ctx, 0, minimax.Limit{})).Score, scoreOf(want))
		}
	})
}
