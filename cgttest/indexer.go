package cgttest

import (
	"fmt"
	"math/rand/v2"

	"github.com/cgt/cgt"
)

// sampledNumbers is how many numbers are tried at each end of a numbering, and in between.
const sampledNumbers = 50_000

// TestIndexer checks that ix answers the same when asked twice, and that Index gives
// each position the number that At found it under. It returns the first fault that it finds.
//
// It tries every number up to 150,000 of them, and otherwise the first, the last and some at random.
func TestIndexer[S comparable](ix cgt.Indexer[S]) error {
	if ix == nil {
		panic("cgt: nil Indexer")
	}
	n := ix.Len()
	if again := ix.Len(); n < 0 || again != n {
		return fmt.Errorf("%w: Len must be 0 or more and the same twice, but is %d and then %d", cgt.ErrInvalidGame, n, again)
	}
	return refusable(func() error {
		rng := rand.New(rand.NewPCG(1, 1))
		for k := range min(n, 3*sampledNumbers) {
			if err := checkNumber(ix, sampledNumber(k, n, rng)); err != nil {
				return err
			}
		}
		return nil
	})
}

// sampledNumber returns the k-th number to try of n.
func sampledNumber(k, n int, rng *rand.Rand) int {
	switch {
	case k < sampledNumbers || n <= 3*sampledNumbers:
		return k
	case k < 2*sampledNumbers:
		return rng.IntN(n)
	}
	return n - (3*sampledNumbers - k)
}

func checkNumber[S comparable](ix cgt.Indexer[S], i int) error {
	s, used := ix.At(i)
	if err := checkEqual(s); used && err != nil {
		return err
	}
	if again, usedAgain := ix.At(i); usedAgain != used || used && again != s {
		return fault(s, fmt.Sprintf("At must answer the same twice, but does not for the number %d", i))
	}
	for try := 0; used && try < 2; try++ {
		if back, ok := ix.Index(s); !ok || back != i {
			return fault(s, fmt.Sprintf("Index must undo At, but gives (%d, %v) for the position of number %d", back, ok, i))
		}
	}
	return nil
}
