package retro

import (
	"math/bits"
	"slices"
)

// A nodeSet is a bitmap that is emptied in ascending order, which keeps the
// analysis in the cache, at a cost that follows its members and not its range.
type nodeSet struct {
	blocks   []*bitmap
	used     [][]int // the blocks with members, by the worker that added the first
	taken    []int
	analysis *Analysis // which pays for the blocks
}

type bitmap struct {
	used  uint64 // a bit for each word that is not 0
	words [BlockSize / 64]uint64
}

func (s *nodeSet) add(worker, node int) {
	b := s.blocks[node>>blockBits]
	if b == nil || b.used == 0 {
		b = s.open(worker, node>>blockBits)
	}
	word := node >> 6 & 63
	b.used |= 1 << word
	b.words[word] |= 1 << (node & 63)
}

func (s *nodeSet) open(worker, block int) *bitmap {
	if s.blocks[block] == nil {
		s.blocks[block] = allocate[bitmap](s.analysis)
	}
	s.used[worker] = append(s.used[worker], block)
	return s.blocks[block]
}

func (s *nodeSet) empty() bool {
	for _, blocks := range s.used {
		if len(blocks) > 0 {
			return false
		}
	}
	return true
}

// takeBlocks returns the blocks with members, in order. Each must then be drained.
func (s *nodeSet) takeBlocks() []int {
	s.taken = s.taken[:0]
	for worker, blocks := range s.used {
		s.taken = append(s.taken, blocks...)
		s.used[worker] = blocks[:0]
	}
	slices.Sort(s.taken)
	return s.taken
}

// drain moves the members in a block to dst.
func (s *nodeSet) drain(dst []int, block int) []int {
	b := s.blocks[block]
	for used := b.used; used != 0; used &= used - 1 {
		word := bits.TrailingZeros64(used) & 63
		for members := b.words[word]; members != 0; members &= members - 1 {
			dst = append(dst, block<<blockBits|word<<6|bits.TrailingZeros64(members))
		}
		b.words[word] = 0
	}
	b.used = 0
	return dst
}
