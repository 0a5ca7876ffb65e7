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

// Append adds lists to a block: list i is moves[ends[i-1]:ends[i]].
func (l *Lists) Append(j *job.Job, block int, moves []uint32, ends []int) {
	b, grown := l.blocks[block], 0
	if b == nil {
		b, grown = &Block{Least: math.MaxUint32}, raw.Size[Block]()+64
		l.blocks[block] = b
	}
	if int64(len(b.moves))+int64(len(moves)) > math.MaxInt32 {
		job.Exceed("a block of positions has more than %d moves", math.MaxInt32)
	}
	for i, end := range ends {
		b.start[b.Len+1+i] = uint32(len(b.moves) + end)
	}
	b.Len += len(ends)
	if len(moves) > 0 {
		grown -= 4 * cap(b.moves)
		b.moves = append(b.moves, moves...)
		b.Least = min(b.Least, slices.Min(moves))
		grown += 4 * cap(b.moves)
	}
	if grown > 0 {
		l.memory.Owe(j.Budget, int64(grown))
	}
}

// Set adds the list of a position, and empty ones for any that it skips in its block.
func (l *Lists) Set(j *job.Job, position int, moves []uint32) {
	block := position / BlockSize
	skipped := position % BlockSize
	if b := l.blocks[block]; b != nil {
		skipped -= b.Len
	}
	for range skipped {
		l.Append(j, block, nil, []int{0})
	}
	l.Append(j, block, moves, []int{len(moves)})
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

// All yields each position with its list.
func (l *Lists) All(yield func(position uint32, moves []uint32) bool) {
	for block, b := range l.blocks {
		for i := 0; b != nil && i < b.Len; i++ {
			if !yield(uint32(block*BlockSize+i), b.Moves(i)) {
				return
			}
		}
	}
}

// Release drops every list and gives its bytes back to the budget.
func (l *Lists) Release(b *job.Budget) {
	l.memory.Close(b)
	l.blocks = nil
}
