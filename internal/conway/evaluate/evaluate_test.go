package evaluate

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/job"
	_ "github.com/cgt/cgt/internal/testkit" // seeds rapid
)

// A network has the moves of each position, by side.
type network [][2][]int

// drawNetwork returns one with many ways to each position, of many lengths, and sometimes a cycle.
func drawNetwork(t *rapid.T) network {
	g := make(network, 10*rapid.IntRange(1, 12).Draw(t, "tens"))
	for n := 1; n < len(g); n++ {
		below := rapid.Map(rapid.IntRange(1, n), func(step int) int { return n - step })
		for side := range 2 {
			g[n][side] = rapid.SliceOfN(below, n%2, 4).Draw(t, "moves")
		}
	}
	if rapid.Bool().Draw(t, "goes back") {
		from := rapid.IntRange(0, len(g)-1).Draw(t, "from")
		g[from][0] = append(g[from][0], rapid.IntRange(from, len(g)-1).Draw(t, "to"))
	}
	return g
}

// slowValue is the plain recursion. Known has nil for a position that is being evaluated.
func (g network) slowValue(u *conway.Universe, n int, known map[int]*conway.Ref) conway.Ref {
	if value, seen := known[n]; seen && value == nil {
		job.Fail(job.ErrCycle)
	} else if seen {
		return *value
	}
	known[n] = nil
	var marks [2]int
	for side, moves := range g[n] {
		marks[side] = u.Mark()
		for _, move := range moves {
			u.Push(g.slowValue(u, move, known))
		}
	}
	known[n] = new(u.Build(marks[0], marks[1]))
	return *known[n]
}

func TestSearchAgreesWithRecursion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, u := drawNetwork(t), conway.NewUniverse(0, nil)
		e := New(u, Rules[int]{
			AppendMoves: [2]func([]int, int) []int{
				func(_ []int, n int) []int { return g[n][0] },
				func(_ []int, n int) []int { return g[n][1] },
			},
		})
		// With less to spare, the listing is dropped the more often.
		e.spare = rapid.SampledFrom([]int{spareListing, -50, -200, -600, -1 << 20}).Draw(t, "spare")
		for n := len(g) - 1; n >= 0; n -= 7 {
			var want conway.Value
			wantErr := u.Do(t.Context(), func() { want = u.Value(g.slowValue(u, n, map[int]*conway.Ref{})) })
			if got, err := e.Value(t.Context(), n); got != want || !errors.Is(err, wantErr) {
				t.Fatalf("position %d: got %v, %v; want %v, %v", n, got, err, want, wantErr)
			}
		}
	})
}
