package minimax_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/minimax"
)

type botOptions = minimax.BotOptions[int, int]

// A turnGraph is a game told as moves. A move is the next position, which says whose turn it is.
type turnGraph struct {
	Moves   [][]int
	Players []int // who moves or, where there is no move, who has won; -1 is a draw
}

func (g turnGraph) Turn(n *int) int                   { return g.Players[*n] }
func (g turnGraph) AppendMoves(_ []int, n *int) []int { return g.Moves[*n] }
func (turnGraph) Play(n *int, to int)                 { *n = to }
func (g turnGraph) Winner(n *int) (int, bool)         { return max(g.Players[*n], 0), g.Players[*n] >= 0 }

func drawTurnGraph(t *rapid.T, cyclic bool) turnGraph {
	n := rapid.IntRange(2, 14).Draw(t, "positions")
	g := turnGraph{Moves: make([][]int, n), Players: make([]int, n)}
	for from := range n - 1 {
		to := rapid.IntRange(from+1, n-1)
		if cyclic {
			to = rapid.IntRange(0, n-1)
		}
		g.Moves[from] = rapid.SliceOfN(to, max(1-from, 0), 3).Draw(t, "moves")
	}
	for at := range n {
		g.Players[at] = rapid.IntRange(min(len(g.Moves[at]), 1)-1, 1).Draw(t, "player")
	}
	return g
}

func layeredTurnGraph(seed uint64, depth, width int, skip bool) turnGraph {
	rng := testkit.Seeded(seed)
	g := turnGraph{Moves: layers(rng, depth, width, skip)}
	if len(g.Moves[0]) == 0 {
		g.Moves[0] = []int{width}
	}
	for _, moves := range g.Moves {
		g.Players = append(g.Players, rng.IntN(2))
		if len(moves) == 0 && rng.IntN(3) == 0 {
			g.Players[len(g.Players)-1] = -1
		}
	}
	return g
}

// worth returns what the move to a position is worth to a player, given the score there.
func (g turnGraph) worth(player, to, score int) int {
	if len(g.Moves[to]) == 0 {
		score = minimax.MaxScore * min(g.Players[to]+1, 1)
	}
	if g.Players[to] != player {
		score = -score
	}
	return score - score/(minimax.MaxScore/2+1)
}

// scores is the slow solver: minimax, repeated until nothing changes. The drawn positions end the game.
func (g turnGraph) scores(drawn ...int) []int {
	scores := make([]int, len(g.Moves))
	for changed := true; changed; {
		before := slices.Clone(scores)
		for from, moves := range g.Moves {
			if len(moves) > 0 && !slices.Contains(drawn, from) {
				scores[from] = g.best(from, func(to int) int { return before[to] })
			}
		}
		changed = !slices.Equal(scores, before)
	}
	return scores
}

func (g turnGraph) best(from int, score func(to int) int) int {
	best := -minimax.MaxScore
	for _, to := range g.Moves[from] {
		best = max(best, g.worth(g.Players[from], to, score(to)))
	}
	return best
}

func outcomeOf(score int) cgt.Outcome { return cgt.Draw + cgt.Outcome(min(max(score, -1), 1)) }

// checkAdvice checks what a bot says of a move, given the true scores and the depth that it had.
func checkAdvice(t reporter, g turnGraph, scores []int, from, want, depth int, got match.Advice[int]) {
	t.Helper()
	for i, at := 0, from; i < len(got.Line); at, i = got.Line[i], i+1 {
		if !slices.Contains(g.Moves[at], got.Line[i]) || got.Move != got.Line[0] {
			t.Fatalf("from %d: %+v is not legal", from, got)
		}
	}
	worth, visible := g.worth(g.Players[from], got.Move, scores[got.Move]), minimax.MaxScore-depth
	switch {
	case got.Outcome != cgt.Unknown || max(want, -want) >= visible:
		if got.Outcome != outcomeOf(want) || int(got.Score) != want || worth != want {
			t.Fatalf("from %d to depth %d: got %+v, worth %d, want %d", from, depth, got, worth, want)
		}
	case worth <= -visible || max(got.Score, -got.Score) > minimax.MaxScore/2:
		t.Fatalf("from %d to depth %d: got %+v, worth %d, and %d can be had", from, depth, got, worth, want)
	}
}

