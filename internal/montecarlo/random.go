package montecarlo

import "math/bits"

// random is Wang Yi's wyrand generator, which unlike a rand.Rand is inlined. It is a rand.Source.
type random uint64

// Uint64 returns the next number.
func (r *random) Uint64() uint64 {
	*r += 0xa0761d6478bd642f
	hi, lo := bits.Mul64(uint64(*r), uint64(*r)^0xe7037ed1a0b428db)
	return hi ^ lo
}

// below returns a number from 0 to n-1.
func (r *random) below(n int) int { return int(r.Uint64() >> 32 * uint64(n) >> 32) }
