package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/minimax"
)

func TestPublishedMargins(t *testing.T) {
	for _, row := range published.Rows(t, "scores.tsv", "kalah-empty-capture") {
		var pits, seeds int
		if _, err := fmt.Sscanf(row[0], "%d,%d", &pits, &seeds); err != nil {
			t.Fatal(err)
		}
		if pits*seeds > 12 {
			continue
		}
		if got, err := solve(pits, uint8(seeds), 2); err != nil || got.Score != published.Int(t, row[1]) {
			t.Errorf("Kalah(%s) has the margin %d, want %s; %v", row[0], got.Score, row[1], err)
		}
	}
}

func TestLaws(t *testing.T) {
	g := kalah{pits: 3}
	if err := cgttest.TestScored(g, &minimax.Options[board]{Bounds: bounds}, g.start(2)); err != nil {
		t.Error(err)
	}
	if err := cgttest.TestRules(rules{g}, position{board: g.start(2)}); err != nil {
		t.Error(err)
	}
}

func TestBotAgreesWithTheMargins(t *testing.T) {
	for _, size := range [][2]int{{1, 2}, {2, 2}, {2, 3}, {3, 2}, {3, 3}} {
		g, seeds := kalah{size[0]}, uint8(size[1])
		want := testkit.Must(solve(g.pits, seeds, 1))
		m := testkit.Must(match.New(rules{g}, position{board: g.start(seeds)}))
		testkit.Equal(t, fmt.Sprint(size), testkit.Must(newBot(rules{g}).Think(t.Context(), m, minimax.Limit{})).Outcome, want.Outcome)
	}
}

func TestPlay(t *testing.T) {
	var out strings.Builder
	typed := "9\n 2 \r\nhint\nUndo\n" + strings.Repeat("1\n2\n3\n", 30)
	testkit.Must(0, play(t.Context(), kalah{pits: 3}, 2, 12, strings.NewReader(typed), &out))
	if text := out.String(); !strings.Contains(text, `"9" is not one`) || !strings.Contains(text, " then ") || !strings.HasSuffix(text, "I win.\n") {
		t.Error(text)
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprintf("pits=6/seeds=3/workers=%d", workers), func(b *testing.B) {
			var nodes int64
			for b.Loop() {
				answer, err := solve(6, 3, workers)
				if err != nil {
					b.Fatal(err)
				}
				nodes += answer.Nodes
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "pos/s")
		})
	}
}
