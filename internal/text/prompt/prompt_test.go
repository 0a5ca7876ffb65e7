package prompt_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/cgt/cgt/internal/text/plain"
	"github.com/cgt/cgt/internal/text/prompt"
)

func TestMovesComeBeforeCommands(t *testing.T) {
	for typed, want := range map[string]int{"undo": 0, "Q UIT\r\n": 4, "ab\naB": 2} {
		got, err := prompt.Ask(t.Context(), strings.NewReader(typed), io.Discard, "", []string{"Undo", "Ab", "aB"}, "undo", "quit", "ab")
		if got != want || err != nil {
			t.Errorf("typing %q gives %d, %v; want %d", typed, got, err, want)
		}
	}
}

func FuzzAsk(f *testing.F) {
	f.Add("e2 e4", "E2E4\r\n")
	f.Add("\x1b[2J", "\x1b\n\xff")
	f.Fuzz(func(t *testing.T, name, typed string) {
		var out strings.Builder
		i, err := prompt.Ask(t.Context(), strings.NewReader(typed), &out, "", []string{name}, "quit")
		if i > 1 || err != nil && !errors.Is(err, io.ErrUnexpectedEOF) || plain.Drawing(out.String()) != out.String() {
			t.Errorf("typing %q gives %d, %v after %q", typed, i, err, &out)
		}
		shown := prompt.Menu([]string{name}) + "\n"
		if _, err := prompt.Ask(t.Context(), strings.NewReader(shown), io.Discard, "", []string{name}); err != nil {
			t.Errorf("%q cannot be typed as it is shown: %v", name, err)
		}
	})
}
