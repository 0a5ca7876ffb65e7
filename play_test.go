package cgt_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

func TestPlayEndings(t *testing.T) {
	for why, c := range map[string]struct {
		g    testgames.Graph
		want cgt.Record[int]
	}{
		"an end at once":        {testgames.Graph{Moves: [][]int{nil}}, cgt.Record[int]{Positions: []int{0}, Outcome: cgt.Loss}},
		"the second is stuck":   {testgames.Graph{Moves: [][]int{{1}, nil}}, cgt.Record[int]{Positions: []int{0, 1}, Outcome: cgt.Win}},
		"the same mover again":  {testgames.Graph{Moves: [][]int{{0}}}, cgt.Record[int]{Positions: []int{0, 0, 0}, Outcome: cgt.Draw}},
		"a horizon is not over": {testgames.Graph{Moves: [][]int{{1}, {0}}, Ends: map[int]cgt.Outcome{1: cgt.Unknown}}, cgt.Record[int]{Positions: []int{0, 1}}},
	} {
		record := must(cgt.Play(ctx, c.g, 0, cgt.RandomPlayer(c.g, nil), cgt.RandomPlayer(c.g, nil)))
		equal(t, why, record, c.want)
		player, ok := record.Winner()
		equal(t, why, fmt.Sprint(player, ok), map[cgt.Outcome]string{cgt.Win: "0 true", cgt.Loss: "1 true", cgt.Draw: "0 false", cgt.Unknown: "0 false"}[c.want.Outcome])
	}
}

func TestPlayErrors(t *testing.T) {
	fair := cgt.RandomPlayer(testgames.Countdown, nil)
	cancellable, cancel := context.WithCancel(ctx)
	for want, second := range map[error]cgt.Player[int]{
		cgt.ErrIllegalMove: func(context.Context, int) (int, error) { return 0, nil },
		errDisk:            func(context.Context, int) (int, error) { return 0, errDisk },
		cgt.ErrNotSolved:   must(cgt.Solve(ctx, testgames.Countdown, 2)).Player(nil),
	} {
		record, err := cgt.Play(ctx, testgames.Countdown, 5, fair, second)
		testkit.WantError(t, err, want)
		equal(t, "the record so far", record, cgt.Record[int]{Positions: []int{5, 4}})
	}
	testkit.WantError(t, testkit.ErrOf(cgt.Play(cancellable, testgames.Countdown, 5, fair, func(_ context.Context, n int) (int, error) {
		cancel()
		return n - 1, nil
	})), context.Canceled)
	for _, player := range []cgt.Player[int]{
		fair, must(cgt.Solve(ctx, testgames.Countdown, 2)).Player(nil), cgt.NewSolver(testgames.Countdown, nil).Player(nil), cgt.PromptPlayer(testgames.Countdown, nil, nil, nil),
	} {
		testkit.WantError(t, testkit.ErrOf(player(ctx, 0)), cgt.ErrGameOver)
		testkit.WantError(t, testkit.ErrOf(player(cancellable, 1)), context.Canceled)
	}
}

func TestLostPlayersVaryAndSeedsRepeat(t *testing.T) {
	g, lost := cgt.Nim{MaxTake: 3}, cgt.NewHeaps(12)
	for name, newPlayer := range map[string]func(uint64) cgt.Player[cgt.Heaps]{
		"Nim": func(seed uint64) cgt.Player[cgt.Heaps] { return g.Player(testkit.Seeded(seed)) },
		"Table": func(seed uint64) cgt.Player[cgt.Heaps] {
			return must(cgt.Solve(ctx, g, lost)).Player(testkit.Seeded(seed))
		},
		"Solver": func(seed uint64) cgt.Player[cgt.Heaps] { return cgt.NewSolver(g, nil).Player(testkit.Seeded(seed)) },
		"Random": func(seed uint64) cgt.Player[cgt.Heaps] { return cgt.RandomPlayer(g, testkit.Seeded(seed)) },
	} {
		openings := map[cgt.Heaps]bool{}
		for seed := range uint64(30) {
			record := must(cgt.Play(ctx, g, lost, newPlayer(seed), newPlayer(seed)))
			equal(t, name, must(cgt.Play(ctx, g, lost, newPlayer(seed), newPlayer(seed))), record)
			openings[record.Positions[1]] = true
		}
		equal(t, name+": openings", len(openings), 3)
	}
}

func TestPromptPlayer(t *testing.T) {
	g := testgames.Graph{Moves: [][]int{{1, 2, 3, 4, 5, 6, 1}}}
	names := []string{1: "Take One", "1 12", "11 2", "b", "B", "\x1b[2J"}
	ask := func(in io.Reader) (move int, shown string, err error) {
		var out strings.Builder
		move, err = cgt.PromptPlayer(g, in, &out, func(_, to int) string { return names[to] })(ctx, 0)
		return move, out.String(), err
	}
	for typed, want := range map[string]int{
		"Take One\n": 1, "\ufeff  take\tONE \r\n": 1, "takeone": 1, "11  2\n": 3, "112\n1 12\n": 2, "b\n": 4, " B\n": 5, `\x1b[2J`: 6,
		"\n\x1b\n" + strings.Repeat("x", 200_000) + "\nb\n": 4,
	} {
		move, shown, err := ask(iotest.DataErrReader(strings.NewReader(typed)))
		if move != want || err != nil || strings.Contains(shown, "\x1b") || strings.Count(shown, "Take One") != max(strings.Count(typed, "\n"), 1) {
			t.Errorf("typing %.40q gives %d, %v after %q", typed, move, err, shown)
		}
	}
	in := strings.NewReader("b\nrest")
	_, _, err := ask(in)
	equal(t, "bytes left unread", must(in.Len(), err), len("rest"))
	_, _, err = ask(in)
	testkit.WantError(t, err, io.ErrUnexpectedEOF)
	broken := fmt.Errorf("the link broke: %w", io.EOF)
	_, _, err = ask(io.MultiReader(strings.NewReader("b"), iotest.ErrReader(broken)))
	testkit.WantError(t, err, broken)
	_, _, err = ask(iotest.ErrReader(errDisk))
	testkit.WantError(t, err, errDisk)
	testkit.WantError(t, testkit.ErrOf(cgt.PromptPlayer(g, in, &failingWriter{}, nil)(ctx, 0)), errDisk)
}
