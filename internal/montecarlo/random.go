package montecarlo

import "math/bits"

// Uint64 is Wang Yi's wyrand generator, and makes a worker a rand.Source.
//
// It is a method of the worker, as the other helpers of the innermost loops are, since only
// generic code is sure to be inlined in a user's package that does not itself import mcts.
func (w *worker[S, M]) Uint64() uint64 {
	w.random += 0xa0761d6478bd642f
	hi, lo := bits.Mul64(w.random, w.random^0xe7037ed1a0b428db)
	return hi ^ lo
}

// below returns a random number from 0 to n-1.
func (w *worker[S, M]) below(n int) int { return int(w.Uint64() >> 32 * uint64(n) >> 32) }
