package match_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
)

// A view is all that a match shows of itself.
type view struct {
	Position, Turn, Winner int
	Moves, History         []int
	Over, Won              bool
}

// slowView works the view out from the nodes that a match has been through.
func slowView(c chart, path []int) view {
	now, times := path[len(path)-1], 1
	for i := len(path) - 2; i >= 0 && c.nodes[path[i]].Player != match.Chance; i-- {
		if path[i] == now {
			times++
		}
	}
	v := view{Position: now, History: path[1:], Over: true}
	switch n := c.nodes[now]; {
	case len(n.Moves) == 0:
		v.Winner, v.Won = max(n.Player, 0), n.Player >= 0
	case times < 3:
		v.Over, v.Turn = false, n.Player
		for _, move := range n.Moves {
			if !slices.Contains(v.Moves, move) {
				v.Moves = append(v.Moves, move)
			}
		}
	}
	return v
}

// A wide position is too large for a match to keep each one.
type wide struct {
	node int
	_    [500]byte
}

func widen(c chart) match.Rules[wide, int] {
	return funcs[wide, int]{
		turn:   func(s *wide) int { return c.Turn(&s.node) },
		moves:  func(s *wide) []int { return c.AppendMoves(nil, &s.node) },
		play:   func(s *wide, to int) { c.Play(&s.node, to) },
		winner: func(s *wide) (int, bool) { return c.Winner(&s.node) },
	}
}

func agreesWithTheSlowView[S any](t *rapid.T, c chart, m *match.Match[S, int], nodeOf func(S) int) {
	path := []int{0}
	for _, step := range rapid.SliceOfN(rapid.IntRange(-2, 9), 60, 60).Draw(t, "steps") {
		want := slowView(c, path)
		got := view{Position: nodeOf(m.Position()), Turn: m.Turn(), Moves: m.Moves(), History: m.History(), Over: m.Over()}
		got.Winner, got.Won = m.Winner()
		testkit.Equal(t, "the match", got, want, cmpopts.EquateEmpty())
		clear(got.Moves)
		clear(got.History)
		switch {
		case step < 0:
			testkit.Equal(t, "Undo", m.Undo(), len(path) > 1)
			path = path[:max(len(path)-1, 1)]
		case want.Over:
			testkit.WantError(t, m.Play(step), cgt.ErrGameOver)
		case step == 0:
			testkit.WantError(t, m.Play(99), cgt.ErrIllegalMove, "99")
		default:
			path = append(path, want.Moves[step%len(want.Moves)])
			testkit.Must(0, m.Play(path[len(path)-1]))
		}
	}
}

func TestMatchAgreesWithTheSlowView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawChart(t)
		agreesWithTheSlowView(t, c, start(c, 0), func(n int) int { return n })
		agreesWithTheSlowView(t, c, start(widen(c), wide{}), func(s wide) int { return s.node })
	})
}

func TestPositionsThatNeedCopy(t *testing.T) {
	first := trail{Steps: make([]int, 0, 500)}
	m, rng := start(walking{}, first), testkit.Seeded(1)
	for range 1000 {
		if rng.IntN(3) == 0 {
			m.Undo()
		} else {
			testkit.Must(0, m.Play(rng.IntN(3)))
		}
		s := m.Position()
		if !slices.Equal(s.Steps, m.History()) {
			t.Fatalf("the position is %v after %v", s, m.History())
		}
		clear(s.Steps)
	}
	testkit.Equal(t, "the start's array", first.Steps[:500], make([]int, 500))
}

func errOfNew[S any]() error { return testkit.ErrOf(match.New(funcs[S, int]{}, *new(S))) }

