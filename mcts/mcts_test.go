package mcts_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames/arcade"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

type rowsOptions = mcts.Options[arcade.RowsBoard, int]

func TestErrors(t *testing.T) {
	g := graph{turn(0, 1, 2), turn(match.Chance, 3), turn(1, 3, 4), wonBy(0), turn(0, 5), turn(-5, 3)}
	bot := seeded(g, 1)
	testkit.WantError(t, testkit.ErrOf(bot.Think(ctx, after(g, 3), mcts.Limit{})), cgt.ErrGameOver)
	testkit.WantError(t, testkit.ErrOf(bot.Rank(ctx, after(g, 1), mcts.Limit{})), cgt.ErrIllegalMove, "chance")
	testkit.WantError(t, testkit.ErrOf(bot.Player(mcts.Limit{})(ctx, after(g, 1))), cgt.ErrIllegalMove)
	testkit.WantError(t, testkit.ErrOf(bot.Rank(ctx, after(g, 0), mcts.Limit{})), cgt.ErrInvalidGame, "Turn gave -5")

	m := after(connectFour, arcade.RowsBoard{})
	for _, estimate := range []float64{-0.1, 1.1, math.NaN()} {
		bot := mcts.New(connectFour, &rowsOptions{Evaluate: func(*arcade.RowsBoard, int) float64 { return estimate }})
		testkit.WantError(t, testkit.ErrOf(bot.Think(ctx, m, mcts.Limit{})), cgt.ErrInvalidGame, "Evaluate gave "+fmt.Sprint(estimate))
	}
	cheat := mcts.New(connectFour, &rowsOptions{Playout: func(_ *arcade.RowsBoard, moves []int, _ *rand.Rand) int {
		moves[0] = 9
		return 9
	}})
	testkit.WantError(t, testkit.ErrOf(cheat.Think(ctx, m, mcts.Limit{})), cgt.ErrInvalidGame, "Playout chose 9")
	testkit.Equal(t, "the history", len(m.History()), 0)
}

func TestMistakesPanic(t *testing.T) {
	m := after(connectFour, arcade.RowsBoard{})
	var bot *mcts.Bot[arcade.RowsBoard, int]
	think := func() any { return testkit.PanicOf(func() { _, _ = bot.Think(ctx, m, simulations(1)) }) }
	panics := make(chan any, 5)
	bot = mcts.New(connectFour, &rowsOptions{Evaluate: func(*arcade.RowsBoard, int) float64 {
		other := make(chan any)
		go func() { other <- think() }()
		panics <- <-other
		panics <- think()
		return 0.5
	}})
	testkit.Equal(t, "the outer call's panic", think(), nil)
	panics <- testkit.PanicOf(func() { mcts.New[int, int](nil, nil) })
	panics <- testkit.PanicOf(func() { mcts.New(connectFour, &rowsOptions{Exploration: -1}) })
	panics <- testkit.PanicOf(func() { _, _ = bot.Think(ctx, nil, mcts.Limit{}) })
	for range cap(panics) {
		if text, _ := (<-panics).(string); !strings.HasPrefix(text, "cgt: ") {
			t.Errorf("got the panic %q", text)
		}
	}
}

func TestASeedRepeatsAGameAndOthersDiffer(t *testing.T) {
	play := func(seed uint64) string {
		g := arcade.Clobber{}
		m, player := after(g, g.Start()), seeded(g, seed).Player(simulations(100))
		testkit.Must(0, m.Run(ctx, nil, player, player))
		return fmt.Sprint(m.History())
	}
	testkit.Equal(t, "the second game", play(1), play(1))
	if play(1) == play(2) {
		t.Error("two seeds gave one game")
	}
	g, chosen := graph{turn(0, 1, 2, 3), wonBy(0), wonBy(0), wonBy(1)}, map[int]bool{}
	for seed := range uint64(20) {
		chosen[testkit.Must(seeded(g, seed).Think(ctx, after(g, 0), mcts.Limit{})).Move] = true
	}
	testkit.Equal(t, "the wins chosen", chosen, map[int]bool{1: true, 2: true})
}

