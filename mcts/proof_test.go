package mcts_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testgames/arcade"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

// drawGraph draws a game that starts at 0. The turns come in any order, and moves may be listed twice.
func drawGraph(t *rapid.T, size int, turns []int, cycles bool) graph {
	g := make(graph, rapid.IntRange(4, size).Draw(t, "size"))
	for i := range g {
		if i >= len(g)-2 || i > 0 && rapid.IntRange(0, 5).Draw(t, "end") == 5 {
			g[i] = wonBy(rapid.IntRange(nobody, slices.Max(turns)).Draw(t, "winner"))
			continue
		}
		to := rapid.IntRange(i+1, min(i+5, len(g)-1))
		if cycles {
			to = rapid.IntRange(0, min(i+3, len(g)-1))
		}
		g[i] = turn(rapid.SampledFrom(turns).Draw(t, "turn"), rapid.SliceOfN(to, 1, 3).Draw(t, "moves")...)
	}
	return g
}

// forces reports for each position whether a player can force a win, against all others and the worst of luck.
func (g graph) forces(player int) []bool {
	won := make([]bool, len(g))
	for range g {
		for i, v := range g {
			wins := 0
			for _, to := range v.Moves {
				if won[to] {
					wins++
				}
			}
			if len(v.Moves) == 0 {
				won[i] = v.Player == player
			} else {
				won[i] = wins == len(v.Moves) || wins > 0 && v.Player == player
			}
		}
	}
	return won
}

// outcome solves a position of a game for two, whatever came before it.
func (g graph) outcome(player, s int) cgt.Outcome {
	switch {
	case g.forces(player)[s]:
		return cgt.Win
	case g.forces(1 - player)[s]:
		return cgt.Loss
	}
	return cgt.Draw
}

// wins reports whether a player can force a win in the match itself, with its history and its draws by repetition.
func wins(m *match.Match[int, int], player int) bool {
	if m.Over() {
		winner, ok := m.Winner()
		return ok && winner == player
	}
	mine := m.Turn() == player
	for _, move := range m.Moves() {
		testkit.Must(0, m.Play(move))
		won := wins(m, player)
		m.Undo()
		if won == mine {
			return won
		}
	}
	return !mine
}

// wander plays and takes back moves at random, and asks one bot at each player's turn.
func wander(t *rapid.T, g graph, opts mcts.Options[int, int], ask func(*mcts.Bot[int, int], *match.Match[int, int])) {
	opts.Rand = testkit.Seeded(rapid.Uint64().Draw(t, "seed"))
	bot, m := mcts.New(g, &opts), after(g, 0)
	for range 10 {
		if !m.Over() && m.Turn() != match.Chance {
			ask(bot, m)
		}
		if m.Over() || rapid.IntRange(0, 7).Draw(t, "undo") == 7 {
			m.Undo()
		} else {
			testkit.Must(0, m.Play(rapid.SampledFrom(m.Moves()).Draw(t, "move")))
		}
	}
}

func TestProofsAreTrueAtAnyLimit(t *testing.T) {
	proofs := 0
	testkit.Repeated(t, func(t *rapid.T) {
		g := drawGraph(t, 24, []int{0, 1}, rapid.Bool().Draw(t, "cycles"))
		opts := mcts.Options[int, int]{
			Workers:   rapid.SampledFrom([]int{1, 1, 1, 3}).Draw(t, "workers"),
			MaxMemory: rapid.SampledFrom([]int64{1 << 20, 12 << 10}).Draw(t, "memory"),
		}
		wander(t, g, opts, func(bot *mcts.Bot[int, int], m *match.Match[int, int]) {
			stop := testkit.StopAtPoll(rapid.IntRange(-100, 100).Draw(t, "poll"))
			if opts.Workers > 1 {
				stop = ctx
			}
			ranked, _ := bot.Rank(stop, m, simulations(rapid.IntRange(1, 150).Draw(t, "simulations")))
			testkit.Equal(t, "the number of moves", len(ranked), len(m.Moves()))
			checkLines(t, m, ranked...)
			for _, a := range ranked {
				if a.Outcome != cgt.Unknown {
					proofs++
					testkit.Equal(t, "an outcome", a.Outcome, g.outcome(m.Turn(), a.Move))
				}
			}
		})
	})
	if proofs < 100 {
		t.Errorf("only %d proofs were checked", proofs)
	}
}

func TestEveryMoveOfASmallGameIsProved(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := drawGraph(t, 14, []int{0, 1}, false)
		wander(t, g, mcts.Options[int, int]{MaxMemory: 1 << 20}, func(bot *mcts.Bot[int, int], m *match.Match[int, int]) {
			testkit.Equal(t, "the best outcome", testkit.Must(bot.Think(ctx, m, mcts.Limit{})).Outcome, g.outcome(m.Turn(), m.Position()))
			for _, a := range testkit.Must(bot.Rank(ctx, m, mcts.Limit{})) {
				testkit.Equal(t, "an outcome", a.Outcome, g.outcome(m.Turn(), a.Move))
			}
		})
	})
}

func TestProofsKnowTheRepetitionsOfTheMatch(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := drawGraph(t, 6, []int{0, 1}, true)
		wander(t, g, mcts.Options[int, int]{MaxMemory: 1 << 22}, func(bot *mcts.Bot[int, int], m *match.Match[int, int]) {
			best := testkit.Must(bot.Think(ctx, m, mcts.Limit{}))
			testkit.Equal(t, "a win", best.Outcome == cgt.Win, wins(m, m.Turn()))
			testkit.Equal(t, "a loss", best.Outcome == cgt.Loss, wins(m, 1-m.Turn()))
		})
	})
}

