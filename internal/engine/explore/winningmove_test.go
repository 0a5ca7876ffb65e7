package explore_test

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

// twoTokens is the game in which a move takes one of two tokens along a graph. Node 0 has no move.
func twoTokens(moves [][]int) (cgt.Game[[2]int], *cgt.Options[[2]int]) {
	return cgt.NormalPlay(func(dst [][2]int, s [2]int) [][2]int {
			for _, to := range moves[s[0]] {
				dst = append(dst, [2]int{to, s[1]})
			}
			for _, to := range moves[s[1]] {
				dst = append(dst, [2]int{s[0], to})
			}
			return dst
		}), &cgt.Options[[2]int]{AppendParts: func(dst [][2]int, s [2]int) [][2]int {
			return append(dst, [2]int{s[0]}, [2]int{s[1]})
		}}
}

// checkFinishes follows every defence against the player, from a start that the solver calls won.
func checkFinishes(t testkit.Reporter, g cgt.Game[[2]int], v *cgt.Solver[[2]int], start [2]int) {
	if outcome, err := v.Outcome(ctx, start); errors.Is(err, cgt.ErrCycle) || outcome != cgt.Win {
		return
	}
	player, onLine, won := v.Player(nil), map[[2]int]bool{}, map[[2]int]bool{}
	var play func(s [2]int)
	play = func(s [2]int) {
		if won[s] {
			return
		}
		if onLine[s] {
			t.Fatalf("from %v, the player comes back to %v", start, s)
		}
		onLine[s] = true
		for _, reply := range g.AppendMoves(nil, testkit.Must(player(ctx, s))) {
			play(reply)
		}
		won[s] = true
	}
	play(start)
}

func TestThePlayerByPartsLeavesACycle(t *testing.T) {
	g, opts := twoTokens([][]int{1: {2, 0}, 2: {1}, 3: {0}, 4: {3, 2}})
	v := cgt.NewSolver(g, opts)
	testkit.Equal(t, "the start", testkit.Must(v.Outcome(ctx, [2]int{4})), cgt.Win)
	checkFinishes(t, g, v, [2]int{4})
}

func TestThePlayerByPartsFinishesWhatIsProved(t *testing.T) {
	testkit.Repeated(t, func(t *rapid.T) {
		moves := testgames.RandomGraph(rapid.Uint64().Draw(t, "seed"), 12, 4, rapid.IntRange(3, 12).Draw(t, "back"), 5).Moves
		moves[0] = nil
		g, opts := twoTokens(moves)
		v := cgt.NewSolver(g, opts)
		for _, n := range testkit.Seeded(1).Perm(12 * 12)[:30] {
			checkFinishes(t, g, v, [2]int{n / 12, n % 12})
		}
	})
}