func TestShallowCopiesAreRefused(t *testing.T) {
	type inner struct{ Rows [2][]int }
	for want, err := range map[string]error{
		"a slice in field Steps":     errOfNew[trail](),
		"a slice in field deep.Rows": errOfNew[struct{ deep [1]inner }](),
		"a map in field m":           errOfNew[struct{ m map[int]int }](),
		"*int holds a pointer":       errOfNew[*int](),
		"an interface in field e":    errOfNew[struct{ e error }](),
		"a channel in field c":       errOfNew[struct{ c chan int }](),
		"a function in field f":      errOfNew[struct{ f func() }](),
	} {
		testkit.WantError(t, err, cgt.ErrInvalidGame, want, "Copy(dst, src *")
	}
}

// movesToDraw plays a game of one move until it is drawn, but for no more than 20 moves.
func movesToDraw[S any](play func(s *S)) int {
	m := start(funcs[S, int]{play: func(s *S, _ int) { play(s) }}, *new(S))
	for len(m.History()) < 20 && !m.Over() {
		testkit.Must(0, m.Play(0))
	}
	return len(m.History())
}

func TestRepetitionOfEveryKindOfPosition(t *testing.T) {
	type incomparable struct {
		_ [0]func()
		n int8
		x int64
	}
	for why, c := range map[string][2]int{
		"nothing at all":     {2, movesToDraw(func(*struct{}) {})},
		"NaN equals NaN":     {3, movesToDraw(func(s *float64) { *s = math.NaN() })},
		"the two zeros":      {2, movesToDraw(func(s *complex64) { *s = -*s })},
		"floats that differ": {20, movesToDraw(func(s *[2]float32) { s[1]++ })},
		"strings by content": {4, movesToDraw(func(s *string) { *s = strings.Repeat("x", 2-len(*s)) })},
		"== does not apply":  {4, movesToDraw(func(s *incomparable) { s.n ^= 1; s.x = 0 })},
	} {
		testkit.Equal(t, why, c[1], c[0])
	}
}

func TestBrokenRulesLeaveTheMatchAsItWas(t *testing.T) {
	errFull := fmt.Errorf("%w: too large", cgt.ErrLimit)
	m := start(funcs[float64, float64]{
		turn: func(s *float64) int { return -2 * int(*s) },
		moves: func(s *float64) []float64 {
			return map[float64][]float64{0: {1, 2, 3, 4, 5, 6}, 1: {0}, 3: {math.NaN()}}[*s]
		},
		play: func(s *float64, to float64) {
			*s = to
			if p := map[float64]any{4: errFull, 5: "a bug"}[to]; p != nil {
				panic(p)
			}
		},
		winner: func(s *float64) (int, bool) { return int(*s) - 5, true },
	}, 0)
	testkit.WantError(t, m.Play(1), cgt.ErrInvalidGame, "Turn gave -2", "at position 1")
	testkit.WantError(t, m.Play(2), cgt.ErrInvalidGame, "Winner gave -3")
	testkit.WantError(t, m.Play(3), cgt.ErrInvalidGame, "NaN")
	testkit.WantError(t, m.Play(4), errFull)
	testkit.Equal(t, "the panic", testkit.PanicOf(func() { _ = m.Play(5) }), any("a bug"))
	testkit.Must(0, m.Play(6))
	testkit.Equal(t, "the history", m.History(), []float64{6})
	testkit.Equal(t, "the winner", fmt.Sprint(m.Winner()), "1 true")
}

