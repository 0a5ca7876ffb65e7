package cgt

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/heapcode"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/saturate"
)

// Nim is the game in which a move takes tokens from one heap, and whoever takes
// the last token wins. It is a Game[Heaps]; an emptied heap keeps its place.
//
// Its methods Outcome, WinningMoves and Player work by formula, at any size.
type Nim struct {
	// MaxTake is the most tokens that one move takes. If it is 0 or less, there is no limit.
	MaxTake int
	// Misere makes whoever takes the last token lose.
	Misere bool
}

// Over reports the end of the game when no token is left.
func (g Nim) Over(h Heaps) (Outcome, bool) {
	for i := range h.Len() {
		if h.At(i) > 0 {
			return Unknown, false
		}
	}
	if g.Misere {
		return Win, true
	}
	return Loss, true
}

// AppendMoves appends the moves heap by heap, the smallest take first. Rather than list
// more than 2^22 moves, or 256 MiB of them, it panics with an error that wraps [ErrLimit].
func (g Nim) AppendMoves(dst []Heaps, h Heaps) []Heaps {
	sizes := heapcode.Append(make([]int, 0, fewHeaps), h.code)
	count, largest := 0, 0
	for _, size := range sizes {
		count = saturate.Sum(count, g.takes(size))
		largest = max(largest, size)
	}
	if err := heapcode.CheckMoves(count, len(sizes), largest); err != nil {
		panic(&PositionError{Position: h, Err: err})
	}
	dst = slices.Grow(dst, count)
	for i, size := range sizes {
		for take := range g.takes(size) {
			dst = append(dst, Heaps{heapcode.Replace(h.code, i, size-take-1)})
		}
	}
	return dst
}

// Outcome returns the outcome of h for the player to move, in O(h.Len()) time.
func (g Nim) Outcome(h Heaps) Outcome {
	if sum, large := g.values(h); sum == g.losingSum(large) {
		return Loss
	}
	return Win
}

// WinningMoves returns the moves from h to a Loss, in the game's order, or nil
// if there is none. There is at most one for each heap.
func (g Nim) WinningMoves(h Heaps) (moves []Heaps) {
	for _, t := range g.winningTakes(h) {
		moves = append(moves, t.from(h))
	}
	return moves
}

// Player returns a perfect player, which moves at random when it is lost.
// A nil rng means the global source.
func (g Nim) Player(rng *rand.Rand) Player[Heaps] {
	return newPlayer(func(_ context.Context, h Heaps) (Heaps, error) {
		takes := g.winningTakes(h)
		if takes == nil {
			takes = g.randomTakes(h, rng)
		}
		if takes == nil {
			return Heaps{}, job.Blame(h, ErrGameOver, "there is no move to make")
		}
		return rules.Pick(takes, rng).from(h), nil
	})
}

// A take is a move.
type take struct{ heap, tokens int }

func (t take) from(h Heaps) Heaps { return h.Replace(t.heap, h.At(t.heap)-t.tokens) }

// takes returns the number of moves in a heap.
func (g Nim) takes(size int) int {
	if g.MaxTake > 0 {
		return min(size, g.MaxTake)
	}
	return size
}

// value returns the Grundy value of a heap: the size of the unlimited heap that plays like it.
func (g Nim) value(size int) int {
	if g.takes(size) < size {
		return size % (g.MaxTake + 1)
	}
	return size
}

// values returns the XOR of the heaps' values, and how many of them are above 1.
func (g Nim) values(h Heaps) (sum, large int) {
	for i := range h.Len() {
		v := g.value(h.At(i))
		sum ^= v
		large += min(v/2, 1)
	}
	return sum, large
}

// losingSum returns the XOR of values that is lost for the mover. Misère play
// differs from normal play only once no value is above 1.
func (g Nim) losingSum(large int) int {
	if g.Misere && large == 0 {
		return 1
	}
	return 0
}

func (g Nim) winningTakes(h Heaps) (takes []take) {
	sum, large := g.values(h)
	for i := range h.Len() {
		size := h.At(i)
		v := g.value(size)
		wanted := sum ^ v ^ g.losingSum(large-min(v/2, 1))
		tokens := v - wanted
		if tokens < 0 && v < size && wanted <= g.MaxTake {
			tokens += g.MaxTake + 1 // with a limit, the values go round
		}
		if tokens > 0 {
			takes = append(takes, take{i, tokens})
		}
	}
	return takes
}

// randomTakes returns one random move in each heap that has any.
func (g Nim) randomTakes(h Heaps, rng *rand.Rand) (takes []take) {
	for i := range h.Len() {
		if n := g.takes(h.At(i)); n > 0 {
			takes = append(takes, take{i, 1 + rules.IntN(rng, n)})
		}
	}
	return takes
}
