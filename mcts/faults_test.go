package mcts_test

// Faults that Monte Carlo searches are known for. Negating the value across an extra turn is in TestSmallProofs.

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames/arcade"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

// lottery returns a throw that goes to the first end so many times in ten, and otherwise to the second.
func lottery(tenths, first, second int) vertex {
	return turn(match.Chance, append(slices.Repeat([]int{first}, tenths), slices.Repeat([]int{second}, 10-tenths)...)...)
}

func TestItDoesNotCountOnAMistake(t *testing.T) {
	for me := range 2 {
		// After 1 the opponent has three bad moves and a good one. Luck keeps every line from a proof.
		g := graph{
			turn(me, 1, 2), turn(1-me, 3, 4, 5, 6), lottery(6, 7, 8),
			lottery(9, 7, 8), lottery(9, 7, 8), lottery(9, 7, 8), lottery(2, 7, 8), wonBy(me), wonBy(1 - me),
		}
		best := testkit.Must(seeded(g, 1).Think(ctx, after(g, 0), simulations(2000)))
		testkit.Equal(t, "the move", best.Move, 2)
		wantNear(t, "the score", best.Score, 0.6, 0.02)
	}
}

func TestItTakesAndBlocksAWinInOne(t *testing.T) {
	for seed := range uint64(10) {
		for _, n := range []int{-1, 1, 10, 1000} {
			m := after(connectFour, arcade.RowsBoard{}, 0, 6, 0, 6, 0)
			bot := seeded(connectFour, seed)
			testkit.Equal(t, "the block", testkit.Must(bot.Think(ctx, m, simulations(n))).Move, 0)
			testkit.Must(0, m.Play(6))
			best := testkit.Must(bot.Think(ctx, m, simulations(n)))
			best.Effort = 0
			testkit.Equal(t, "the win", best, match.Advice[int]{Move: 0, Line: []int{0}, Score: 1, Outcome: cgt.Win})
		}
	}
}

func TestThereIsAMoveWithNoSimulation(t *testing.T) {
	ended, cancel := context.WithCancel(ctx)
	cancel()
	for _, c := range []struct {
		ctx   context.Context
		limit mcts.Limit
	}{{ctx, mcts.Limit{Time: -1}}, {ctx, mcts.Limit{Time: 1}}, {ctx, simulations(-1)}, {ended, mcts.Limit{}}} {
		m := after(connectFour, arcade.RowsBoard{}, 0, 0, 0, 0, 0, 0)
		ranked, err := seeded(connectFour, 1).Rank(c.ctx, m, c.limit)
		if !errors.Is(err, c.ctx.Err()) || len(ranked) != 6 || totalEffort(ranked) != 0 {
			t.Errorf("%+v gave %+v and %v", c.limit, ranked, err)
		}
		checkLines(t, m, ranked...)
	}
}

// treadmill never ends. Its position is a slice, so the match calls no draw by repetition.
type treadmill struct{ moves []int }

func (treadmill) Copy(dst, src *[]int)                     { *dst = append((*dst)[:0], *src...) }
func (treadmill) Turn(s *[]int) int                        { return (*s)[0] }
func (g treadmill) AppendMoves(dst []int, _ *[]int) []int  { return append(dst, g.moves...) }
func (treadmill) Play(s *[]int, _ int)                     { (*s)[0] ^= 1 }
func (treadmill) Winner(*[]int) (player int, decided bool) { panic("there is no end") }

func TestCyclesEnd(t *testing.T) {
	for _, g := range []treadmill{{[]int{1}}, {[]int{1, 2}}} {
		best := testkit.Must(seeded(g, 1).Think(ctx, after(g, []int{0}), simulations(1500)))
		if best.Score != 0.5 || best.Outcome != cgt.Unknown || len(best.Line) > 600 {
			t.Errorf("got a score of %v, %v and a line of %d", best.Score, best.Outcome, len(best.Line))
		}
	}
	for _, g := range []graph{{turn(0, 1), turn(1, 0)}, {turn(0, 1), turn(match.Chance, 0, 1)}} {
		m := after(g, 0)
		best := testkit.Must(seeded(g, 1).Think(ctx, m, simulations(1500)))
		checkLines(t, m, best)
		testkit.Equal(t, "the score", best.Score, 0.5)
		testkit.Equal(t, "the outcome", best.Outcome, cgt.Unknown)
	}
}

func TestItRepeatsOnlyWhenBehind(t *testing.T) {
	for tenths, want := range map[int]int{7: 2, 3: 1} {
		g := graph{turn(0, 1, 2), turn(1, 0), lottery(tenths, 3, 4), wonBy(0), wonBy(1)}
		for seed := range uint64(5) {
			testkit.Equal(t, "the move", testkit.Must(seeded(g, seed).Think(ctx, after(g, 0, 1, 0), simulations(500))).Move, want)
		}
	}
}

// crossroads has four moves, each of which leads back to the start.
var crossroads = graph{turn(0, 1, 2, 3, 4), turn(1, 0), turn(1, 0), turn(1, 0), turn(1, 0)}