func askBot[S comparable](t *rapid.T, bot *minimax.Bot[S, int], rules match.Rules[S, int], start S, g turnGraph, scores []int, from int, provable bool) {
	m := must(match.New(rules, start))
	limit, depth := minimax.Limit{}, len(g.Moves)
	if rapid.Bool().Draw(t, "limited") {
		depth = rapid.IntRange(1, 12).Draw(t, "depth")
		limit.Depth, provable = depth, false
	}
	all := []match.Advice[int]{must(bot.Think(ctx, m, limit))}
	checkAdvice(t, g, scores, from, scores[from], depth, all[0])
	if rapid.Bool().Draw(t, "rank") {
		ranks := must(bot.Rank(ctx, m, limit))
		if len(ranks) != len(m.Moves()) || !slices.IsSortedFunc(ranks, func(a, b match.Advice[int]) int { return int(b.Score - a.Score) }) {
			t.Fatalf("from %d: the ranks are %+v", from, ranks)
		}
		for _, a := range ranks {
			checkAdvice(t, g, scores, from, g.worth(g.Players[from], a.Move, scores[a.Move]), depth, a)
		}
		all = append(all, ranks...)
	}
	if provable && slices.ContainsFunc(all, func(a match.Advice[int]) bool { return a.Outcome == cgt.Unknown }) {
		t.Fatalf("from %d, with no limit: %+v", from, all)
	}
}

func TestBotAgreesWithASlowSolver(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cyclic := rapid.Bool().Draw(t, "cyclic")
		g := drawTurnGraph(t, cyclic)
		scores := g.scores()
		bot := minimax.NewBot(g, &botOptions{
			MaxMemory: leastMemory, Rand: testkit.Seeded(1),
			Evaluate: func(n *int) int { return noise(*n) }, Noisy: func(n *int, to int) bool { return noise(*n+to) > 50 },
		})
		for range 8 {
			if from := rapid.IntRange(0, len(g.Moves)-1).Draw(t, "from"); len(g.Moves[from]) > 0 {
				askBot(t, bot, g, from, g, scores, from, !cyclic)
			}
		}
	})
}

// paddedTurns is a turnGraph with positions so large that the least memory keeps forgetting them.
type paddedTurns struct{ g turnGraph }

func (p paddedTurns) Turn(s *padded) int                     { return p.g.Turn(&s.n) }
func (p paddedTurns) AppendMoves(dst []int, s *padded) []int { return append(dst, p.g.Moves[s.n]...) }
func (paddedTurns) Play(s *padded, to int)                   { s.n = to }
func (p paddedTurns) Winner(s *padded) (int, bool)           { return p.g.Winner(&s.n) }

func TestBotIsRightWithATableThatKeepsForgetting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := layeredTurnGraph(rapid.Uint64().Draw(t, "seed"), 12, 40, true)
		cyclic := rapid.Bool().Draw(t, "cyclic")
		for from := 100; cyclic && from < 400; from += 37 {
			if len(g.Moves[from]) > 0 {
				g.Moves[from] = append(g.Moves[from], from/2)
			}
		}
		scores := g.scores()
		bot := minimax.NewBot(paddedTurns{g}, &minimax.BotOptions[padded, int]{
			MaxMemory: leastMemory, Rand: testkit.Seeded(1), Workers: rapid.IntRange(1, 2).Draw(t, "workers"),
			Evaluate: func(s *padded) int { return noise(s.n) },
		})
		for range 3 {
			from := rapid.IntRange(0, 79).Draw(t, "from")
			unprovable := cyclic && slices.ContainsFunc(append([]int{from}, g.Moves[from]...), func(n int) bool { return scores[n] == 0 })
			if len(g.Moves[from]) > 0 && !unprovable {
				askBot(t, bot, paddedTurns{g}, padded{n: from}, g, scores, from, true)
			}
		}
	})
}

