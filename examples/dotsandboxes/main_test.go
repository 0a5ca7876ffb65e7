package main

import (
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/minimax"
)

func TestPublishedMargin(t *testing.T) {
	want := published.Int(t, published.Rows(t, "scores.tsv", "dots-and-boxes", "2,2")[0][0])
	got, err := minimax.NewScored(dotsAndBoxes{}, nil).Solve(t.Context(), 0)
	if err != nil || got.Score != want || got.Outcome.String() != published.Answer(t, "dots-and-boxes", "2x2") {
		t.Errorf("a %v by %d, want %d; %v", got.Outcome, got.Score, want, err)
	}
}

func TestOnlyBorderEdgesWin(t *testing.T) {
	const inner = 1<<3 | 1<<5 | 1<<6 | 1<<8
	engine := minimax.NewScored(dotsAndBoxes{}, nil)
	for _, m := range (dotsAndBoxes{}).AppendMoves(nil, 0) {
		if reply, err := engine.Outcome(t.Context(), m.To); err != nil || (reply == cgt.Loss) != (m.To&inner == 0) {
			t.Errorf("the edge %012b leaves a %v; %v", m.To, reply, err)
		}
	}
}

func TestLaws(t *testing.T) {
	if err := cgttest.TestScored(dotsAndBoxes{}, nil, 0); err != nil {
		t.Error(err)
	}
}
