package main

import (
	"testing"

	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/internal/testkit"
)

func TestPublishedSum(t *testing.T) {
	if got, err := lostTokens(100); err != nil || got != published.Int(t, published.Answer(t, "euler-260", "sum to 100")) {
		t.Errorf("got %d; %v", got, err)
	}
}

func TestLaws(t *testing.T) {
	game, options := rules(12)
	if err := cgttest.TestGame(game, options, piles{12, 7, 9}); err != nil {
		t.Error(err)
	}
}

// lostTokensByLoop is the program for this game alone that finds the same plies: each loss marks its
// unmoves in an array. A cell holds one more than its plies, so it is odd for a loss and 0 while unmarked.
func lostTokensByLoop(largest int) (sum int) {
	number := func(x, y, z int) int {
		p := sorted(piles{x, y, z})
		return p[2]*(p[2]+1)*(p[2]+2)/6 + p[1]*(p[1]+1)/2 + p[0]
	}
	cells := make([]uint16, number(largest, largest, largest)+1)
	steps := []piles{{0, 0, 1}, {0, 1, 0}, {1, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}, {1, 1, 1}}
	for at, x, y, z := 0, 0, 0, 0; z <= largest; at++ {
		if cells[at] == 0 {
			sum += x + y + z
			for _, d := range steps {
				for k := 1; min(x-k*d[0], y-k*d[1], z-k*d[2]) >= 0; k++ {
					cells[at] = max(cells[at], cells[number(x-k*d[0], y-k*d[1], z-k*d[2])])
				}
			}
			cells[at]++
			for _, d := range steps {
				for k := 1; max(x+k*d[0], y+k*d[1], z+k*d[2]) <= largest; k++ {
					if mark := &cells[number(x+k*d[0], y+k*d[1], z+k*d[2])]; *mark == 0 || *mark > cells[at] {
						*mark = cells[at] + 1
					}
				}
			}
		}
		switch {
		case x < y:
			x++
		case y < z:
			x, y = 0, y+1
		default:
			x, y, z = 0, 0, z+1
		}
	}
	return sum
}

func BenchmarkLostTokens(b *testing.B) {
	const largest = 400
	sums := map[int]bool{}
	b.Run("by=loop", func(b *testing.B) {
		for b.Loop() {
			sums[lostTokensByLoop(largest)] = true
		}
	})
	b.Run("by=cgt", func(b *testing.B) {
		for b.Loop() {
			sums[testkit.Must(lostTokens(largest))] = true
		}
	})
	if len(sums) > 1 {
		b.Error("the sums differ:", sums)
	}
}
