package internal_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
	"github.com/cgt/cgt/minimax"
	"github.com/cgt/cgt/tablebase"
)

type (
	turned = match.Turned[int]
	player = match.Player[turned, int]
	bout   = match.Match[turned, int]
)

// errExcused stops a game that a player has not promised to win.
var errExcused = errors.New("excused")

// A trial is a game, and what is needed to make a player of it.
type trial struct {
	*rapid.T
	graph testgames.Graph
	rules match.Rules[turned, int]
	parts func(dst []int, n int) []int
	all   []int // positions
	rng   *rand.Rand
}

// everyPlayer has each player in the module but Nim's. One serves all the games of a trial.
var everyPlayer = map[string]func(x trial) player{
	"Table.Player":   func(x trial) player { return seat(x.table().Player(x.rng)) },
	"Table.Opponent": func(x trial) player { return seat(x.table().Opponent(x.rng, math.MaxInt)) },
	"Table.BestMove": func(x trial) player {
		table := testkit.Must(cgt.Tabulate(x.Context(), x.graph, cgt.Range(0, len(x.all))))
		return seat(func(_ context.Context, n int) (int, error) {
			move, _ := table.BestMove(n)
			return move, nil
		})
	},
	"Solver": func(x trial) player { return seat(cgt.NewSolver(x.graph, nil).Player(x.rng)) },
	"Solver with parts": func(x trial) player {
		p := cgt.NewSolver(x.graph, &cgt.Options[int]{AppendParts: x.parts}).Player(x.rng)
		return seat(func(ctx context.Context, n int) (int, error) {
			move, err := p(ctx, n)
			if errors.Is(err, cgt.ErrCycle) || errors.Is(err, cgt.ErrNotNormalPlay) {
				err = errExcused
			}
			return move, err
		})
	},
	"Follow": func(x trial) player {
		return match.Follow(x.rules, cgt.NewSolver(match.ToGame(x.rules), nil).Player(x.rng))
	},
	"tablebase": func(x trial) player {
		dir := testkit.Must(os.MkdirTemp("", "players"))
		db := testkit.Must(tablebase.Open(dir, tablebase.Config[int]{Name: "graph", Game: x.graph, Starts: x.all, Layer: func(int) int { return 0 }, Shards: 1}))
		x.Cleanup(func() { testkit.Must(0, errors.Join(db.Close(), os.RemoveAll(dir))) })
		testkit.Must(0, db.Solve(x.Context()))
		return seat(db.Player(x.rng))
	},
	"minimax.Engine": func(x trial) player { return seat(minimax.New(x.graph, nil).Player(minimax.Limit{})) },
	"minimax.Engine in a hurry": func(x trial) player {
		engine := minimax.New(x.graph, nil)
		return afterProof(seat(engine.Player(minimax.Limit{Depth: 1})), func(m *bout) cgt.Outcome {
			return testkit.Must(engine.Think(x.Context(), m.Position().Position, minimax.Limit{})).Outcome
		})
	},
	"minimax.Bot": func(x trial) player {
		return minimax.NewBot(x.rules, &minimax.BotOptions[turned, int]{Rand: x.rng}).Player(minimax.Limit{})
	},
	"minimax.Bot in a hurry": func(x trial) player {
		bot := minimax.NewBot(x.rules, &minimax.BotOptions[turned, int]{Rand: x.rng})
		return afterProof(bot.Player(minimax.Limit{Depth: 1}), func(m *bout) cgt.Outcome {
			return testkit.Must(bot.Think(x.Context(), m, minimax.Limit{})).Outcome
		})
	},
	"mcts in a hurry": func(x trial) player {
		bot := mcts.New(x.rules, &mcts.Options[turned, int]{Rand: x.rng})
		return afterProof(bot.Player(mcts.Limit{Simulations: 1}), func(m *bout) cgt.Outcome {
			return testkit.Must(bot.Think(x.Context(), m, mcts.Limit{Simulations: 300})).Outcome
		})
	},
}

func (x trial) table() *cgt.Table[int] {
	return testkit.Must(cgt.Solve(x.Context(), x.graph, x.all...))
}

// seat returns a player of a game as a player of its matches.
func seat[S comparable](p cgt.Player[S]) match.Player[match.Turned[S], S] {
	return func(ctx context.Context, m *match.Match[match.Turned[S], S]) (S, error) {
		return p(ctx, m.Position().Position)
	}
}

