package numbering

import (
	"math"

	"golang.org/x/exp/constraints"
)

// Range numbers the integers with lo <= n < hi.
func Range[T constraints.Integer](lo, hi T) Indexer[T] {
	r := &integers[T]{lo: lo}
	if lo < hi {
		r.len = min(uint64(hi)-uint64(lo), math.MaxInt)
	}
	return r
}

type integers[T constraints.Integer] struct {
	lo  T
	len uint64
}

func (r *integers[T]) Len() int { return int(r.len) }

func (r *integers[T]) Index(n T) (int, bool) {
	if i := uint64(n) - uint64(r.lo); i < r.len {
		return int(i), true
	}
	return 0, false
}

func (r *integers[T]) At(i int) (T, bool) {
	if uint64(i) < r.len {
		return r.lo + T(i), true
	}
	return 0, false
}

func (r *integers[T]) first() T { return r.lo }

func (r *integers[T]) indexAll(numbers []int, positions []T) (outside bool) {
	local := *r // so that the loop need not load it again after each store
	for k, n := range positions {
		i, ok := local.Index(n)
		if !ok {
			i, outside = None, true
		}
		numbers[k] = i
	}
	return outside
}

func (r *integers[T]) fill(positions []T, first int) {
	for k := range positions {
		positions[k] = r.lo + T(first+k)
	}
}
