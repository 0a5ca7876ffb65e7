package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
)

func TestPerfectPlayWins(t *testing.T) {
	// The console asks again until one of the numbers that are lost for the bot is a legal move.
	table := testkit.Must(cgt.Solve(t.Context(), cgt.LeMonde(), 7))
	var lost strings.Builder
	for n := range 4000 {
		if table.Outcome(n) == cgt.Loss {
			fmt.Fprintln(&lost, n)
		}
	}
	if shown := testkit.Typed(t, main, lost.String()); !strings.HasSuffix(shown, "You win.\n") {
		t.Error(shown)
	}
}