func TestBotIsMinimaxToItsDepth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, depth := layeredTurnGraph(rapid.Uint64().Draw(t, "seed"), 14, 60, false), rapid.IntRange(1, 10).Draw(t, "depth")
		opts := &botOptions{Evaluate: func(n *int) int { return noise(*n) }, Rand: testkit.Seeded(2), MaxMemory: leastMemory}
		if rapid.Bool().Draw(t, "noisy") {
			opts.Noisy = func(n *int, to int) bool { return noise(*n+to) > 20 }
		}
		slow := cgt.Memoize(func(self func([2]int) int, at [2]int) int {
			from, best := at[0], noise(at[0])
			if at[1] > 0 {
				return g.best(from, func(to int) int { return self([2]int{to, at[1] - 1}) })
			}
			for _, to := range g.Moves[from] {
				if opts.Noisy != nil && opts.Noisy(&from, to) {
					best = max(best, g.worth(g.Players[from], to, self([2]int{to, 0})))
				}
			}
			return best
		})
		// A quiescence search can prove an end past the depth, of which the bot then finds the least distance.
		same := func(got float64, want int) bool {
			return int(got) == want || max(want, -want) > minimax.MaxScore/2 && outcomeOf(int(got)) == outcomeOf(want) && opts.Noisy != nil
		}
		m, limit := must(match.New(g, 0)), minimax.Limit{Depth: depth}
		best := must(minimax.NewBot(g, opts).Think(ctx, m, limit))
		if !same(best.Score, slow([2]int{0, depth})) {
			t.Fatalf("got %+v, want %d", best, slow([2]int{0, depth}))
		}
		for _, a := range append(must(minimax.NewBot(g, opts).Rank(ctx, m, limit)), best) {
			if want := g.worth(g.Players[0], a.Move, slow([2]int{a.Move, depth - 1})); !same(a.Score, want) {
				t.Fatalf("got %+v, want %d", a, want)
			}
		}
	})
}

// After some wandering, a position that has come twice ends the match if it comes again.
func TestBotWinsWhatItSaysItHasWon(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		g := drawTurnGraph(t, true)
		m, seen := must(match.New(g, 0)), map[int]int{0: 1}
		bot := minimax.NewBot(g, &botOptions{Evaluate: func(n *int) int { return noise(*n) }, Rand: testkit.Seeded(3)})
		play := func(to int) {
			must(0, m.Play(to))
			seen[to]++
		}
		for i := rapid.IntRange(0, 12).Draw(t, "wander"); i > 0 && !m.Over(); i-- {
			must(bot.Think(ctx, m, minimax.Limit{Depth: 4}))
			play(rapid.SampledFrom(m.Moves()).Draw(t, "move"))
		}
		if m.Over() {
			return
		}
		var drawn []int
		for n, times := range seen {
			if times == 2 {
				drawn = append(drawn, n)
			}
		}
		scores, me := g.scores(drawn...), m.Turn()
		want := g.best(m.Position(), func(to int) int { return scores[to] })
		got := must(bot.Think(ctx, m, minimax.Limit{Depth: 20}))
		if (got.Outcome == cgt.Win) != (want > 0) || (got.Outcome == cgt.Loss) != (want < 0) || want != 0 && int(got.Score) != want {
			t.Fatalf("after %v: got %+v, want %d", m.History(), got, want)
		}
		for player := bot.Player(minimax.Limit{Depth: 1}); want > 0 && !m.Over(); {
			if m.Turn() == me {
				play(must(player(ctx, m)))
			} else {
				play(rapid.SampledFrom(m.Moves()).Draw(t, "reply"))
			}
		}
		if winner, ok := m.Winner(); want > 0 && (!ok || winner != me) {
			t.Fatalf("the won game went %v", m.History())
		}
	})
}

func TestBotDoesNotRepeatWhenAhead(t *testing.T) {
	// 0 to 3 are a ring, and from 2 a long line leads on. Player 0 is ahead everywhere, but most in the ring.
	g := turnGraph{Moves: [][]int{{1}, {2}, {3, 4}, {0}, {5}, {6}, {7}, {8}, nil}, Players: []int{0, 1, 0, 1, 1, 0, 1, 0, 0}}
	bot := minimax.NewBot(g, &botOptions{Evaluate: func(n *int) int { return (9 - *n/4*4) * (1 - 2*g.Players[*n]) }})
	testkit.Equal(t, "with no history", must(bot.Think(ctx, must(match.New(g, 2)), minimax.Limit{Depth: 3})).Move, 3)
	m := must(match.New(g, 0))
	must(0, m.Run(ctx, nil, bot.Player(minimax.Limit{Depth: 3}), match.RandomPlayer(g, nil)))
	testkit.Equal(t, "the match", m.History(), []int{1, 2, 4, 5, 6, 7, 8})
}

