package montecarlo

import (
	"slices"

	"github.com/cgt/cgt/internal/mem/raw"
)

// golden is 2^64 over the golden ratio. Its multiples keep as far apart as any can.
const golden = 0x9e3779b97f4a7c15

// slots gives each move a place in the tables of a policy. Two moves may
// share one, which blurs what is learnt of them and touches no proof.
type slots[M comparable] struct {
	shift  uint8
	isWord bool // a move is a small number, or as good as one
	quick  bool // to hash
	hasher raw.StableHasher[M]
}

// newSlots returns 2^bits slots.
func newSlots[M comparable](bits int) slots[M] {
	mask, size := raw.LayoutOf[M]().Mask, raw.Size[M]()
	return slots[M]{
		shift:  uint8(64 - bits),
		isWord: mask != nil && !slices.Contains(mask, 0) && (size == 2 || raw.IsWord[M]()),
		quick:  mask != nil && size <= 16,
		hasher: raw.NewStableHasher[M](),
	}
}

// hash returns a hash whose high bits are the good ones. It is the same in every run, so that a seed repeats a search.
func (s *slots[M]) hash(move *M) uint64 {
	if s.isWord {
		return hashWord(move)
	}
	return s.hasher.Hash(move)
}

func (s *slots[M]) of(move *M) uint16 { return s.ofHash(s.hash(move)) }

func (s *slots[M]) ofHash(hash uint64) uint16 { return uint16(hash >> (s.shift & 63)) }

// find returns the place of a move with a slot, or -1. It does not look where that would be slow.
func (s *slots[M]) find(moves []M, slot uint16) int {
	if s.isWord {
		for i := range moves {
			if s.ofHash(hashWord(&moves[i])) == slot {
				return i
			}
		}
	}
	for i := 0; !s.isWord && s.quick && i < len(moves); i++ {
		if s.ofHash(s.hasher.Hash(&moves[i])) == slot {
			return i
		}
	}
	return -1
}

// hashWord is the hash of a move that isWord.
func hashWord[M any](move *M) uint64 {
	if raw.Size[M]() == 2 { // perhaps two fields, and not aligned
		b := raw.Bytes(move)
		return (uint64(b[0]) | uint64(b[1])<<8) * golden
	}
	return raw.Word(move) * golden
}
