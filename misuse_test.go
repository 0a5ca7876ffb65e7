package cgt_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

func wantMessage(t *testing.T, call, words string, f func()) {
	t.Helper()
	if message := fmt.Sprint(testkit.PanicOf(f)); !strings.HasPrefix(message, "cgt:") || !strings.Contains(message, words) {
		t.Errorf("%s panics with %q, want a message about %q", call, message, words)
	}
}

// memoryCalls are the calls that use a Solver's memory, and tableCalls the others.
func memoryCalls(v *cgt.Solver[int]) map[string]func() {
	return map[string]func(){
		"Outcome":      func() { must(v.Outcome(ctx, 5)) },
		"WinningMoves": func() { must(v.WinningMoves(ctx, 5)) },
		"Grundy":       func() { must(v.Grundy(ctx, 5)) },
		"Player":       func() { must(v.Player(nil)(ctx, 5)) },
		"Len":          func() { v.Len() },
		"Reset":        func() { v.Reset() },
	}
}

func tableCalls(v *cgt.Solver[int]) map[string]func() {
	return map[string]func(){
		"Solve":        func() { must(v.Solve(ctx, 5)) },
		"Tabulate":     func() { must(v.Tabulate(ctx, cgt.Range(0, 5))) },
		"GrundyValues": func() { must(v.GrundyValues(ctx, cgt.Range(0, 5))) },
		"Load":         func() { _, _ = v.Load(ctx, strings.NewReader(""), cgt.Range(0, 5), "") },
	}
}

func TestZeroValuesSayWhatToDo(t *testing.T) {
	for _, v := range []*cgt.Solver[int]{nil, {}} {
		for _, calls := range []map[string]func(){memoryCalls(v), tableCalls(v)} {
			for name, call := range calls {
				wantMessage(t, name, "NewSolver", call)
			}
		}
	}
	for _, table := range []*cgt.Table[int]{nil, {}} {
		for name, call := range map[string]func(){
			"Outcome":      func() { table.Outcome(1) },
			"Result":       func() { table.Result(1) },
			"WinningMoves": func() { table.WinningMoves(1) },
			"BestMove":     func() { table.BestMove(1) },
			"Moves":        func() { table.Moves(1)(func(int, cgt.Result) bool { return true }) },
			"Line":         func() { table.Line(1) },
			"Len":          func() { table.Len() },
			"All":          func() { table.All() },
			"Player":       func() { table.Player(nil) },
			"Opponent":     func() { table.Opponent(nil, 1) },
			"WriteDOT":     func() { _ = table.WriteDOT(io.Discard) },
			"Save":         func() { _ = table.Save(ctx, io.Discard, cgt.Range(0, 1), "") },
		} {
			wantMessage(t, name, "Solve, Tabulate or Load", call)
		}
	}
}

// pausedAt is TakeAway, and calls pause as it lists the moves of one position.
func pausedAt(at int, pause func()) cgt.Game[int] {
	return cgt.NormalPlay(func(dst []int, n int) []int {
		if n == at {
			pause()
		}
		return testgames.TakeAway{}.AppendMoves(dst, n)
	})
}

func TestOverlappingQuestionsPanic(t *testing.T) {
	paused, resume, answer := make(chan bool), make(chan bool), make(chan int)
	v := cgt.NewSolver(pausedAt(50, func() {
		paused <- true
		<-resume
	}), nil)
	go func() { answer <- must(v.Grundy(ctx, 103)) }()
	<-paused
	for name, call := range memoryCalls(v) {
		wantMessage(t, name, "one goroutine", call)
	}
	for _, call := range tableCalls(v) {
		call()
	}
	close(resume)
	equal(t, "the first question's answer", <-answer, 3)
	equal(t, "a later one", must(v.Outcome(ctx, 8)), cgt.Loss)
}

func TestTheRulesMayAskTheirOwnSolver(t *testing.T) {
	for name := range memoryCalls(nil) {
		var v *cgt.Solver[int]
		v = cgt.NewSolver(pausedAt(50, func() {
			memoryCalls(v)[name]()
			equal(t, "the inner answer after "+name, must(v.Outcome(ctx, 12)), cgt.Loss)
		}), nil)
		equal(t, "the outcome around "+name, must(v.Outcome(ctx, 100)), cgt.Loss)
		equal(t, "the value around "+name, must(v.Grundy(ctx, 102)), 2)
	}
}

func survivesJSON[T any](t *testing.T, want T) {
	t.Helper()
	var got T
	must(0, json.Unmarshal(must(json.Marshal(want)), &got))
	testkit.Equal(t, fmt.Sprintf("%T through JSON", want), got, want, cmpopts.EquateComparable(cgt.Heaps{}))
}

func TestJSONLosesNothing(t *testing.T) {
	heaps := cgt.NewHeaps(3, 0, math.MaxInt)
	survivesJSON(t, []cgt.Result{{Outcome: cgt.Win, Plies: 3}, {Outcome: cgt.Loss}, {Outcome: cgt.Draw}, {}})
	survivesJSON(t, map[cgt.Heaps]cgt.Outcome{heaps: cgt.Win, {}: cgt.Loss})
	survivesJSON(t, cgt.Record[cgt.Heaps]{Positions: []cgt.Heaps{heaps, {}}, Outcome: cgt.Draw})
	survivesJSON(t, cgt.LeMonde())
	survivesJSON(t, cgt.Nim{MaxTake: 3, Misere: true})
	survivesJSON(t, cgt.Progress{Done: 1, Total: math.MaxInt64})
	table := must(cgt.Solve(ctx, cgt.LeMonde(), 1))
	for _, err := range []error{testkit.ErrOf(json.Marshal(table)), testkit.ErrOf(json.Marshal(*table))} {
		if err == nil || !strings.Contains(err.Error(), "Table.Save") {
			t.Errorf("a Table in JSON gives the error %v", err)
		}
	}
}