func TestLimits(t *testing.T) {
	g := graph{turn(0, 1), lottery(5, 2, 3), wonBy(0), wonBy(1)}
	m := after(g, 0)
	testkit.Equal(t, "the default", testkit.Must(seeded(g, 1).Think(ctx, m, mcts.Limit{})).Effort, 100_000)
	testkit.Equal(t, "the first reached", testkit.Must(seeded(g, 1).Think(ctx, m, mcts.Limit{Time: time.Hour, Simulations: 5})).Effort, 5)
	testkit.Equal(t, "an only move", testkit.Must(seeded(g, 1).Player(mcts.Limit{Time: time.Hour})(ctx, m)), 1)
	won := graph{turn(0, 1, 2), turn(1, 3), turn(1, 0), wonBy(0)}
	testkit.Equal(t, "a proof", testkit.Must(seeded(won, 1).Think(ctx, after(won, 0), mcts.Limit{Time: time.Hour})).Outcome, cgt.Win)
}

// Under WebAssembly this hangs unless the search reads the clock and lets timers fire.
func TestDeadlinesEndTheSearch(t *testing.T) {
	for _, workers := range []int{1, 2} {
		bot, m := mcts.New(connectFour, &rowsOptions{Workers: workers}), after(connectFour, arcade.RowsBoard{})
		checkLines(t, m, testkit.Must(bot.Think(ctx, m, mcts.Limit{Time: 10 * time.Millisecond})))
		soon, cancel := context.WithTimeout(ctx, 10*time.Millisecond)
		best, err := bot.Think(soon, m, mcts.Limit{Time: time.Hour})
		cancel()
		testkit.WantError(t, err, context.DeadlineExceeded)
		checkLines(t, m, best)
	}
}

func TestProgress(t *testing.T) {
	for _, workers := range []int{1, 2} {
		running, cancel := context.WithCancel(ctx)
		var reports []match.Advice[int]
		bot := mcts.New(connectFour, &rowsOptions{Workers: workers, Progress: func(best match.Advice[int]) {
			if reports = append(reports, best); best.Effort > 0 {
				cancel()
			}
		}})
		m := after(connectFour, arcade.RowsBoard{})
		testkit.WantError(t, testkit.ErrOf(bot.Think(running, m, mcts.Limit{Time: time.Hour})), context.Canceled)
		cancel()
		checkLines(t, m, reports[len(reports)-1])
	}
}

// spelling goes on for ever, and its moves are long strings. The first letter chosen decides it.
type spelling struct{}

type spelt struct {
	first byte
	plies int
}

func (spelling) Turn(s *spelt) int { return s.plies % 2 }
func (spelling) AppendMoves(dst []string, _ *spelt) []string {
	return append(dst, strings.Repeat("a", 200), strings.Repeat("b", 200), strings.Repeat("c", 200))
}
func (spelling) Winner(*spelt) (int, bool) { panic("there is no end") }
func (spelling) Play(s *spelt, word string) {
	if s.plies++; s.plies == 1 {
		s.first = word[0]
	}
}

func (spelling) evaluate(s *spelt, player int) float64 {
	chance := map[byte]float64{'a': 0.5, 'b': 0.6, 'c': 0.3}[s.first]
	return [2]float64{chance, 1 - chance}[player]
}

func TestEvaluateStandsInForPlayouts(t *testing.T) {
	g := spelling{}
	bot := mcts.New(g, &mcts.Options[spelt, string]{Evaluate: g.evaluate, Rand: testkit.Seeded(1)})
	for i, a := range testkit.Must(bot.Rank(ctx, after(g, spelt{}), simulations(1000))) {
		testkit.Equal(t, "a move", a.Move[0], "bac"[i])
		wantNear(t, "its score", a.Score, []float64{0.6, 0.5, 0.3}[i], 1e-9)
	}
}

func TestExplorationWidensTheSearch(t *testing.T) {
	g := spelling{}
	worst := func(exploration float64) int64 {
		bot := mcts.New(g, &mcts.Options[spelt, string]{Evaluate: g.evaluate, Exploration: exploration, Rand: testkit.Seeded(1)})
		return testkit.Must(bot.Rank(ctx, after(g, spelt{}), simulations(900)))[2].Effort
	}
	if usual, wide := worst(0), worst(50); usual > 50 || wide < 250 {
		t.Errorf("the worst move had %d simulations by default, and %d with much exploration", usual, wide)
	}
}

