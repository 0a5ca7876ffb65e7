package tablebase_test

// A folder must never answer for other rules than its own.

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/tablebase"
)

// edited is a game with its moves, or its ends, changed at some positions.
type edited[S comparable] struct {
	cgt.Game[S]
	moves func(s S, moves []S) []S
	over  func(s S) bool // where it is now a draw
}

func (g edited[S]) Over(s S) (cgt.Outcome, bool) {
	if g.over != nil && g.over(s) {
		return cgt.Draw, true
	}
	return g.Game.Over(s)
}

func (g edited[S]) AppendMoves(dst []S, s S) []S {
	if dst = g.Game.AppendMoves(dst, s); g.moves != nil {
		return g.moves(s, dst)
	}
	return dst
}

func mustRefuse[S comparable](t *testing.T, folder files, c tablebase.Config[S]) {
	t.Helper()
	dir := folder.write(t)
	testkit.WantError(t, errorOf(tablebase.Open(dir, c)), cgt.ErrBadFile, "disagrees with the rules")
	folder.mustBe(t, dir)
}

// Each change is first met in layer 2, and leaves the start, its key and its layer as they were.
func TestOpenNoticesChangesAtEveryStep(t *testing.T) {
	skipInWasm(t)
	type config = tablebase.Config[uint64]
	const pins = 5
	base := kayles(pins)
	base.Name, base.Shards = "", 2
	inLayer2 := func(s uint64) bool { return bits.OnesCount64(s) == 2 }
	moves := func(edit func(s uint64, moves []uint64) []uint64) func(*config) {
		return func(c *config) { c.Game = edited[uint64]{Game: c.Game, moves: edit} }
	}
	changes := map[string]func(*config){
		"one move less": moves(func(s uint64, moves []uint64) []uint64 {
			return slices.DeleteFunc(moves, func(to uint64) bool { return s == 0b00101 && to == 0b10101 })
		}),
		"one move more": moves(func(s uint64, moves []uint64) []uint64 {
			if s == 0b00101 {
				return append(moves, 0b01111)
			}
			return moves
		}),
		"a crash": moves(func(s uint64, moves []uint64) []uint64 { return moves[:len(moves)-bits.OnesCount64(s)/2*100] }),
		"an end":  func(c *config) { c.Game = edited[uint64]{Game: c.Game, over: inLayer2} },
		"Layer":   func(c *config) { c.Layer = func(s uint64) int { return bits.OnesCount64(s) + bits.OnesCount64(s)/3 } },
		"Key": func(c *config) {
			swap := func(s uint64) uint64 { return s ^ map[uint64]uint64{0b00101: 0b11, 0b00110: 0b11}[s] }
			c.Key, c.Position = swap, swap
		},
		"Representative": func(c *config) {
			c.Representative = func(s uint64) uint64 { return min(s, bits.Reverse64(s)>>(64-pins)) }
		},
	}
	dir := t.TempDir()
	db := open(t, dir, base)
	doSteps(db, 3)
	for more := true; more; more = len(doSteps(db, 1)) > 0 {
		for name, change := range changes {
			t.Run(name, func(t *testing.T) {
				c := base
				change(&c)
				mustRefuse(t, read(dir), c)
			})
		}
	}
	misere := base
	misere.Game = cgt.Misere(base.Game)
	mustRefuse(t, read(dir), misere)
}

func TestOrderAndRepeatsOfMovesMayChange(t *testing.T) {
	c := tiny()
	c.Game = edited[int64]{Game: c.Game, moves: func(_ int64, moves []int64) []int64 {
		slices.Reverse(moves)
		return append(moves, moves...)
	}}
	mustAgree(t, open(t, solved(t, tiny()).write(t), c), c, math.MaxInt)
}

// These have no fingerprints.
func TestOpenNoticesChangesInFoldersOfFormat1(t *testing.T) {
	for _, name := range []string{"nameless", "finding", "scoring"} {
		folder := read("../testdata/tablebase1/" + name)
		more, layer, representative := forked(false), forked(false), forked(false)
		more.Game = edited[int]{Game: more.Game, moves: func(n int, moves []int) []int {
			if n == 20 {
				return append(moves, 47)
			}
			return moves
		}}
		layer.Layer = func(n int) int { return n / 5 }
		representative.Representative = func(n int) int { return n &^ 1 }
		for _, c := range []tablebase.Config[int]{more, layer, representative, forked(true)} {
			mustRefuse(t, folder, c)
		}
	}
	fewer := forked(false)
	fewer.Game = edited[int]{Game: fewer.Game, moves: func(_ int, moves []int) []int { return moves[:min(len(moves), 4)] }}
	mustRefuse(t, read("../testdata/tablebase1/finding"), fewer)
	misere := wide()
	misere.Game = cgt.Misere(misere.Game)
	mustRefuse(t, read("../testdata/tablebase1/solved"), misere)
}

func TestOtherRulesSolveTheFolderAfterItWasOpened(t *testing.T) {
	dir := t.TempDir()
	early := open(t, dir, tinyWithCycles(0))
	solve(t, dir, tiny())
	mustAllBe(t, questions(early, 0), cgt.ErrBadFile)
}

func TestRulesThatChangeDuringASolve(t *testing.T) {
	for _, cyclic := range []uint{0, 0b10} {
		c, changed := tinyWithCycles(cyclic), false
		c.Game = edited[int64]{Game: c.Game, moves: func(n int64, moves []int64) []int64 {
			if changed && n/50 == 1 {
				return append(moves, 75+n%25)
			}
			return moves
		}}
		db := open(t, t.TempDir(), c)
		doSteps(db, 5)
		changed = true
		testkit.WantError(t, db.Solve(ctx), cgt.ErrInvalidGame, "rules have changed")
	}
}

func TestRulesMayBeMendedWhereTheyFailed(t *testing.T) {
	c, dir := forked(false), t.TempDir()
	c.Game = edited[int]{Game: c.Game, moves: func(n int, moves []int) []int {
		if n == 20 {
			return append(moves, 0)
		}
		return moves
	}}
	testkit.WantError(t, open(t, dir, c).Solve(ctx), cgt.ErrInvalidGame)
	solve(t, dir, forked(false))
	solved(t, forked(false)).mustBe(t, dir)
}
