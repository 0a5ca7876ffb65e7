package cgt_test

import (
	"fmt"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

const smallDobutsuPositions = 3_202_071

// analyseByMap is the retrograde analysis that a user would write for a game whose ends are won or lost:
// a map numbers the positions, each keeps a chain of its predecessors, and a queue works back from the ends.
func analyseByMap[S comparable](g cgt.Game[S], representative func(S) S, start S) (map[S]int32, []testgames.SmallResult) {
	type link struct{ origin, next int32 }
	keys := []S{representative(start)}
	numbers, chains, links := map[S]int32{keys[0]: 0}, []int32{0}, []link{{}}
	var known []testgames.SmallResult
	var open, decided []int32
	var moves []S
	for number := int32(0); int(number) < len(keys); number++ {
		end, over := g.Over(keys[number])
		moves = moves[:0]
		if !over {
			end, moves = cgt.Loss, g.AppendMoves(moves, keys[number])
		}
		for _, move := range moves {
			key := representative(move)
			target, seen := numbers[key]
			if !seen {
				target = int32(len(keys))
				numbers[key], keys, chains = target, append(keys, key), append(chains, 0)
			}
			links = append(links, link{number, chains[target]})
			chains[target] = int32(len(links) - 1)
		}
		known, open = append(known, testgames.SmallResult{Outcome: cgt.Draw}), append(open, int32(len(moves)))
		if len(moves) == 0 {
			known[number].Outcome, decided = end, append(decided, number)
		}
	}
	for next := 0; next < len(decided); next++ {
		r := known[decided[next]]
		for l := chains[decided[next]]; l != 0; l = links[l].next {
			switch p := links[l].origin; {
			case open[p] > 1 && r.Outcome == cgt.Win:
				open[p]--
			case open[p] > 0:
				known[p], open[p] = testgames.SmallResult{Outcome: r.Outcome.Opposite(), Plies: r.Plies + 1}, 0
				decided = append(decided, p)
			}
		}
	}
	return numbers, known
}

func solveDobutsu(g testgames.Dobutsu, workers int, maxMemory int64) (*cgt.Table[uint64], int) {
	return counted(cgt.NewSolver(g, &cgt.Options[uint64]{Representative: g.Representative, Workers: workers, MaxMemory: maxMemory}).Solve(ctx, g.Start()))
}

func TestSmallDobutsuInSeventeenBytesAPosition(t *testing.T) {
	testkit.Long(t)
	g := testgames.Dobutsu{NoGiraffes: true}
	table, n := solveDobutsu(g, 2, 17*smallDobutsuPositions)
	numbers, want := analyseByMap(g, g.Representative, g.Start())
	equal(t, "positions", []int{n, len(want)}, []int{smallDobutsuPositions, smallDobutsuPositions})
	for s, got := range table.All() {
		if r := want[numbers[s]]; got.Outcome != r.Outcome || got.Plies != int(r.Plies) {
			t.Fatalf("%x is %v, want %v", s, got, r)
		}
	}
}

func BenchmarkCycles(b *testing.B) {
	g := testgames.Dobutsu{NoGiraffes: true}
	type byMap struct {
		numbers map[uint64]int32
		results []testgames.SmallResult
	}
	measure(b, "game=small-dobutsu/by=map", func() (built byMap, n int) {
		built.numbers, built.results = analyseByMap(g, g.Representative, g.Start())
		return built, len(built.results)
	})
	for workers, by := range []string{"cgt", "cgt-2-workers"} {
		for name, limit := range map[string]int64{"default": 0, "17-bytes": 17 * smallDobutsuPositions} {
			measure(b, "game=small-dobutsu/by="+by+"/memory="+name, func() (*cgt.Table[uint64], int) { return solveDobutsu(g, workers+1, limit) })
		}
	}
}

func benchmarkDobutsu(b *testing.B) {
	var g testgames.Dobutsu
	var table *cgt.Table[uint64]
	measure(b, "game=dobutsu/workers=2", func() (_ *cgt.Table[uint64], n int) {
		table, n = solveDobutsu(g, 2, 0)
		return table, n
	})
	if table == nil {
		return
	}
	for outcome, count := range countOutcomes(table) {
		equal(b, fmt.Sprint("the count of ", outcome), fmt.Sprint(count), published.Board(b, "Dobutsu shogi", "", fmt.Sprint("positions that are a ", outcome)))
	}
	b.Log("the start is", table.Result(g.Start()))
}