func TestProofsWithChanceAndThreePlayers(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := drawGraph(t, 10, []int{0, 1, 2, match.Chance}, false)
		wander(t, g, mcts.Options[int, int]{MaxMemory: 1 << 20}, func(bot *mcts.Bot[int, int], m *match.Match[int, int]) {
			for _, a := range testkit.Must(bot.Rank(ctx, m, simulations(testkit.Size(300, 150)))) {
				for player := range 3 {
					// A win that rests on nobody's luck or goodwill is a win for that player, and a loss for the others.
					forced, mine := g.forces(player)[a.Move], player == m.Turn()
					if mine && !forced && a.Outcome == cgt.Win || forced && a.Outcome == cgt.Draw || forced && mine && a.Outcome == cgt.Loss {
						t.Fatalf("%+v, though that player %d forces a win is %v", a, player, forced)
					}
				}
			}
		})
	})
}

func TestProofsAgreeWithSolveAndRestOnNoHorizon(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := testgames.DrawGraph(t)
		start := len(g.Moves) - 1
		table, rules := testkit.Must(cgt.Solve(ctx, g, start)), match.FromGame(g)
		m := after(rules, match.Turned[int]{Position: start})
		if m.Over() {
			return
		}
		for _, a := range testkit.Must(seeded(rules, 1).Rank(ctx, m, simulations(300))) {
			if a.Outcome != cgt.Unknown {
				testkit.Equal(t, "an outcome", a.Outcome, table.Outcome(a.Move).Opposite())
			}
		}
	})
}

func TestAProvedWinIsFinished(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := drawGraph(t, 16, []int{0, 1}, true)
		m, bot := after(g, 0), seeded(g, 1)
		if testkit.Must(bot.Think(ctx, m, simulations(300))).Outcome != cgt.Win {
			return
		}
		me, other := m.Turn(), match.RandomPlayer(g, testkit.Seeded(rapid.Uint64().Draw(t, "seed")))
		players := []match.Player[int, int]{other, other}
		players[me] = bot.Player(mcts.Limit{Time: -1}) // it has only the proof to go by
		testkit.Must(0, m.Run(ctx, nil, players...))
		if winner, ok := m.Winner(); !ok || winner != me {
			t.Fatalf("the game went %v", m.History())
		}
	})
}

func TestSmallProofs(t *testing.T) {
	for name, c := range map[string]struct {
		game    graph
		move    int
		outcome cgt.Outcome
	}{
		"an extra turn does not negate the value": {
			graph{turn(0, 1, 2), turn(1, 4, 5), turn(0, 3, 5), turn(0, 4, 5), wonBy(0), wonBy(1)}, 2, cgt.Win,
		},
		"the loser holds out longest": {
			graph{turn(0, 4, 3, 1), turn(1, 2), turn(0, 3), turn(1, 4), wonBy(1)}, 1, cgt.Loss,
		},
		"every throw wins": {
			graph{turn(0, 1, 2), turn(match.Chance, 3, 3, 5), turn(match.Chance, 3, 4), wonBy(0), turn(1, 3), wonBy(1)}, 2, cgt.Win,
		},
		"one throw in ten loses": {
			graph{turn(0, 1, 3), turn(match.Chance, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3), wonBy(0), wonBy(1)}, 1, cgt.Unknown,
		},
		"a good chance is better than a sure draw": {
			graph{turn(0, 4, 1), turn(match.Chance, 2, 2, 3), wonBy(0), wonBy(1), wonBy(nobody)}, 1, cgt.Unknown,
		},
		"a sure draw is better than a poor chance": {
			graph{turn(0, 1, 4), turn(match.Chance, 2, 3, 3), wonBy(0), wonBy(1), wonBy(nobody)}, 4, cgt.Draw,
		},
		"the mover can only choose who else wins": {
			graph{turn(0, 1), turn(0, 2, 3), wonBy(1), wonBy(2)}, 1, cgt.Loss,
		},
		"a player who has lost may give the game to either": {
			graph{turn(0, 3, 1), turn(1, 2, 3), wonBy(0), wonBy(2)}, 1, cgt.Unknown,
		},
		"a player past the last that proofs can name still wins": {
			graph{turn(99, 1, 2), wonBy(35), wonBy(99)}, 2, cgt.Unknown,
		},
	} {
		t.Run(name, func(t *testing.T) {
			best := testkit.Must(seeded(c.game, 1).Think(ctx, after(c.game, 0), simulations(1000)))
			if best.Move != c.move || best.Outcome != c.outcome {
				t.Errorf("got %+v, want the move %d and %v", best, c.move, c.outcome)
			}
		})
	}
}

func TestTicTacToeIsProvedADrawWithinTheDefaultLimit(t *testing.T) {
	testkit.Long(t)
	m := after(ticTacToe, arcade.RowsBoard{})
	best := testkit.Must(seeded(ticTacToe, 1).Think(ctx, m, mcts.Limit{}))
	if best.Outcome != cgt.Draw || best.Score != 0.5 || len(best.Line) != 9 {
		t.Errorf("got %+v", best)
	}
}
