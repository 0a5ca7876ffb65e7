package minimax_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/minimax"
)

var ctx = context.Background()

const leastMemory = 64 << 10

// TestMain seeds the property tests; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	flag.Parse()
	if testing.Short() {
		must(0, flag.Set("rapid.checks", "20"))
	}
	m.Run()
}

func must[T any](v T, err error) T { return testkit.Must(v, err) }

// reporter is what testing.T and rapid.T share.
type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

type (
	move    = minimax.Move[int]
	options = minimax.Options[int]
	answer  = minimax.Answer[int]
)

// A graph is a plain game given by its moves, and by what Over says of some positions.
type graph struct {
	Moves [][]int
	Ends  map[int]cgt.Outcome
}

func (g graph) Over(n int) (cgt.Outcome, bool) {
	outcome, over := g.Ends[n]
	return outcome, over
}

// AppendMoves returns a slice of the game's own, which the engine must not write to.
func (g graph) AppendMoves(_ []int, n int) []int { return g.Moves[n] }

// A scoredGraph is a graph with points.
type scoredGraph struct {
	Moves [][]move
	Ends  map[int]int
}

func (g scoredGraph) Over(n int) (int, bool) {
	score, over := g.Ends[n]
	return score, over
}

func (g scoredGraph) AppendMoves(dst []move, n int) []move { return append(dst, g.Moves[n]...) }

// scoredFunc is a scored game that is never Over.
type scoredFunc[S comparable] func(dst []minimax.Move[S], s S) []minimax.Move[S]

func (scoredFunc[S]) Over(S) (int, bool) { return 0, false }

func (g scoredFunc[S]) AppendMoves(dst []minimax.Move[S], s S) []minimax.Move[S] { return g(dst, s) }

// drawGraph draws a small game. With loose set it may have cycles and horizons.
func drawGraph(t *rapid.T, loose bool) graph {
	n := rapid.IntRange(1, 14).Draw(t, "positions")
	g := graph{Moves: make([][]int, n), Ends: map[int]cgt.Outcome{}}
	cyclic, leastEnd := loose && rapid.Bool().Draw(t, "cyclic"), cgt.Loss
	if loose && rapid.Bool().Draw(t, "horizons") {
		leastEnd = cgt.Unknown
	}
	for from := range n {
		switch {
		case rapid.IntRange(0, 5).Draw(t, "kind") == 5:
			g.Ends[from] = cgt.Outcome(rapid.IntRange(int(leastEnd), int(cgt.Win)).Draw(t, "end"))
		case cyclic:
			g.Moves[from] = rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 3).Draw(t, "moves")
		case from < n-1:
			g.Moves[from] = rapid.SliceOfN(rapid.IntRange(from+1, n-1), 0, 3).Draw(t, "moves")
		}
	}
	return g
}

// layers returns the moves of a game of so many layers of positions, each with moves only to the
// next layer, or to the next two if skip is set. Position 0 is in the first.
func layers(rng *rand.Rand, depth, width int, skip bool) [][]int {
	moves := make([][]int, depth*width)
	for from := range (depth - 1) * width {
		next := (from/width + 1) * width
		reach := width
		if skip {
			reach = min(2*width, len(moves)-next)
		}
		for count := min(rng.IntN(40), 2+rng.IntN(3)); count > 0; count-- {
			moves[from] = append(moves[from], next+rng.IntN(reach))
		}
	}
	return moves
}

// forest returns the moves of a game in which no position can be reached in two ways, so that the search gives up
// probing. Position 0 has a move to each of many small trees, and to a few far larger ones.
func forest(rng *rand.Rand, trees int) [][]int {
	moves := make([][]int, 1)
	var grow func(height int) int
	grow = func(height int) int {
		at := len(moves)
		moves = append(moves, nil)
		for range min(height, 2+rng.IntN(2)) {
			child := grow(height - 1)
			moves[at] = append(moves[at], child)
		}
		return at
	}
	for i := range trees {
		height := 2 + rng.IntN(3)
		if i%(trees/3) == trees/4 {
			height = 10
		}
		tree := grow(height)
		moves[0] = append(moves[0], tree)
	}
	return moves
}

func layeredGraph(seed uint64, depth, width int, skip bool) graph {
	rng := rand.New(rand.NewPCG(seed, 0))
	g := graph{Moves: layers(rng, depth, width, skip), Ends: map[int]cgt.Outcome{}}
	for n := width; n < len(g.Moves); n++ {
		if n >= len(g.Moves)-width || rng.IntN(40) == 0 {
			g.Ends[n] = cgt.Loss + cgt.Outcome(rng.IntN(3))
		}
	}
	return g
}