// endlessTurns is endlessTree told as moves, with rules that take some time on the fake clock of a synctest bubble.
type endlessTurns struct{ each time.Duration }

func (endlessTurns) Turn(n *[2]uint64) int         { return int(n[1] % 2) }
func (endlessTurns) Play(n *[2]uint64, move uint8) { n[0], n[1] = 3*n[0]+uint64(move), n[1]+1 }
func (endlessTurns) Winner(*[2]uint64) (int, bool) { return 0, false }
func (g endlessTurns) AppendMoves(dst []uint8, _ *[2]uint64) []uint8 {
	time.Sleep(g.each)
	return append(dst, 1, 2, 3)
}

func TestBotVariesAmongEqualMovesOnly(t *testing.T) {
	// Moves 1 to 3 draw and 4 loses, though the evaluation likes 1 and 4 best.
	g := turnGraph{Moves: [][]int{{1, 2, 3, 4}, {5}, {5}, {5}, {6}, nil, nil}, Players: []int{0, 1, 1, 1, 1, -1, 1}}
	m := must(match.New(g, 0))
	choices := func(seed uint64) (moves []int) {
		bot := minimax.NewBot(g, &botOptions{Rand: testkit.Seeded(seed), Evaluate: func(n *int) int { return -*n % 3 % 2 }})
		for range 30 {
			moves = append(moves, must(bot.Think(ctx, m, minimax.Limit{})).Move)
		}
		return moves
	}
	testkit.Equal(t, "with one seed", choices(1), choices(1))
	testkit.Equal(t, "the moves made", slices.Compact(slices.Sorted(slices.Values(choices(2)))), []int{1, 2, 3})

	bot, seen := minimax.NewBot(endlessTurns{}, &minimax.BotOptions[[2]uint64, uint8]{Rand: testkit.Seeded(1)}), map[uint8]bool{}
	for range 30 {
		seen[must(bot.Think(ctx, must(match.New(endlessTurns{}, [2]uint64{})), minimax.Limit{Depth: 4})).Move] = true
	}
	testkit.Equal(t, "the moves among equal estimates", len(seen), 3)
}

func TestBotTakesAWinInOneHoweverShortTheLimit(t *testing.T) {
	g := turnGraph{Moves: [][]int{{1, 2, 3}, {3}, nil, {1}}, Players: []int{0, 1, 0, 1}}
	m := must(match.New(g, 0))
	for _, limit := range []minimax.Limit{{Time: -1}, {Nodes: 1}, {Nodes: -1}, {Depth: -1}} {
		synctest.Test(t, func(t *testing.T) {
			want := match.Advice[int]{Move: 2, Line: []int{2}, Score: minimax.MaxScore - 1, Outcome: cgt.Win}
			got, ranks := must(minimax.NewBot(g, nil).Think(ctx, m, limit)), must(minimax.NewBot(g, nil).Rank(ctx, m, limit))
			got.Effort, ranks[0].Effort = 0, 0
			testkit.Equal(t, "Think", got, want)
			testkit.Equal(t, "Rank", ranks[0], want)
			testkit.Equal(t, "the moves ranked", len(ranks), 3)

			ended, cancel := context.WithCancel(ctx)
			cancel()
			got, err := minimax.NewBot(g, nil).Think(ended, m, limit)
			testkit.WantError(t, err, context.Canceled)
			testkit.Equal(t, "with an ended context", got, want)
		})
	}
}

func TestBotKeepsItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 50 * time.Millisecond
		g, depths := endlessTurns{time.Millisecond}, 0
		bot := minimax.NewBot(g, &minimax.BotOptions[[2]uint64, uint8]{Progress: func(match.Advice[uint8]) { depths++ }})
		m, start := must(match.New(g, [2]uint64{})), time.Now()
		must(bot.Think(ctx, m, minimax.Limit{Time: limit}))
		if took := time.Since(start); took < limit-g.each || took > limit+2*g.each || depths < 2 {
			t.Errorf("%d depths in %v", depths, took)
		}
		sooner, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		ranks, err := bot.Rank(sooner, m, minimax.Limit{})
		testkit.WantError(t, err, context.DeadlineExceeded)
		testkit.Equal(t, "the moves ranked", len(ranks), 3)
		testkit.Equal(t, "the moves played", len(m.History()), 0)
	})
}

