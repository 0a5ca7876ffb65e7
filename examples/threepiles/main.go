// Threepiles solves Project Euler's problem 260, for piles up to 1000. A move takes the same
// number from one, two or all three piles. The order of the piles does not matter, so Multisets
// numbers the 168 million sorted positions. Few are lost and each has thousands of moves,
// so FromLosses spares nearly all the work.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/cgt/cgt"
)

type piles [3]int

// appendShifts lists what comes of adding a multiple of step to some of the piles, within 0 to largest.
func appendShifts(dst []piles, p piles, step, largest int) []piles {
	for subset := 1; subset < 8; subset++ {
		dx, dy, dz := step*(subset&1), step*(subset>>1&1), step*(subset>>2)
		for x, y, z := p[0]+dx, p[1]+dy, p[2]+dz; min(x, y, z) >= 0 && max(x, y, z) <= largest; x, y, z = x+dx, y+dy, z+dz {
			dst = append(dst, piles{x, y, z})
		}
	}
	return dst
}

func sorted(p piles) piles {
	least, most := min(p[0], p[1], p[2]), max(p[0], p[1], p[2])
	return piles{least, p[0] + p[1] + p[2] - least - most, most}
}

func rules(largest int) (cgt.Game[piles], *cgt.Options[piles]) {
	takes := func(dst []piles, p piles) []piles { return appendShifts(dst, p, -1, largest) }
	adds := func(dst []piles, p piles) []piles { return appendShifts(dst, p, +1, largest) }
	return cgt.NormalPlay(takes), &cgt.Options[piles]{Representative: sorted, AppendUnmoves: adds, FromLosses: true}
}

// lostTokens adds up the piles of the sorted positions that are lost.
func lostTokens(largest int) (sum int, err error) {
	table, err := cgt.NewSolver(rules(largest)).Tabulate(context.Background(), cgt.Multisets[piles](largest+1))
	if err != nil {
		return 0, err
	}
	for p, r := range table.All() {
		if r.Outcome == cgt.Loss {
			sum += p[0] + p[1] + p[2]
		}
	}
	return sum, nil
}

func main() {
	sum, err := lostTokens(1000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("The lost positions up to 1000 add up to", sum)
}
