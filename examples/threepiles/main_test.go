package main

import (
	"testing"

	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/published"
)

func TestPublishedSum(t *testing.T) {
	if got, err := lostTokens(100); err != nil || got != published.Int(t, published.Answer(t, "euler-260", "sum to 100")) {
		t.Errorf("got %d; %v", got, err)
	}
}

func TestLaws(t *testing.T) {
	game, options := rules(12)
	if err := cgttest.TestGame(game, options, piles{12, 7, 9}); err != nil {
		t.Error(err)
	}
}

func BenchmarkLostTokens(b *testing.B) {
	for b.Loop() {
		if _, err := lostTokens(400); err != nil {
			b.Fatal(err)
		}
	}
}