func TestBotProvesNothingFromAHorizon(t *testing.T) {
	rules := match.FromGame[int](graph{Moves: [][]int{{1, 2}, nil, nil}, Ends: map[int]cgt.Outcome{1: cgt.Unknown, 2: cgt.Win}})
	got := must(minimax.NewBot(rules, nil).Think(ctx, must(match.New(rules, match.Turned[int]{})), minimax.Limit{}))
	if got.Move != 1 || got.Score != 0 || got.Outcome != cgt.Unknown {
		t.Errorf("got %+v", got)
	}
}

// boxedTurns has positions that need Copy.
type boxedTurns struct{}

func (boxedTurns) Turn(**int) int                       { return 0 }
func (boxedTurns) AppendMoves(dst []int, _ **int) []int { return append(dst, 1) }
func (boxedTurns) Play(n **int, _ int)                  { **n++ }
func (boxedTurns) Winner(**int) (int, bool)             { return 0, false }
func (boxedTurns) Copy(dst, src **int)                  { *dst = new(**src) }

func TestBotRefusesWhatItCannotPlay(t *testing.T) {
	think := func(players ...int) error {
		g := turnGraph{Moves: [][]int{{1, 2}, {2}, nil}, Players: players}
		m := must(match.New(g, 0))
		defer func() { must(0, m.Play(2)) }() // the match goes on
		return testkit.ErrOf(minimax.NewBot(g, nil).Think(ctx, m, minimax.Limit{}))
	}
	for _, players := range [][]int{{2, 0, 0}, {0, 2, 1}, {0, match.Chance, 1}, {0, 1, 2}} {
		testkit.WantError(t, think(players...), cgt.ErrInvalidGame, "mcts")
	}
	testkit.WantError(t, think(match.Chance, 0, 0), cgt.ErrIllegalMove)
	player := minimax.NewBot(boxedTurns{}, nil).Player(minimax.Limit{})
	testkit.WantError(t, testkit.ErrOf(player(ctx, must(match.New(boxedTurns{}, new(0))))), cgt.ErrInvalidGame, "mcts", "Copy")

	over := turnGraph{Moves: [][]int{nil}, Players: []int{0}}
	testkit.WantError(t, testkit.ErrOf(minimax.NewBot(over, nil).Rank(ctx, must(match.New(over, 0)), minimax.Limit{})), cgt.ErrGameOver)
}

func TestMisusePanicsWithAMessage(t *testing.T) {
	m := must(match.New(endlessTurns{}, [2]uint64{}))
	var during func()
	bot := minimax.NewBot(endlessTurns{}, &minimax.BotOptions[[2]uint64, uint8]{Progress: func(match.Advice[uint8]) { during() }})
	engine := minimax.New(endlessTree, &minimax.Options[uint64]{Progress: func(minimax.Answer[uint64]) { during() }})
	for _, call := range []func(){
		func() { must(bot.Think(ctx, m, minimax.Limit{Depth: 1})) },
		func() { must(engine.Think(ctx, 0, minimax.Limit{Depth: 1})) },
	} {
		var messages []string
		during = func() {
			other := make(chan any)
			go func() { other <- testkit.PanicOf(call) }()
			messages = append(messages, fmt.Sprint(<-other), fmt.Sprint(testkit.PanicOf(call)))
		}
		call()
		if len(messages) != 2 || slices.ContainsFunc(messages, func(m string) bool { return !strings.HasPrefix(m, "cgt: overlapping") }) {
			t.Errorf("overlapping calls panic with %q", messages)
		}
	}
	for _, zero := range []func(){new(minimax.Engine[int]).Reset, func() { must(new(minimax.Bot[[2]uint64, uint8]).Think(ctx, m, minimax.Limit{})) }} {
		if p := fmt.Sprint(testkit.PanicOf(zero)); !strings.HasPrefix(p, "cgt:") {
			t.Errorf("a zero value panics with %q", p)
		}
	}
}
