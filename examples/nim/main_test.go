package main

import (
	"strings"
	"testing"

	"github.com/cgt/cgt/internal/testkit"
)

func TestTheHintWins(t *testing.T) {
	// The console asks again until one of the positions that are lost for the bot is a legal move.
	shown := testkit.Typed(t, main, "hint\n1 2 3\n"+strings.Repeat("0 2 2\n1 0 1\n1 1 0\n0 1 1\n0 0 0\n", 3))
	if !strings.Contains(shown, "1 2 3  win") || !strings.HasSuffix(shown, "You win.\n") {
		t.Error(shown)
	}
}
