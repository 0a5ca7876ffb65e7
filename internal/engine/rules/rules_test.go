package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

// lists is a game whose position n has the moves lists[n], or is a win if that is nil.
type lists struct {
	moves [][]string
	own   bool // it returns its own slices
}

func (g lists) Over(s string) (uint8, bool) { return 3, g.moves[len(s)] == nil }

func (g lists) AppendMoves(dst []string, s string) []string {
	if g.own {
		return g.moves[len(s)]
	}
	return append(dst, g.moves[len(s)]...)
}

func TestBatchAgainstOneByOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := lists{own: rapid.Bool().Draw(t, "own")}
		var positions []string
		for n, count := range rapid.SliceOfN(rapid.IntRange(-1, 1500), 1, 12).Draw(t, "counts") {
			positions = append(positions, strings.Repeat("x", n))
			g.moves = append(g.moves, nil)
			if count >= 0 {
				g.moves[n] = slices.Repeat([]string{fmt.Sprint("Move ", n)}, count)
			}
		}
		j, r := &job.Job{Config: job.Config{Budget: job.NewBudget(1<<20, "")}}, New[string, uint8](g, strings.ToUpper)
		var b Batch[string, uint8]
		b.Start(j, r)
		for len(positions) > 0 {
			b.Expand(positions)
			b.ToKeys()
			start := 0
			for i, end := range b.Ends {
				moves, known := r.Moves(positions[i])
				if slices.ContainsFunc(moves, func(s string) bool { return s[1] != 'o' }) {
					t.Fatalf("the game's own slice was written to")
				}
				r.ToKeys(j, moves)
				if !slices.Equal(b.Moves[start:end], moves) || known.Solved() && b.Best[i].Parent() != known {
					t.Fatalf("position %d has %d moves and the best %v", len(positions[i]), end-start, b.Best[i])
				}
				start = end
			}
			positions = positions[len(b.Ends):]
		}
		b.Release(j.Budget)
		testkit.Equal(t, "the room after Release", j.Budget.Free(), j.Budget.Limit())
	})
}

func TestBatchIsCharged(t *testing.T) {
	testkit.Charged(t, func(j *job.Job) *Batch[string, uint8] {
		b := new(Batch[string, uint8])
		b.Start(j, New[string, uint8](lists{}, nil))
		b.Gather(func(dst []string, _ string) []string {
			for range 20_000 {
				dst = append(dst, strings.Repeat("x", 60))
			}
			return dst
		}, []string{""})
		return b
	})
}

func TestChoices(t *testing.T) {
	itself := func(s score.Score) score.Score { return s }
	quickWin, slowWin, quickLoss, slowLoss := score.Loss(0), score.Loss(4), score.Win(1), score.Win(5)
	all := []score.Score{quickLoss, slowWin, score.Unsolved, score.Unknown, quickWin, score.Draw, slowLoss, slowWin}
	testkit.Equal(t, "winning", WinningMoves(all, itself), []score.Score{slowWin, quickWin})
	for _, want := range []score.Score{quickWin, slowWin, score.Draw, score.Unknown, slowLoss, quickLoss} {
		best, lost := BestMoves(all, itself)
		testkit.Equal(t, "the best", Distinct(best), []score.Score{want})
		testkit.Equal(t, "lost", lost, want.IsWin())
		all = slices.DeleteFunc(all, func(s score.Score) bool { return s == want })
	}
}

func TestLineThatDrifts(t *testing.T) {
	line := func(next func(int) int) []int {
		return (&Rules[int, uint8]{Keys: NewKeys(func(n int) int { return n % 3 })}).Line(0, func(n int) (int, bool) { return next(n), true })
	}
	testkit.Equal(t, "through mirror images", line(func(n int) int { return (n + 1) % 6 }), []int{0, 1, 2, 3, 4, 5, 0})
	testkit.Equal(t, "for ever onwards", line(func(n int) int { return n + 1 }), []int{0, 1, 2, 3})
}
