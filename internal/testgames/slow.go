package testgames

import (
	"errors"
	"maps"
	"slices"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/testkit"
)

// SlowSolve is the definition: pass p finds the positions that are decided in p plies.
func SlowSolve(g Graph) map[int]cgt.Result {
	known := map[int]cgt.Result{}
	for n, moves := range g.Moves {
		if o, over := g.Over(n); over {
			known[n] = cgt.Result{Outcome: o}
		} else if len(moves) == 0 {
			known[n] = cgt.Result{Outcome: cgt.Loss}
		}
	}
	passes := func(decide func(plies int, seen map[cgt.Outcome]int, moves int) (cgt.Result, bool)) {
		for plies, before := 1, -1; len(known) > before; plies++ {
			before = len(known)
			found := map[int]cgt.Result{}
			for n, moves := range g.Moves {
				if _, done := known[n]; done {
					continue
				}
				seen := map[cgt.Outcome]int{}
				for _, move := range moves {
					if r, ok := known[move]; ok {
						seen[r.Outcome]++
					}
				}
				if r, ok := decide(plies, seen, len(moves)); ok {
					found[n] = r
				}
			}
			maps.Copy(known, found)
		}
	}
	passes(func(plies int, seen map[cgt.Outcome]int, moves int) (cgt.Result, bool) {
		if seen[cgt.Loss] > 0 {
			return cgt.Result{Outcome: cgt.Win, Plies: plies}, true
		}
		return cgt.Result{Outcome: cgt.Loss, Plies: plies}, seen[cgt.Win] == moves
	})
	passes(func(_ int, seen map[cgt.Outcome]int, _ int) (cgt.Result, bool) {
		return cgt.Result{}, seen[cgt.Unknown] > 0
	})
	for n := range g.Moves {
		if _, done := known[n]; !done {
			known[n] = cgt.Result{Outcome: cgt.Draw}
		}
	}
	return known
}

// LiveMoves returns the moves from n, or nil at an end.
func (g Graph) LiveMoves(n int) []int {
	if _, over := g.Over(n); over {
		return nil
	}
	return g.Moves[n]
}

// SlowWinningMoves returns the distinct moves from n to a loss.
func SlowWinningMoves(g Graph, want map[int]cgt.Result, n int) (winning []int) {
	for _, move := range g.LiveMoves(n) {
		if want[move].Outcome == cgt.Loss && !slices.Contains(winning, move) {
			winning = append(winning, move)
		}
	}
	return winning
}

// SlowReach returns the results of what the starts reach.
func SlowReach(g Graph, want map[int]cgt.Result, starts []int) map[int]cgt.Result {
	reached := map[int]cgt.Result{}
	for todo := slices.Clone(starts); len(todo) > 0; todo = todo[1:] {
		if _, ok := reached[todo[0]]; !ok {
			reached[todo[0]], todo = want[todo[0]], append(todo, g.LiveMoves(todo[0])...)
		}
	}
	return reached
}

// SweepByLoop is the array loop for the multiply game alone. Odd plies are wins.
func SweepByLoop(target int) ([]int32, int) {
	plies := make([]int32, target)
	for n := target - 1; n > 0; n-- {
		win, loss := int32(target), int32(0)
		for _, move := range [...]int{n + 1, 3 * n, 4 * n} {
			var p int32
			if move < target {
				p = plies[move]
			}
			if loss = max(loss, p); p&1 == 0 {
				win = min(win, p)
			}
		}
		plies[n] = min(win, loss) + 1
	}
	return plies, target - 1
}

// AnalyseByLoop is the retrograde analysis of the chase alone, with a queue and counts of open moves.
func AnalyseByLoop(g Chase) ([]SmallResult, int) {
	known, open := make([]SmallResult, g.Len()), make([]uint8, g.Len())
	queue := make([]int32, 0, g.Len())
	var moves []int
	for p := range known {
		if o, over := g.Over(p); over {
			known[p].Outcome, queue = o, append(queue, int32(p))
		} else {
			moves = g.AppendMoves(moves[:0], p)
			known[p].Outcome, open[p] = cgt.Draw, uint8(len(moves))
		}
	}
	for next := 0; next < len(queue); next++ {
		r := known[queue[next]]
		moves = g.AppendUnmoves(moves[:0], int(queue[next]))
		for _, p := range moves {
			if open[p] > 1 && r.Outcome == cgt.Win {
				open[p]--
			} else if open[p] > 0 {
				known[p], open[p], queue = SmallResult{Outcome: r.Outcome.Opposite(), Plies: r.Plies + 1}, 0, append(queue, int32(p))
			}
		}
	}
	return known, len(known)
}

// SmallResult is a result as small as a hand-written solver would make it.
type SmallResult struct {
	Outcome cgt.Outcome
	Plies   uint16
}

// Results returns all that a table holds.
func Results[S comparable](table *cgt.Table[S]) map[S]cgt.Result { return maps.Collect(table.All()) }

// SameResults is equal for large maps.
func SameResults[S comparable](t testkit.Reporter, what string, table *cgt.Table[S], want map[S]cgt.Result) {
	t.Helper()
	n := 0
	for s, got := range table.All() {
		if r, ok := want[s]; !ok || got != r {
			t.Fatalf("%s: %v is %v, want %v (held: %v)", what, s, got, r, ok)
		}
		n++
	}
	testkit.Equal(t, what+": the counts of All and Len", [2]int{n, table.Len()}, [2]int{len(want), len(want)})
}

// SlowGrundy is the definition of the Grundy values, for a graph whose moves lead to lower nodes.
func SlowGrundy(g Graph) []int {
	values := make([]int, len(g.Moves))
	for n := range values {
		for slices.ContainsFunc(g.LiveMoves(n), func(move int) bool { return values[move] == values[n] }) {
			values[n]++
		}
	}
	return values
}

// WantPosition checks that an error is a PositionError at s.
func WantPosition[S comparable](t testkit.Reporter, err error, s S) {
	t.Helper()
	if e, ok := errors.AsType[*cgt.PositionError](err); !ok || e.Position != s {
		t.Fatalf("got error %#v, want one at position %v", err, s)
	}
}

// SlowScores is SlowSolve in scores, by node.
func SlowScores(g Graph) []score.Score {
	scores := make([]score.Score, len(g.Moves))
	for n, r := range SlowSolve(g) {
		scores[n] = ScoreOf(r)
	}
	return scores
}

// ScoreOf returns a result as the engines keep it.
func ScoreOf(r cgt.Result) score.Score {
	return [...]score.Score{cgt.Unknown: score.Unknown, cgt.Loss: score.Loss(r.Plies), cgt.Draw: score.Draw, cgt.Win: score.Win(r.Plies)}[r.Outcome]
}
