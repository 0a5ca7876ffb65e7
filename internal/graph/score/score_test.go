package score

import (
	"slices"
	"testing"

	"github.com/cgt/cgt/internal/testkit"
)

func TestParentAgainstDefinition(t *testing.T) {
	for _, plies := range []int{0, 1, 2, 255, MaxPlies - 1} {
		testkit.Equal(t, "the parents", []Score{Loss(plies).Parent(), Win(plies).Parent()}, []Score{Win(plies + 1), Loss(plies + 1)})
		testkit.Equal(t, "the plies", []int{Loss(plies).Plies(), Win(plies).Plies()}, []int{plies, plies})
	}
	testkit.Equal(t, "the others", []Score{Draw.Parent(), Unknown.Parent()}, []Score{Draw, Unknown})
	testkit.Equal(t, "too long", []bool{Win(MaxPlies).TooLong(), Win(MaxPlies).Parent().TooLong()}, []bool{false, true})
}

func TestOrder(t *testing.T) {
	if !slices.IsSorted([]Score{Unsolved, MaxMark, WonEnd, Loss(0), Loss(MaxPlies), Unknown, Draw, Win(MaxPlies), Win(0), LostEnd}) {
		t.Error("the scores are out of order")
	}
}

func TestEnds(t *testing.T) {
	for outcome, want := range []Score{Unknown, Loss(0), Draw, Win(0)} {
		end := OfEnd(uint8(outcome))
		testkit.Equal(t, "the end, and the parent of what stands for it", []Score{end, end.EndMove().Parent()}, []Score{want, want})
		testkit.Equal(t, "its outcome", OutcomeOf[uint8](end), uint8(outcome))
	}
	testkit.Equal(t, "a fifth outcome", OfEnd(uint8(4)), Unsolved)
}

// Files hold ranks, so these may never change.
func TestRanks(t *testing.T) {
	for rank, s := range map[uint32]Score{0: Unsolved, 1: Unknown, 2: Draw, 3: Loss(0), 4: Win(0), 203: Loss(100), MaxRank: Win(MaxPlies)} {
		testkit.Equal(t, "the rank", s.Rank(), rank)
		testkit.Equal(t, "its score", OfRank(rank), s)
	}
}
