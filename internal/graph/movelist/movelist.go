// Package movelist keeps the moves of numbered positions, four bytes each.
package movelist

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// BlockSize is the number of positions whose moves lie together.
const BlockSize = 128

// manyMoves is the count from which one call of Append looks like a full batch.
const manyMoves = 512

// Lists holds a list of moves for each position. Within a block the lists are
// added in order, and different goroutines may add to different blocks.
type Lists struct {
	blocks []*Block
	memory job.Account
}

// A Block holds the lists of up to BlockSize consecutive positions.
type Block struct {
	Len   int    // the count of lists
	Least uint32 // the least position that any of them moves to
	moves []uint32
	start [BlockSize + 1]uint32
}

// Moves returns list i of the block.
func (b *Block) Moves(i int) []uint32 { return b.moves[b.start[i]:b.start[i+1]] }

// AllMoves returns the lists of the block, end to end.
func (b *Block) AllMoves() []uint32 { return b.moves }

// End returns where list i ends in AllMoves.
func (b *Block) End(i int) int { return int(b.start[i+1]) }

func (b *Block) bytes() int64 { return int64(raw.Size[Block]()) + 64 + 4*int64(cap(b.moves)) }

// Reserve allows lists for the positions below n. No other call may overlap it.
func (l *Lists) Reserve(n int) {
	if missing := (n+BlockSize-1)/BlockSize - len(l.blocks); missing > 0 {
		l.blocks = append(l.blocks, make([]*Block, missing)...)
	}
}

// Blocks returns the blocks in order; one without lists may be nil.
func (l *Lists) Blocks() []*Block { return l.blocks }

// Bytes returns the memory held.
func (l *Lists) Bytes() int64 { return l.memory.Held() }

// Append adds the lists of the positions from first on, which lie in one block: list i is
// moves[ends[i-1]:ends[i]]. It does nothing if an earlier position of the block has none.
func (l *Lists) Append(j *job.Job, first int, moves []uint32, ends []int) {
	b, before := l.blocks[first/BlockSize], int64(0)
	switch {
	case b == nil && first%BlockSize == 0:
		b = &Block{Least: math.MaxUint32}
		l.blocks[first/BlockSize] = b
	case b == nil || b.Len != first%BlockSize || len(moves) > math.MaxInt32-len(b.moves):
		return
	default:
		before = b.bytes()
	}
	for i, end := range ends {
		b.start[b.Len+1+i] = uint32(len(b.moves) + end)
	}
	b.Len += len(ends)
	if need := len(b.moves) + len(moves); len(moves) >= manyMoves && need > cap(b.moves) {
		// More are likely to follow at the same rate, and would have these copied.
		b.moves = append(make([]uint32, 0, need+min(need/b.Len*(BlockSize-b.Len)*17/16, 4*need)), b.moves...)
	}
	if len(moves) > 0 {
		b.moves = append(b.moves, moves...)
		b.Least = min(b.Least, slices.Min(moves))
	}
	if grown := b.bytes() - before; grown > 0 {
		l.memory.Owe(j.Budget, grown)
	}
}

// Has reports whether a block has lists.
func (l *Lists) Has(block int) bool { return l.blocks[block] != nil }

// Take removes a block and returns it, or nil.
func (l *Lists) Take(budget *job.Budget, block int) *Block {
	b := l.blocks[block]
	if b != nil {
		l.blocks[block] = nil
		l.memory.Give(budget, b.bytes())
	}
	return b
}

// Moves returns the list of a position, if there is one.
func (l *Lists) Moves(position int) ([]uint32, bool) {
	if block := position / BlockSize; block < len(l.blocks) {
		if b := l.blocks[block]; b != nil && position%BlockSize < b.Len {
			return b.Moves(position % BlockSize), true
		}
	}
	return nil, false
}

// Drop removes every list, and gives its bytes back to the budget.
func (l *Lists) Drop(b *job.Budget) {
	l.memory.Close(b)
	clear(l.blocks)
}
