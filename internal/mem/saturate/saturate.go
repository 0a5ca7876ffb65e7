// Package saturate has arithmetic that stops at the largest and smallest int, and never wraps.
package saturate

import (
	"math"
	"math/bits"
)

// Sum returns a + b.
func Sum(a, b int) int {
	if sum := a + b; (a^sum)&(b^sum) >= 0 {
		return sum
	}
	return farthest(a)
}

// Product returns a * b.
func Product(a, b int) int {
	// Factors of less than half a word need no division to show that they fit.
	if uint(a|b) < 1<<(bits.UintSize/2-1) || a == 0 || a*b/a == b && (a != -1 || b != math.MinInt) {
		return a * b
	}
	return farthest(a ^ b)
}

// farthest returns the int that is farthest from 0 with the sign of n.
func farthest(n int) int { return math.MaxInt ^ n>>(bits.UintSize-1) }