func TestPlayoutChoosesThePlayersMoves(t *testing.T) {
	g := graph{turn(0, 1), turn(match.Chance, 2), turn(1, 3, 4), turn(1, 5), turn(1, 6), wonBy(0), wonBy(1)}
	for pick, score := range []float64{1, 0} {
		bot := mcts.New(g, &mcts.Options[int, int]{Playout: func(s *int, moves []int, _ *rand.Rand) int {
			if g.Turn(s) == match.Chance {
				t.Error("Playout was asked for a move of chance")
			}
			return moves[min(pick, len(moves)-1)]
		}})
		testkit.Equal(t, "the score", testkit.Must(bot.Think(ctx, after(g, 0), simulations(1))).Score, score)
	}
}

func TestADrawIsSharedAmongThePlayers(t *testing.T) {
	g := graph{turn(0, 1), turn(1, 2), turn(2, 3), wonBy(nobody)}
	testkit.Equal(t, "the score", testkit.Must(seeded(g, 1).Think(ctx, after(g, 0), mcts.Limit{})).Score, 1.0/3)
}

func TestLongGamesArePlayedOut(t *testing.T) {
	// The first move decides the game, which lasts 3,000 more.
	const length = 3000
	g := graph{turn(0, 1, 2)}
	for i := 1; i < 2*length; i += 2 {
		g = append(g, turn(0, i+2), turn(0, i+3))
	}
	g = append(g, wonBy(1), wonBy(0))
	if best := testkit.Must(seeded(g, 1).Think(ctx, after(g, 0), simulations(300))); best.Move != 2 || best.Score < 0.8 {
		t.Errorf("got the move %d with a score of %v", best.Move, best.Score)
	}
}

func checkMemory[S any, M comparable](t *testing.T, r match.Rules[S, M], start S, opts mcts.Options[S, M]) {
	m, n := after(r, start), testkit.Size(15_000, 5000)
	before := testkit.LiveHeap()
	bot := mcts.New(r, &opts)
	for range 3 {
		ranked := testkit.Must(bot.Rank(ctx, m, simulations(n)))
		if total := totalEffort(ranked); total < int64(n) || len(ranked[0].Line) < 2 {
			t.Fatalf("a full bot made %d of %d simulations, and expects %v", total, n, ranked[0].Line)
		}
		checkLines(t, m, ranked...)
		testkit.Must(0, m.Play(ranked[0].Move))
		if live := testkit.LiveHeap() - before; live > opts.MaxMemory+16<<10 || live < opts.MaxMemory/2 {
			t.Errorf("%d bytes are live under a limit of %d", live, opts.MaxMemory)
		}
	}
	runtime.KeepAlive(bot)
}

func TestAFullBotGoesOnWithinItsMemory(t *testing.T) {
	hex := arcade.Hex{Side: 7}
	checkMemory(t, hex, hex.Start(), mcts.Options[arcade.HexBoard, uint16]{MaxMemory: 512 << 10})
	checkMemory(t, connectFour, arcade.RowsBoard{}, rowsOptions{MaxMemory: 256 << 10, Workers: 3})
	checkMemory(t, spelling{}, spelt{}, mcts.Options[spelt, string]{MaxMemory: 512 << 10, Evaluate: spelling{}.evaluate})

	m := after(connectFour, arcade.RowsBoard{})
	tiny := mcts.New(connectFour, &rowsOptions{MaxMemory: 1})
	testkit.Equal(t, "the simulations with no room", totalEffort(testkit.Must(tiny.Rank(ctx, m, simulations(500)))), 500)
}

func TestASimulationAllocatesNothing(t *testing.T) {
	g := arcade.Hex{Side: 5}
	bot := seeded(g, 1)
	allocations := testing.AllocsPerRun(2, func() { testkit.Must(bot.Think(ctx, after(g, g.Start()), simulations(5000))) })
	if allocations > 150 {
		t.Errorf("5,000 simulations in a used arena made %v allocations", allocations)
	}
}