func TestVirtualLossSpreadsTheWorkers(t *testing.T) {
	const workers = 4
	var arrived, places atomic.Int32
	together := make(chan struct{})
	opts := mcts.Options[int, int]{Workers: workers, Evaluate: func(s *int, _ int) float64 {
		if n := arrived.Add(1); n <= workers {
			places.Or(1 << *s)
			if n == workers {
				close(together)
			}
			<-together // so the first simulation of each is under way at once
		}
		return 0.5
	}}
	testkit.Must(mcts.New(crossroads, &opts).Think(ctx, after(crossroads, 0), simulations(100)))
	testkit.Equal(t, "the positions of the first simulations", places.Load(), 0b11110)
}

func TestNoVirtualLossIsLeft(t *testing.T) {
	for _, workers := range []int{1, 4} {
		var calls, finished atomic.Int64
		opts := mcts.Options[arcade.HexBoard, uint16]{Workers: workers, Evaluate: func(*arcade.HexBoard, int) float64 {
			if calls.Add(1)%200 == 0 {
				panic("a bug")
			}
			finished.Add(1)
			return 1
		}}
		g := arcade.Hex{Side: 6}
		bot, m := mcts.New(g, &opts), after(g, g.Start())
		for range 5 {
			testkit.Equal(t, "the panic", testkit.PanicOf(func() { _, _ = bot.Think(ctx, m, mcts.Limit{}) }), "a bug")
		}
		for _, a := range testkit.Must(bot.Rank(ctx, m, simulations(-1))) {
			if a.Effort > 0 && a.Score != 1 {
				t.Errorf("every simulation was a win, but %d workers left %+v", workers, a)
			}
		}
		ranked := testkit.Must(mcts.New(g, &mcts.Options[arcade.HexBoard, uint16]{Workers: workers}).Rank(ctx, m, simulations(777)))
		testkit.Equal(t, "the simulations", totalEffort(ranked), 777)
	}
}

func TestATreeIsKeptOnlyForItsOwnGame(t *testing.T) {
	// The same two moves lead on from either start, and the other one wins.
	g := graph{turn(0, 2, 3), turn(1, 2, 3), turn(0, 4), turn(0, 5), wonBy(0), wonBy(1)}
	bot := seeded(g, 1)
	for _, start := range []int{0, 1, 0} {
		testkit.Equal(t, "the move", testkit.Must(bot.Think(ctx, after(g, start), simulations(100))).Move, 2+start)
	}

	m, four := after(connectFour, arcade.RowsBoard{}), seeded(connectFour, 1)
	kept := func() int64 { return totalEffort(testkit.Must(four.Rank(ctx, m, simulations(1)))) - 1 }
	best := testkit.Must(four.Think(ctx, m, simulations(2000)))
	testkit.Must(0, m.Play(best.Move))
	if n := kept(); n < best.Effort-2 || n > best.Effort {
		t.Errorf("%d of the move's %d simulations were kept", n, best.Effort)
	}
	m.Undo()
	testkit.Must(0, m.Play((best.Move+1)%7))
	testkit.Equal(t, "the simulations kept after another move", kept(), 0)
}

// stammering lists its first move three more times.
type stammering struct{ *arcade.Rows }

func (g stammering) AppendMoves(dst []int, b *arcade.RowsBoard) []int {
	if dst = g.Rows.AppendMoves(dst, b); len(dst) > 0 {
		dst = append(dst, dst[0], dst[0], dst[0])
	}
	return dst
}

func TestAMoveListedTwiceCountsOnceForAPlayer(t *testing.T) {
	for _, playout := range []func(*arcade.RowsBoard, []int, *rand.Rand) int{
		nil, func(_ *arcade.RowsBoard, moves []int, rng *rand.Rand) int { return moves[rng.IntN(len(moves))] },
	} {
		rank := func(r match.Rules[arcade.RowsBoard, int]) []match.Advice[int] {
			opts := mcts.Options[arcade.RowsBoard, int]{Rand: testkit.Seeded(1), Playout: playout}
			return testkit.Must(mcts.New(r, &opts).Rank(ctx, after(r, arcade.RowsBoard{}), simulations(500)))
		}
		testkit.Equal(t, "the ranking", rank(stammering{connectFour}), rank(connectFour))
	}
}

func TestAMoveListedTwiceCountsTwiceForChance(t *testing.T) {
	g := graph{turn(0, 1), lottery(8, 2, 3), wonBy(0), wonBy(1)}
	wantNear(t, "the score in the tree", testkit.Must(seeded(g, 1).Think(ctx, after(g, 0), simulations(1000))).Score, 0.8, 0.01)
	var sum float64
	for seed := range uint64(400) {
		sum += testkit.Must(seeded(g, seed).Think(ctx, after(g, 0), simulations(1))).Score
	}
	wantNear(t, "the score in playouts", sum/400, 0.8, 0.06)
}
