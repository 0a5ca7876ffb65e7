package tablebase_test

// Each folder in testdata was written by a released version, and may never be made again.

import (
	"math"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/tablebase"
)

// forked is a nameless game whose layers 1 to 3 cannot reach each other. With loops, layer 2 has a cycle.
func forked(loops bool) tablebase.Config[int] {
	return tablebase.Config[int]{
		Starts: []int{0},
		Layer:  func(n int) int { return n / 10 },
		Game: cgt.NormalPlay(func(dst []int, n int) []int {
			switch {
			case n == 0:
				return append(dst, 10, 11, 20, 21, 30)
			case loops && n/10 == 2 && n%10 < 5:
				return append(dst, 20+(n+1)%5, 41+n%2)
			case n < 40:
				return append(dst, 40+n%3)
			case n == 41:
				return append(dst, 50)
			}
			return dst
		}),
	}
}

// wide has packed columns, and shards of more than one block.
func wide() tablebase.Config[int64] {
	c := scatter{layers: 2, width: 18_000, moves: 2}.config(2)
	c.Name = "scatter \"1\" \xff é"
	return c
}

func saved(t *testing.T, name string) (dir string) { return read("../testdata/" + name).write(t) }

func mustFinish[S comparable](t *testing.T, name string, c tablebase.Config[S], positions int) {
	t.Run(name, func(t *testing.T) {
		db := solve(t, saved(t, name), c)
		mustAgree(t, db, c, positions)
		must(0, db.Verify(ctx))
	})
}

func TestFoldersOfFormat1StillOpen(t *testing.T) {
	mustFinish(t, "tablebase1/solved", wide(), 1000)
	mustFinish(t, "tablebase1/unfinished", tinyWithCycles(0), math.MaxInt) // stopped while it gathered scores
	mustFinish(t, "tablebase1/nameless", forked(false), math.MaxInt)
	mustFinish(t, "tablebase1/finding", forked(false), math.MaxInt)
	mustFinish(t, "tablebase1/scoring", forked(false), math.MaxInt) // with one of three layers scored, that now go together
	mustFinish(t, "tablebase1/refused", forked(true), math.MaxInt)  // stopped by an error at the first move that stayed
}

func TestFoldersOfFormat2StillOpen(t *testing.T) {
	mustFinish(t, "tablebase2/solved", tiny(), math.MaxInt)
	mustFinish(t, "tablebase2/closing", tiny(), math.MaxInt)
	mustFinish(t, "tablebase2/scoring", forked(true), math.MaxInt)
}
