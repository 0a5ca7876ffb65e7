package conway

import (
	"math"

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
	if x, s, ok := v.NUS(); ok {
		return int64(max(x, -x).Ceil()/dyadic.One) + int64(x.Exponent()) + int64(s.birthday())
	}
	g := v.bounds()
	var places table[uint32, uint32]
	var inside []*shape
	postorder(v.home, g, &places, func(s *shape) uint32 {
		inside = append(inside, s)
		return uint32(len(inside) - 1)
	})
	all := make([]reaches, len(inside))
	day := int64(0)
	for k, found := 0, true; found; k++ {
		found = false
		modulus := 2 * dyadic.One >> k
		for _, sign := range [2]dyadic.Number{1, -1} {
			for _, reach := range v.home.reach(all, inside, &places, sign, modulus) {
				if at := sign*g.above + reach; reach != noReach && at.Exponent() >= k {
					day = max(day, int64(at.Ceil()/dyadic.One)+int64(k))
					found = true
				}
			}
		}
	}
	return day
}

// reach fills all with the reaches of the shapes, which come after their options, and returns the last.
func (s *shapes) reach(all []reaches, inside []*shape, places *table[uint32, uint32], sign, modulus dyadic.Number) reaches {
	for i, shape := range inside {
		best := reaches{noReach, noReach}
		for _, options := range shape.sides() {
			for _, o := range options {
				if o.is(nus) {
					best.offer(sign*o.leftStop()+dyadic.One*dyadic.Number(1+s.of(o).upStar().birthday()), modulus)
					continue
				}
				at, _ := places.get(o.shape)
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
