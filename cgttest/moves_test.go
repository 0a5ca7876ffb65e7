package cgttest_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
)

// A tally is a position with every kind of reference in it.
type tally struct {
	Picks  []int
	Counts map[int]int
	Sum    *int
	Last   any
	Ring   *link // which never changes, and has a cycle
	Reads  int
}

type link struct {
	id   int
	next map[*link]bool
}

// picking has two players pick ten numbers from 1 to 3. Its hooks break one law each.
type picking struct {
	turn   func(s *tally) int
	list   func(s *tally, moves []int) []int
	play   func(s *tally)
	winner func(s *tally) (int, bool)
	copy   func(dst, old, src *tally)
}

func newTally() tally {
	ring := []*link{{id: 0}, {id: 1}, {id: 2}}
	for _, l := range ring {
		l.next = map[*link]bool{ring[0]: true, ring[1]: true, ring[2]: true}
	}
	return tally{Counts: map[int]int{0: 0}, Sum: new(int), Ring: ring[0]}
}

func (g picking) Turn(s *tally) int {
	if g.turn != nil {
		return g.turn(s)
	}
	return len(s.Picks) % 2
}

func (g picking) AppendMoves(dst []int, s *tally) []int {
	if len(s.Picks) < 10 {
		dst = append(dst, 1, 2, 3)
	}
	if g.list != nil {
		return g.list(s, dst)
	}
	return dst
}

func (g picking) Play(s *tally, pick int) {
	s.Picks, s.Last = append(s.Picks, pick), pick
	s.Counts[pick]++
	*s.Sum += pick
	if g.play != nil {
		g.play(s)
	}
}

func (g picking) Winner(s *tally) (int, bool) {
	if g.winner != nil {
		return g.winner(s)
	}
	return *s.Sum % 2, true
}

func (g picking) Copy(dst, src *tally) {
	old := *dst
	*dst = *src
	old.Picks = append(old.Picks[:0], src.Picks...)
	dst.Picks, dst.Counts, dst.Sum = old.Picks, maps.Clone(src.Counts), new(*src.Sum)
	if g.copy != nil {
		g.copy(dst, &old, src)
	}
}

func TestSoundRulesPass(t *testing.T) {
	t.Parallel()
	start := newTally()
	for why, g := range map[string]picking{
		"every kind of reference": {},
		"three players and chance": {
			turn:   func(s *tally) int { return len(s.Picks)%4 - 1 },
			winner: func(s *tally) (int, bool) { return *s.Sum % 3, true },
		},
		"a position is refused as too large": {play: func(s *tally) {
			if len(s.Picks) > 1 {
				panic(cgt.ErrLimit)
			}
		}},
	} {
		if err := cgttest.TestRules(g, start); err != nil {
			t.Errorf("%s: %v", why, err)
		}
	}
	testkit.Equal(t, "the start", fmt.Sprint(start.Picks, start.Counts, *start.Sum), "[] map[0:0] 0")
	endless := match.FromGame(testgames.Graph{Moves: [][]int{{0}}})
	testkit.Must(0, cgttest.TestRules(endless, match.Turned[int]{}))
}

func TestBrokenRulesAreNamed(t *testing.T) {
	calls := 0
	flicker := func() int { calls++; return calls % 2 }
	for want, g := range map[string]picking{
		"changed field Counts in another, at the start": {copy: func(dst, _, src *tally) { dst.Counts = src.Counts }},
		"changed field Sum in another":                  {copy: func(dst, _, src *tally) { dst.Sum = src.Sum }},
		"changed field Picks in another":                {copy: func(dst, _, src *tally) { dst.Picks = src.Picks }},
		"equal to src, but field Ring differs":          {copy: func(dst, _, _ *tally) { dst.Ring = nil }},
		"held before, but field Last differs":           {copy: func(dst, _, _ *tally) { dst.Last = nil }},
		"held before, but field Counts differs": {copy: func(dst, old, src *tally) {
			maps.Copy(dst.Counts, old.Counts)
			maps.Copy(dst.Counts, src.Counts)
		}},
		"not change src, but it changed field Reads": {copy: func(_, _, src *tally) { src.Reads++ }},
		"Turn changed field Reads":                   {turn: func(s *tally) int { s.Reads++; return 0 }},
		"AppendMoves changed field Picks":            {list: func(s *tally, moves []int) []int { slices.Sort(s.Picks); return moves }},
		"Winner changed field Sum":                   {winner: func(s *tally) (int, bool) { *s.Sum = 0; return 0, true }},
		"Turn must answer the same twice":            {turn: func(*tally) int { return flicker() }},
		"AppendMoves must answer the same twice":     {list: func(_ *tally, moves []int) []int { return moves[flicker():] }},
		"Winner must answer the same twice":          {winner: func(*tally) (int, bool) { return 0, flicker() == 0 }},
		"Play must do the same twice":                {play: func(s *tally) { s.Reads = flicker() }},
		"Turn gave -2":                               {turn: func(*tally) int { return -2 }},
		"Winner gave -1":                             {winner: func(*tally) (int, bool) { return -1, true }},
		"gave 2, who never has a turn":               {winner: func(s *tally) (int, bool) { return 1 + *s.Sum%2, true }},
	} {
		err := cgttest.TestRules(g, newTally())
		testkit.WantError(t, err, cgt.ErrInvalidGame, want)
		if _, ok := errors.AsType[*cgt.PositionError](err); !ok {
			t.Errorf("%v is no PositionError", err)
		}
	}
}

func TestFaultNamesTheMovesThatLeadToIt(t *testing.T) {
	err := cgttest.TestRules(picking{turn: func(s *tally) int {
		if slices.Equal(s.Picks, []int{3, 1, 2}) {
			s.Reads++
		}
		return 0
	}}, newTally())
	testkit.WantError(t, err, cgt.ErrInvalidGame, "after the moves [3 1 2]")
	blamed, _ := errors.AsType[*cgt.PositionError](err)
	testkit.Equal(t, "the position as it was", blamed.Position.(tally).Reads, 0)
}

func TestRulesWithNoCopy(t *testing.T) {
	hidden := struct{ match.Rules[tally, int] }{picking{}}
	testkit.WantError(t, cgttest.TestRules(hidden, newTally()), cgt.ErrInvalidGame, "a slice in field Picks", "Copy(dst, src *cgttest_test.tally)")
}