// layeredScoredGraph has gains and final scores of up to ±size.
func layeredScoredGraph(seed uint64, depth, width, size int, skip bool) scoredGraph {
	rng := rand.New(rand.NewPCG(seed, 0))
	return withPoints(rng, layers(rng, depth, width, skip), width, size)
}

// withPoints gives moves their gains, and ends the game at some positions that are not among the first few.
func withPoints(rng *rand.Rand, successors [][]int, few, size int) scoredGraph {
	g := scoredGraph{Ends: map[int]int{}}
	for n, targets := range successors {
		var moves []move
		for _, to := range targets {
			moves = append(moves, move{To: to, Gain: int32(rng.IntN(2*size+1) - size), Again: rng.IntN(4) == 0})
		}
		g.Moves = append(g.Moves, moves)
		if n >= few && rng.IntN(30) == 0 {
			g.Ends[n] = rng.IntN(2*size+1) - size
		}
	}
	return g
}

func worth(m move, score int) int {
	if m.Again {
		return int(m.Gain) + score
	}
	return int(m.Gain) - score
}

// slowScores is the twin of the search for a scored game: minimax to a depth, with a memo.
// A negative depth has no limit.
func slowScores(g minimax.Scored[int], evaluate func(int) int) func(n, depth int) int {
	memo := cgt.Memoize(func(self func([2]int) int, at [2]int) int {
		n, depth := at[0], at[1]
		if score, over := g.Over(n); over {
			return score
		}
		moves := g.AppendMoves(nil, n)
		if len(moves) == 0 {
			return 0
		}
		if depth == 0 {
			return evaluate(n)
		}
		var worths []int
		for _, m := range moves {
			worths = append(worths, worth(m, self([2]int{m.To, max(depth-1, -1)})))
		}
		return slices.Max(worths)
	})
	return func(n, depth int) int { return memo([2]int{n, depth}) }
}

// scoreOf returns the score that stands for a plain game's result.
func scoreOf(r cgt.Result) int {
	return map[cgt.Outcome]int{cgt.Win: minimax.MaxScore - r.Plies, cgt.Loss: r.Plies - minimax.MaxScore}[r.Outcome]
}

// A spelling is another type for the positions of a game on integers.
type spelling[S comparable] struct {
	write func(int) S
	read  func(S) int
}

// padded is so large that the least memory holds about a hundred of them.
type padded struct {
	flag bool // followed by padding
	n    int
	_    int32
	more [30]int64
}

var (
	asInt    = spelling[int]{func(n int) int { return n }, func(n int) int { return n }}
	asPadded = spelling[padded]{func(n int) padded { return padded{flag: true, n: n, more: [30]int64{29: 1}} }, func(p padded) int { return p.n }}
	asString = spelling[string]{
		func(n int) string { return strconv.Itoa(n) + strings.Repeat(" ", n%50) },
		func(s string) int { return must(strconv.Atoi(strings.TrimSpace(s))) },
	}
	asAny = spelling[any]{func(n int) any { return n }, func(s any) int { return s.(int) }}
)

type speltScored[S comparable] struct {
	spelling[S]
	game minimax.Scored[int]
}

func (g speltScored[S]) Over(s S) (int, bool) { return g.game.Over(g.read(s)) }

func (g speltScored[S]) AppendMoves(dst []minimax.Move[S], s S) []minimax.Move[S] {
	for _, m := range g.game.AppendMoves(nil, g.read(s)) {
		dst = append(dst, minimax.Move[S]{To: g.write(m.To), Gain: m.Gain, Again: m.Again})
	}
	return dst
}

type speltPlain[S comparable] struct {
	spelling[S]
	game cgt.Game[int]
}

func (g speltPlain[S]) Over(s S) (cgt.Outcome, bool) { return g.game.Over(g.read(s)) }

func (g speltPlain[S]) AppendMoves(dst []S, s S) []S {
	for _, to := range g.game.AppendMoves(nil, g.read(s)) {
		dst = append(dst, g.write(to))
	}
	return dst
}

// respell returns an answer with its line in integers.
func (s spelling[S]) respell(a minimax.Answer[S]) answer {
	b := answer{Score: a.Score, Exact: a.Exact, Outcome: a.Outcome, Plies: a.Plies, Depth: a.Depth, Nodes: a.Nodes}
	for _, position := range a.Line {
		b.Line = append(b.Line, s.read(position))
	}
	return b
}

// countdown is the game whose one move takes a counter.
var countdown = cgt.NormalPlay(func(dst []int, n int) []int {
	if n > 0 {
		dst = append(dst, n-1)
	}
	return dst
})

// endlessTree has no end and no transposition within reach.
var endlessTree = cgt.NormalPlay(func(dst []uint64, n uint64) []uint64 { return append(dst, 3*n+1, 3*n+2, 3*n+3) })

func noise(n int) int { return int(uint32(n)*2654435761>>16)%201 - 100 }
