package match_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
)

func TestConsoleTranscript(t *testing.T) {
	// Chance opens, player 0 moves twice, and player 1 and chance move before the last choice.
	c := newChart(node{match.Chance, []int{1}}, node{0, []int{2}}, node{0, []int{3, 3}}, node{1, []int{4}},
		node{match.Chance, []int{5}}, node{0, []int{6, 7}}, node{0, nil}, node{1, nil})
	var out strings.Builder
	in := strings.NewReader("undo\n2\n3\r\n Hint \nUNDO\r\n3\n\nquit\n 6\nrest")
	person := match.Console[int, int]{In: in, Out: &out, Hint: func(context.Context, *match.Match[int, int]) ([]match.Advice[int], error) {
		return []match.Advice[int]{{Move: 6, Outcome: cgt.Win}, {Move: 7, Line: []int{7, 8, 9}, Score: 0.12345}, {Move: 10, Score: -1e-9}}, nil
	}}.Player()
	m := start(c, 0)
	testkit.WantError(t, m.Run(ctx, nil, person, always[int](4)), match.ErrQuit)
	testkit.Equal(t, "the transcript", out.String(), `Chance: 1
1
Your move (2; or undo, hint, quit): You have no move to take back.
Your move (2; or undo, hint, quit): 2
Your move (3; or undo, hint, quit): Player 2: 4
Chance: 5
5
Your move (6, 7; or undo, hint, quit):   6   win
  7   0.123  then 8, 9
  10  0
Your move (6, 7; or undo, hint, quit): 2
Your move (3; or undo, hint, quit): Player 2: 4
Chance: 5
5
Your move (6, 7; or undo, hint, quit): "" is not one of the moves.
Your move (6, 7; or undo, hint, quit): `)
	testkit.Must(0, m.Run(ctx, nil, person))
	testkit.Equal(t, "the history", m.History(), []int{1, 2, 3, 4, 5, 6})
	testkit.Equal(t, "bytes left unread", in.Len(), len("rest"))
	testkit.WantError(t, testkit.ErrOf(person(ctx, m)), cgt.ErrGameOver)
	testkit.WantError(t, testkit.ErrOf(person(ctx, start(c, 0))), cgt.ErrIllegalMove)
}

// A banner has a String method only through its pointer.
type banner struct{ text string }

func (b *banner) String() string { return b.text }

func TestConsoleNames(t *testing.T) {
	words := funcs[banner, string]{
		turn:  func(b *banner) int { return len(b.text) % 2 },
		moves: func(*banner) []string { return []string{"Quit", "e2 e4", "\x1b[2J\n"} },
		play:  func(b *banner, _ string) { b.text += "!" },
	}
	for typed, want := range map[string]string{"quit\n": "Quit", "hint\n\ufeffE2  E4 \r\n": "e2 e4", `\x1b[2J\n`: "\x1b[2J\n"} {
		var out strings.Builder
		m := start(words, banner{"\x1b[31mred\x1b[0m\n\x1b[2J"}, "\x1b[2J\n")
		move := testkit.Must(match.Console[banner, string]{In: strings.NewReader(typed), Out: &out}.Player()(ctx, m))
		testkit.Equal(t, "the move", move, want)
		if shown := out.String(); strings.Contains(shown, "\x1b[2J") || !strings.Contains(shown, "\x1b[31mred\x1b[0m\n") {
			t.Errorf("the console shows %q", shown)
		}
	}
}

func TestConsoleErrors(t *testing.T) {
	m, errNoIdea := start(walking{}, trail{}), errors.New("no idea")
	console := match.Console[trail, int]{
		In: strings.NewReader("hint\n7\n"), Out: io.Discard,
		Hint: func(context.Context, *match.Match[trail, int]) ([]match.Advice[int], error) { return nil, errNoIdea },
	}
	testkit.WantError(t, m.Run(ctx, nil, console.Player()), errNoIdea)
	testkit.WantError(t, m.Run(ctx, nil, console.Player()), io.ErrUnexpectedEOF)
	closed := testkit.Must(os.Create(filepath.Join(t.TempDir(), "out")))
	console.Out = testkit.Must(closed, closed.Close())
	testkit.WantError(t, m.Run(ctx, nil, console.Player()), os.ErrClosed)
}
