package referee_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/engine/referee"
	"github.com/cgt/cgt/internal/testkit"
)

// A square is so large that a match keeps only some of them.
type square struct {
	n int
	_ [200]byte
}

// In hopping a move goes to any of six squares, and chance moves from the last.
type hopping struct{}

func (hopping) Turn(s *square) int                     { return -(s.n / 5) }
func (hopping) AppendMoves(dst []int, _ *square) []int { return append(dst, 0, 1, 2, 3, 4, 5) }
func (hopping) Play(s *square, to int)                 { s.n = to }
func (hopping) Winner(*square) (int, bool)             { return 0, false }

func newMatch() *referee.Match[square, int] {
	return testkit.Must(referee.New(referee.NewRules(hopping{}), &square{}, referee.Laws{DrawAt: math.MaxInt, MaxMoves: math.MaxInt}))
}

func TestTimesAndSeenCountSinceTheLastChance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMatch()
		for _, step := range rapid.SliceOfN(rapid.IntRange(-2, 5), 0, 40).Draw(t, "steps") {
			if step < 0 {
				m.Undo()
			} else {
				testkit.Must(0, m.Play(step))
			}
		}
		path, want, seen := append([]int{0}, m.Played()...), [6]int{}, [6]int{}
		for i, n := range slices.Backward(path) {
			if n == 5 && i < len(path)-1 {
				break
			}
			want[n]++
		}
		for s, times := range m.Seen() {
			seen[s.n] += times
		}
		testkit.Equal(t, "Seen", seen, want)
		for n, times := range want {
			testkit.Equal(t, "Times", m.Times(&square{n: n}), times)
		}
	})
}

func TestSinceKnowsOnlyMomentsOfThisMatch(t *testing.T) {
	m, other := newMatch(), newMatch()
	testkit.Must(0, m.Play(1))
	testkit.Must(0, other.Play(1))
	mark := m.Mark()
	since := func(why string, m *referee.Match[square, int], wantOK bool, want ...int) {
		moves, ok := m.Since(mark)
		testkit.Equal(t, why, ok, wantOK)
		testkit.Equal(t, why, moves, want, cmpopts.EquateEmpty())
	}
	since("at once", m, true)
	since("another match", other, false)
	testkit.Must(0, m.Play(2))
	since("a clone", m.Clone(), true, 2)
	m.Undo()
	m.Undo()
	since("undone", m, false)
	testkit.Must(0, m.Play(3))
	since("replaced", m, false)
}
