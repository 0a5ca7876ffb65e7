package conway

import (
	"maps"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/conway/dyadic"
)

// A number z with denominator 2^k is born on day ceil(|z|) + k. So a game is born on the
// day ceil(|z| + depth) + k of its latest stop z, where depth counts the moves that lead there.
//
// A shape can stand in exponentially many places within one game, so the stops are not
// visited. Instead, for each sign and each k, every shape gets its greatest reach ±z + depth
// and the greatest with another remainder modulo 2^(1-k). Wherever the shape stands,
// one of the two is the greatest whose z has a denominator of 2^k or more.

const noReach dyadic.Number = math.MinInt64

// reaches is the greatest reach, and the greatest with another remainder.
type reaches [2]dyadic.Number

// Birthday returns the height of v's canonical form.
func (v Value) Birthday() int64 {
	if x, s, ok := v.Plain(); ok {
		return int64(max(x, -x).Ceil()/dyadic.One) + int64(x.Exponent()) + int64(s.birthday())
	}
	g := v.bounds()
	inside := v.home.inside(g.shape)
	day := int64(0)
	for k, found := 0, true; found; k++ {
		found = false
		modulus := 2 * dyadic.One >> k
		for _, sign := range [2]dyadic.Number{1, -1} {
			for _, reach := range v.home.reach(inside, sign, modulus) {
				if at := sign*g.above + reach; reach != noReach && at.Exponent() >= k {
					day = max(day, int64(at.Ceil()/dyadic.One)+int64(k))
					found = true
				}
			}
		}
	}
	return day
}

// inside returns, in order, a shape and those of its subpositions that are not plain.
func (s *shapes) inside(root uint32) []uint32 {
	seen := map[uint32]bool{root: true}
	for todo := []uint32{root}; len(todo) > 0; {
		last := len(todo) - 1
		sides := s.At(int(todo[last])).sides()
		todo = todo[:last]
		for _, options := range sides {
			for _, o := range options {
				if !o.is(plain) && !seen[o.shape] {
					seen[o.shape] = true
					todo = append(todo, o.shape)
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// reach returns the reaches of the last of the shapes.
func (s *shapes) reach(inside []uint32, sign, modulus dyadic.Number) reaches {
	all := make([]reaches, len(inside))
	for i, id := range inside {
		best := reaches{noReach, noReach}
		for _, options := range s.At(int(id)).sides() {
			for _, o := range options {
				if o.is(plain) {
					best.offer(sign*o.leftStop()+dyadic.One*dyadic.Number(1+s.of(o).speck().birthday()), modulus)
					continue
				}
				at, _ := slices.BinarySearch(inside, o.shape)
				for _, reach := range all[at] {
					if reach != noReach {
						best.offer(sign*o.above+dyadic.One+reach, modulus)
					}
				}
			}
		}
		all[i] = best
	}
	return all[len(all)-1]
}

func (r *reaches) offer(reach, modulus dyadic.Number) {
	switch {
	case (reach-r[0])&(modulus-1) == 0:
		r[0] = max(r[0], reach)
	case reach > r[0]:
		*r = reaches{reach, r[0]}
	default:
		r[1] = max(r[1], reach)
	}
}
