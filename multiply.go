package cgt

import "github.com/cgt/cgt/internal/mem/saturate"

// Multiply is the game in which the players take turns adding to a number or
// multiplying it, and whoever brings it to the target or past it wins.
// It is a Game[int].
type Multiply struct {
	Target int
	// Add and Times are the moves, in this order. Sums and products stop at the
	// largest and smallest int; they never wrap.
	Add, Times []int
}

// LeMonde returns the game of Le Monde's puzzle 875: n becomes n+1, 3n or 4n,
// and whoever takes it past 999 wins.
func LeMonde() Multiply { return Multiply{Target: 1000, Add: []int{1}, Times: []int{3, 4}} }

// Over reports a Loss once the other player has reached the target.
func (g Multiply) Over(n int) (Outcome, bool) {
	if n >= g.Target {
		return Loss, true
	}
	return Unknown, false
}

// AppendMoves appends n plus each of Add, then n times each of Times.
func (g Multiply) AppendMoves(dst []int, n int) []int {
	for _, k := range g.Add {
		dst = append(dst, saturate.Sum(n, k))
	}
	for _, k := range g.Times {
		dst = append(dst, saturate.Product(n, k))
	}
	return dst
}
