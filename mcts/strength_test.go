package mcts_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/cgt/cgt/internal/testgames/arcade"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

// A contest is a game of any types, with what the tests and benchmarks do with it.
type contest struct {
	name    string
	players int
	// duel plays the bot against the textbook search, or against itself with one worker if it has several.
	duel     func(games, workers int, mine, theirs mcts.Limit) (share float64)
	bot      func(workers int, limit mcts.Limit)
	textbook func(limit mcts.Limit)
}

func contests() []contest {
	hex, pawns, sliders := arcade.Hex{Side: 9}, arcade.Breakthrough{}, arcade.Sliders{}
	return []contest{
		enter("hex", 2, hex, hex.Start()),
		enter("gomoku", 2, &arcade.Rows{Width: 8, Height: 7, Length: 5, Players: 2}, arcade.RowsBoard{}),
		enter("breakthrough", 2, pawns, pawns.Start()),
		enter("othello", 2, arcade.Othello{}, arcade.Othello{}.Start()),
		enter("sliders", 2, sliders, sliders.Start()),
		enter("connect-four", 2, connectFour, arcade.RowsBoard{}),
		enter("connect-four-for-three", 3, &arcade.Rows{Width: 8, Height: 7, Length: 4, Players: 3, Gravity: true}, arcade.RowsBoard{}),
		enter("dots-and-boxes", 2, arcade.Boxes{}, arcade.Lines{}),
		enter("kalah", 2, arcade.Kalah{}, arcade.Kalah{}.Start(4)),
		enter("clobber", 2, arcade.Clobber{}, arcade.Clobber{}.Start()),
		enter("pig", 2, arcade.Pig{Target: 40}, arcade.Points{}),
	}
}

func enter[S any, M comparable](name string, players int, g arcade.Game[S, M], start S) contest {
	rng := testkit.Seeded(1)
	bot := func(workers int) *mcts.Bot[S, M] {
		return mcts.New(g, &mcts.Options[S, M]{Workers: workers, Rand: rng})
	}
	duel := func(games, workers int, mine, theirs mcts.Limit) (share float64) {
		for game := range games {
			m, seats := after(g, start), make([]match.Player[S, M], players)
			for seat := range seats {
				switch {
				case seat == game%players:
					seats[seat] = bot(workers).Player(mine)
				case workers > 1:
					seats[seat] = bot(1).Player(theirs)
				default:
					seats[seat] = textbook(g, theirs, rng)
				}
			}
			testkit.Must(0, m.Run(ctx, rng, seats...))
			if winner, ok := m.Winner(); !ok {
				share += 1 / float64(players)
			} else if winner == game%players {
				share++
			}
		}
		return share / float64(games)
	}
	return contest{
		name, players, duel,
		func(workers int, limit mcts.Limit) { testkit.Must(bot(workers).Think(ctx, after(g, start), limit)) },
		func(limit mcts.Limit) { testkit.Must(textbook(g, limit, rng)(ctx, after(g, start))) },
	}
}

func textbook[S any, M comparable](g arcade.Game[S, M], limit mcts.Limit, rng *rand.Rand) match.Player[S, M] {
	return func(_ context.Context, m *match.Match[S, M]) (M, error) {
		deadline, search := time.Now().Add(limit.Time), arcade.NewTextbook(g, m.Position(), rng)
		for n := int64(0); n == 0 || n < limit.Simulations || time.Until(deadline) > 0; n += 10 {
			for range 10 {
				search.Simulate()
			}
		}
		return search.Best(), nil
	}
}

// So few games show only a gross fault. BenchmarkStrength measures.
func TestItBeatsTheTextbookWithAsManySimulations(t *testing.T) {
	testkit.Long(t)
	least := map[string]float64{"hex": 0.9, "gomoku": 0.8, "breakthrough": 0.7}
	var sum float64
	for _, c := range contests() {
		share := c.duel(12, 1, simulations(200), simulations(200))
		sum += share
		if share < least[c.name] {
			t.Errorf("%s: the bot took %.2f of the points", c.name, share)
		}
	}
	if mean := sum / float64(len(contests())); mean < 0.62 {
		t.Errorf("the bot took %.2f of the points in all", mean)
	}
}

func TestWorkersPlayWholeGames(t *testing.T) {
	var sum float64
	for _, c := range contests() {
		sum += c.duel(testkit.Size(4, 1), 3, simulations(testkit.Size(200, 50)), simulations(-1))
	}
	if mean := sum / float64(len(contests())); mean < 0.6 {
		t.Errorf("three workers took %.2f of the points from a bot that makes no simulation", mean)
	}
}

// BenchmarkSimulations searches the start of each game.
func BenchmarkSimulations(b *testing.B) {
	const n = 20_000
	for _, c := range contests() {
		run := func(who string, search func()) {
			b.Run(c.name+"/"+who, func(b *testing.B) {
				for b.Loop() {
					search()
				}
				b.ReportMetric(n*float64(b.N)/b.Elapsed().Seconds(), "sims/s")
			})
		}
		run("textbook", func() { c.textbook(simulations(n)) })
		run("workers=1", func() { c.bot(1, simulations(n)) })
		run("workers=2", func() { c.bot(2, simulations(n)) })
	}
}

func benchmarkDuels(b *testing.B, workers int) {
	for _, c := range contests() {
		for _, limit := range []mcts.Limit{{Time: 5 * time.Millisecond}, {Time: 100 * time.Millisecond}} {
			b.Run(fmt.Sprintf("%s/time=%v", c.name, limit.Time), func(b *testing.B) {
				var sum float64
				for b.Loop() {
					sum += c.duel(c.players, workers, limit, limit)
				}
				b.ReportMetric(sum/float64(b.N), "share")
			})
		}
	}
}

// BenchmarkStrength plays the textbook search at equal time. An iteration is one game from each seat.
func BenchmarkStrength(b *testing.B) { benchmarkDuels(b, 1) }

// BenchmarkTwoWorkers plays two workers against one at equal time.
func BenchmarkTwoWorkers(b *testing.B) { benchmarkDuels(b, 2) }
