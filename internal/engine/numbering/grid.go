package numbering

import (
	"math"

	"github.com/cgt/cgt/internal/mem/saturate"
)

// Ints is what cgt.Ints is.
type Ints interface {
	~[1]int | ~[2]int | ~[3]int | ~[4]int | ~[5]int | ~[6]int | ~[7]int | ~[8]int
}

// Grid numbers the arrays with 0 <= a[i] < sizes[i], none of which may be negative.
func Grid[A Ints](sizes A) Indexer[A] {
	g := &grid[A]{sizes: sizes, len: 1}
	for i := range len(sizes) {
		g.len = saturate.Product(g.len, sizes[i])
	}
	return g
}

type grid[A Ints] struct {
	sizes A
	len   int
}

func (g *grid[A]) Len() int { return g.len }

func (g *grid[A]) Index(a A) (int, bool) {
	number := 0
	for i := range len(a) {
		if uint(a[i]) >= uint(g.sizes[i]) || g.len == math.MaxInt && number > (math.MaxInt-1-a[i])/g.sizes[i] {
			return 0, false
		}
		number = number*g.sizes[i] + a[i]
	}
	return number, true
}

func (g *grid[A]) At(number int) (a A, ok bool) {
	if uint(number) >= uint(g.len) {
		return a, false
	}
	for i := len(a) - 1; i > 0; i-- {
		number, a[i] = number/g.sizes[i], number%g.sizes[i]
	}
	a[0] = number
	return a, true
}

func (g *grid[A]) indexAll(numbers []int, positions []A) (outside bool) {
	sizes := g.sizes
	numbers = numbers[:len(positions)]
	second := min(1, len(sizes)-1)
	for k := range positions {
		a := &positions[k]
		// Go unrolls no loop, so the first two steps are written out.
		number, inside := (*a)[0], uint((*a)[0]) < uint(sizes[0])
		if second > 0 {
			number = number*sizes[second] + (*a)[second]
			inside = inside && uint((*a)[second]) < uint(sizes[second])
		}
		for i := 2; i < len(sizes); i++ {
			number = number*sizes[i] + (*a)[i]
			inside = inside && uint((*a)[i]) < uint(sizes[i])
		}
		if !inside {
			number, outside = None, true
		}
		numbers[k] = number
	}
	return outside
}

func (g *grid[A]) fill(positions []A, first int) {
	a, _ := g.At(first)
	for k := range positions {
		positions[k] = a
		i := len(a) - 1
		for ; i > 0 && a[i]+1 == g.sizes[i]; i-- {
			a[i] = 0
		}
		a[i]++
	}
}
