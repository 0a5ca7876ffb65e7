package saturate

import (
	"math"
	"math/big"
	"math/bits"
	"testing"
)

func TestAgainstBigNumbers(t *testing.T) {
	clamp := func(n *big.Int) int {
		switch {
		case n.Cmp(big.NewInt(math.MaxInt)) > 0:
			return math.MaxInt
		case n.Cmp(big.NewInt(math.MinInt)) < 0:
			return math.MinInt
		}
		return int(n.Int64())
	}
	edges := []int{math.MinInt, math.MaxInt}
	for shift := range bits.UintSize - 1 {
		edges = append(edges, 1<<shift, 1<<shift-1, -1<<shift, 3<<shift)
	}
	for _, a := range edges {
		for _, b := range edges {
			x, y := big.NewInt(int64(a)), big.NewInt(int64(b))
			if Sum(a, b) != clamp(new(big.Int).Add(x, y)) || Product(a, b) != clamp(new(big.Int).Mul(x, y)) {
				t.Fatalf("%d and %d have the sum %d and the product %d", a, b, Sum(a, b), Product(a, b))
			}
		}
	}
}