// afterProof lets a search think at the start of each game. If it proves the win, it must go on to win with no more thought.
func afterProof(hurried player, prove func(m *bout) cgt.Outcome) player {
	return func(ctx context.Context, m *bout) (int, error) {
		if len(m.History()) == 0 {
			switch outcome := prove(m); outcome {
			case cgt.Unknown:
				return 0, errExcused
			case cgt.Loss, cgt.Draw:
				return 0, fmt.Errorf("it proved a %v", outcome)
			}
		}
		return hurried(ctx, m)
	}
}

// staller goes back to a position of the game so far if it can. Otherwise it resists longest, or moves at random.
func staller[S comparable](plies func(S) int, rng *rand.Rand) match.Player[match.Turned[S], S] {
	return func(_ context.Context, m *match.Match[match.Turned[S], S]) (S, error) {
		moves, history := m.Moves(), m.History()
		rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		if i := slices.IndexFunc(moves, func(s S) bool { return slices.Contains(history, s) }); i >= 0 {
			return moves[i], nil
		}
		if rng.IntN(3) == 0 {
			return moves[0], nil
		}
		return slices.MaxFunc(moves, func(a, b S) int { return plies(a) - plies(b) }), nil
	}
}

// playOut reports whether the first player won, or false if it was excused.
func playOut[S comparable](t *rapid.T, g cgt.Game[S], from S, winner, loser match.Player[match.Turned[S], S]) bool {
	m := testkit.Must(match.New(match.FromGame(g), match.Turned[S]{Position: from}))
	err := m.Run(t.Context(), nil, winner, loser)
	if errors.Is(err, errExcused) {
		return false
	}
	if who, ok := m.Winner(); err != nil || !ok || who != 0 {
		t.Fatalf("%v is won, but play went %v (error: %v) in %v", from, m.History(), err, g)
	}
	return true
}

// drawTrial draws any graph, or the sum of two games on a small one. Most have cycles, and many have long wins.
func drawTrial(t *rapid.T) trial {
	x := trial{T: t, rng: testkit.Seeded(rapid.Uint64().Draw(t, "seed")), parts: func(dst []int, n int) []int { return append(dst, n) }}
	switch rapid.IntRange(0, 2).Draw(t, "kind") {
	case 0:
		x.graph = testgames.DrawGraph(t)
	case 1:
		x.graph = testgames.RandomGraph(x.rng.Uint64(), 30, 3, 4, 4)
	default:
		const n = 6
		part := testgames.RandomGraph(x.rng.Uint64(), n, 3, 8, 3).Moves
		part[0] = nil
		x.graph.Moves = make([][]int, n*n)
		for sum := range x.graph.Moves {
			for _, to := range part[sum/n] {
				x.graph.Moves[sum] = append(x.graph.Moves[sum], to*n+sum%n)
			}
			for _, to := range part[sum%n] {
				x.graph.Moves[sum] = append(x.graph.Moves[sum], sum-sum%n+to)
			}
		}
		x.parts = func(dst []int, sum int) []int { return append(dst, sum/n, sum%n) }
	}
	x.rules, x.all = match.FromGame(x.graph), x.rng.Perm(len(x.graph.Moves))
	return x
}

func TestEveryPlayerFinishesWonGames(t *testing.T) {
	for name, newPlayer := range everyPlayer {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			longWins := 0
			rapid.Check(t, func(t *rapid.T) {
				x := drawTrial(t)
				want, winner := testgames.SlowSolve(x.graph), newPlayer(x)
				loser := staller(func(n int) int { return want[n].Plies }, x.rng)
				for _, from := range slices.Repeat(x.all, 2) {
					if want[from].Outcome == cgt.Win && playOut(t, x.graph, from, winner, loser) && want[from].Plies >= 5 {
						longWins++
					}
				}
			})
			if longWins == 0 {
				t.Error("no win of five plies was played out")
			}
		})
	}
}

func TestNimFinishesWonGames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := cgt.Nim{MaxTake: rapid.IntRange(0, 3).Draw(t, "most"), Misere: rapid.Bool().Draw(t, "misere")}
		rng := testkit.Seeded(rapid.Uint64().Draw(t, "seed"))
		table := testkit.Must(cgt.Solve(t.Context(), g, cgt.NewHeaps(rapid.SliceOfN(rapid.IntRange(0, 5), 1, 3).Draw(t, "heaps")...)))
		winner, loser := seat(g.Player(rng)), staller(func(h cgt.Heaps) int { return table.Result(h).Plies }, rng)
		for from, result := range table.All() {
			if result.Outcome == cgt.Win {
				playOut(t, g, from, winner, loser)
			}
		}
	})
}
