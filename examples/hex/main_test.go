package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

func TestLaws(t *testing.T) {
	for _, g := range []hex{{1}, {5}} {
		if err := cgttest.TestRules(g, g.start()); err != nil {
			t.Error(err)
		}
	}
}

func TestWinningOpeningsOnThreeByThree(t *testing.T) {
	g, wins := hex{3}, map[string]bool{}
	for _, a := range testkit.Must(mcts.New(g, nil).Rank(t.Context(), testkit.Must(match.New(g, g.start())), mcts.Limit{})) {
		if a.Outcome != cgt.Loss {
			wins[g.name(a.Move)] = a.Outcome == cgt.Win
		}
	}
	testkit.Equal(t, "the wins", wins, map[string]bool{"c1": true, "a2": true, "b2": true, "c2": true, "a3": true})
}

func TestNames(t *testing.T) {
	g := hex{30}
	testkit.Equal(t, "the names", []string{g.name(0), g.name(25), g.name(26), g.name(899)}, []string{"a1", "z1", "aa1", "ad30"})
}

func TestPlay(t *testing.T) {
	var out strings.Builder
	err := play(t.Context(), hex{2}, 0, mcts.Limit{}, strings.NewReader("hint\nB1\na2\nb2\n"), &out)
	if err != nil || !strings.HasSuffix(out.String(), "You win.\n") {
		t.Errorf("%s%v", &out, err)
	}
	out.Reset()
	err = play(t.Context(), hex{3}, 1, mcts.Limit{}, strings.NewReader(strings.Repeat("a1\nb1\nc1\na2\nb2\nc2\na3\nb3\nc3\n", 4)), &out)
	if err != nil || !strings.HasSuffix(out.String(), "I win.\n") {
		t.Errorf("%s%v", &out, err)
	}
	if err := play(t.Context(), hex{3}, 0, mcts.Limit{}, strings.NewReader("quit\n"), &out); !errors.Is(err, match.ErrQuit) {
		t.Error(err)
	}
}