func TestRunStopsAndGoesOn(t *testing.T) {
	c := newChart(node{0, []int{1}}, node{2, []int{2}}, node{2, []int{3}}, node{1, nil})
	m, fair := start(c, 0), match.RandomPlayer(c, nil)
	cancellable, cancel := context.WithCancel(ctx)
	errTired := errors.New("tired")
	testkit.WantError(t, m.Run(ctx, nil, fair, fair), cgt.ErrInvalidGame, "Turn gave 2")
	for want, third := range map[error]match.Player[int, int]{
		cgt.ErrInvalidGame: nil,
		cgt.ErrIllegalMove: always[int](3),
		errTired:           func(context.Context, *match.Match[int, int]) (int, error) { return 2, errTired },
		cgt.ErrLimit:       func(context.Context, *match.Match[int, int]) (int, error) { panic(cgt.ErrLimit) },
	} {
		testkit.WantError(t, m.Run(ctx, nil, nil, nil, third), want)
		testkit.Equal(t, "the history", m.History(), []int{1})
	}
	testkit.WantError(t, m.Run(cancellable, nil, nil, nil, func(context.Context, *match.Match[int, int]) (int, error) {
		cancel()
		return 2, nil
	}), context.Canceled)
	testkit.WantError(t, testkit.ErrOf(fair(cancellable, m)), context.Canceled)
	testkit.Must(0, m.Run(ctx, nil, nil, nil, fair))
	testkit.Equal(t, "the history", m.History(), []int{1, 2, 3})
	testkit.Must(0, m.Run(ctx, nil))
	testkit.WantError(t, testkit.ErrOf(fair(ctx, m)), cgt.ErrGameOver)
}

func TestAMoveListedTwiceCountsTwiceOnlyForChance(t *testing.T) {
	for player, want := range map[int]float64{0: 0.5, match.Chance: 0.75} {
		c, rng := newChart(node{player, []int{1, 1, 2, 1}}, node{}, node{}), testkit.Seeded(1)
		const games = 2000
		var run, asked float64
		for range games {
			m, random := start(c, 0), match.RandomPlayer(c, rng)
			asked += float64(2-testkit.Must(random(ctx, m))) / games
			testkit.Must(0, m.Run(ctx, rng, random))
			run += float64(2-m.Position()) / games
		}
		testkit.Equal(t, "the shares of move 1", []float64{run, asked}, []float64{want, want}, cmpopts.EquateApprox(0, 0.04))
	}
}

func TestAMillionMovesAreTheLimit(t *testing.T) {
	testkit.Long(t)
	type large struct {
		count int
		_     [1000]byte
	}
	plays := 0
	before := testkit.LiveHeap()
	m := start(funcs[large, int]{play: func(s *large, _ int) { s.count++; plays++ }}, large{})
	testkit.WantError(t, m.Run(ctx, nil, always[large](0)), cgt.ErrLimit, "1000000 moves")
	if bytes := testkit.LiveHeap() - before; bytes > 250<<20 || plays != 1_000_000 {
		t.Errorf("the match took %d bytes and %d calls of Play", bytes, plays)
	}
	testkit.WantError(t, m.Play(0), cgt.ErrLimit)
	testkit.Equal(t, "Undo", m.Undo(), true)
	testkit.Equal(t, "the position", m.Position().count, 999_999)
	testkit.Must(0, m.Play(0))
}

func TestMistakesPanicWithAMessage(t *testing.T) {
	elsewhere := func(f func()) any {
		p := make(chan any)
		go func() { p <- testkit.PanicOf(f) }()
		return <-p
	}
	panics := map[string]any{
		"nil Rules":  testkit.PanicOf(func() { _, _ = match.New[int, int](nil, 0) }),
		"match.New":  testkit.PanicOf(func() { new(match.Match[int, int]).Over() }),
		"nil Player": testkit.PanicOf(func() { match.Follow[int, int](chart{}, nil) }),
	}
	var m *match.Match[int, int]
	m = start(funcs[int, int]{play: func(*int, int) { panics["overlapping"] = elsewhere(func() { m.Moves() }) }}, 0)
	testkit.Must(0, m.Run(ctx, nil, func(context.Context, *match.Match[int, int]) (int, error) {
		testkit.Equal(t, "a player's helper reads the match", elsewhere(func() { m.Position() }), nil)
		panics["each Match"] = elsewhere(func() { m.Undo() })
		return 0, nil
	}))
	for want, p := range panics {
		if text, _ := p.(string); !strings.HasPrefix(text, "cgt: ") || !strings.Contains(text, want) {
			t.Errorf("the panic %v does not say %q", p, want)
		}
	}
}
