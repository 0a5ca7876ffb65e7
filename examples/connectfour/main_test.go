package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/minimax"
)

func parse(tb testing.TB, columns string) uint64 {
	b, err := game.Parse(columns)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

// ponsScore scores an answer as Pascal Pons does: a win with the winner's k-th stone is worth 22 - k.
func ponsScore(b uint64, answer minimax.Answer[uint64]) int {
	score := 22 - (game.Stones(b)+answer.Plies+1)/2
	return map[cgt.Outcome]int{cgt.Win: score, cgt.Loss: -score}[answer.Outcome]
}

func TestPublishedScores(t *testing.T) {
	engine := game.engine(2)
	for _, row := range published.Rows(t, "scores.tsv", "connect-four") {
		want := published.Int(t, row[1])
		if length := len(row[0]) + 2*max(want, -want); length < 22 || testing.Short() && length < 30 {
			continue // an early position with a late end takes too long
		}
		b := parse(t, row[0])
		if answer, err := engine.Solve(t.Context(), b); err != nil || ponsScore(b, answer) != want {
			t.Errorf("%s is a %v in %d plies, want the score %d; %v", row[0], answer.Outcome, answer.Plies, want, err)
		}
	}
}

func TestSolvePrintsTheLine(t *testing.T) {
	var out strings.Builder
	if err := solve(t.Context(), game.engine(1), parse(t, "121212"), &out); err != nil || !strings.HasSuffix(out.String(), "A win for the player to move in 1 plies: 1\n") {
		t.Errorf("%s%v", &out, err)
	}
}

func TestLaws(t *testing.T) {
	if err := cgttest.TestRules(rules{}, game.Start()); err != nil {
		t.Error(err)
	}
}

func TestPlay(t *testing.T) {
	// The machine has three in the bottom row, with both ends open.
	b, limit := parse(t, "131475"), minimax.Limit{Time: time.Minute, Depth: 4}
	var out strings.Builder
	err := play(t.Context(), b, limit, strings.NewReader("9\nhint\n 2 \r\n"), &out)
	if text := out.String(); err != nil || !strings.Contains(text, `"9" is not one`) || strings.Count(text, "loss") != 7 || !strings.HasSuffix(text, "I win.\n") {
		t.Errorf("%s%v", text, err)
	}
	out.Reset()
	err = play(t.Context(), game.Start(), limit, strings.NewReader("4\nundo\n"), &out)
	if !errors.Is(err, io.ErrUnexpectedEOF) || strings.Count(out.String(), game.Picture(game.Start())) != 2 {
		t.Errorf("%s%v", &out, err)
	}
}

func benchmark(b *testing.B, name string, ask func(*minimax.Engine[uint64]) (minimax.Answer[uint64], error)) {
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprintf("%s/workers=%d", name, workers), func(b *testing.B) {
			var nodes int64
			for b.Loop() {
				answer, err := ask(game.engine(workers))
				if err != nil {
					b.Fatal(err)
				}
				nodes += answer.Nodes
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "pos/s")
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	benchmark(b, "columns=3246313", func(e *minimax.Engine[uint64]) (minimax.Answer[uint64], error) {
		return e.Solve(b.Context(), parse(b, "3246313"))
	})
}

func BenchmarkThink(b *testing.B) {
	benchmark(b, "depth=20", func(e *minimax.Engine[uint64]) (minimax.Answer[uint64], error) {
		return e.Think(b.Context(), game.Start(), minimax.Limit{Depth: 20})
	})
}
