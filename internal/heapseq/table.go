package heapseq

import (
	"math"

	"github.com/cgt/cgt/internal/heapseq/vector"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A table holds values of one width, with the method that finds more.
type table[T vector.Value] struct {
	game     *Game
	g        []T
	share    job.Account
	splitter *splitter[T]
	seen     []int // for each value, the last heap with a move to it
	moves    [][2]int
}

func (t *table[T]) Len() int        { return len(t.g) }
func (t *table[T]) At(heap int) int { return int(t.g[heap]) }

// reserve makes room for the heaps below end, and for more as far as last and the budget allow.
func (t *table[T]) reserve(j *job.Job, end, last int) {
	if end <= cap(t.g) {
		return
	}
	size := max(min(2*min(len(t.g), math.MaxInt/8)+1024, last-1)+2, len(t.g)+len(t.g)/4)
	for least := len(t.g) + len(t.g)/16 + 1; size > least && !j.Budget.Fits(int64(size)*int64(raw.Size[T]())); {
		size = least + (size-least)*3/4
	}
	t.g = moved[T](j, t.g, size, &t.share, &t.share)
}

// moved returns a copy of g with room for size values. It closes the account of g, and charges the copy to another.
func moved[To, From vector.Value](j *job.Job, g []From, size int, from, to *job.Account) []To {
	bytes := int64(size) * int64(raw.Size[To]())
	j.Budget.Require(bytes) // both are live during the copy
	wider := make([]To, len(g), size)
	for i, v := range g {
		j.Poll()
		wider[i] = To(v)
	}
	from.Close(j.Budget)
	to.Take(j.Budget, bytes)
	return wider
}

func (t *table[T]) fill(j *job.Job, end int) values {
	end = min(end, cap(t.g))
	if t.splitter == nil && t.game.splitTakes() != nil {
		t.splitter = newSplitter(t)
	}
	switch {
	case t.splitter != nil && t.splitter.fill(j, end), t.splitter == nil && t.fillByListing(j, end):
		return nil
	case raw.Size[T]() == 1:
		return widened[uint16](j, t)
	case raw.Size[T]() == 2:
		return widened[uint32](j, t)
	}
	job.Exceed("a Grundy value is above %d", math.MaxUint32)
	return nil
}

func widened[To, From vector.Value](j *job.Job, t *table[From]) values {
	wider := &table[To]{game: t.game}
	wider.g = moved[To](j, t.g, len(t.g)+1, &t.share, &wider.share)
	if t.splitter != nil {
		t.splitter.release(j.Budget)
	}
	return wider
}

// push adds the value of the next heap, if it fits the width.
func (t *table[T]) push(value int) bool {
	if int(T(value)) != value {
		return false
	}
	t.g = t.g[:len(t.g)+1]
	t.g[len(t.g)-1] = T(value)
	return true
}

// fillByListing takes the mex of every move, for a function or for takes that never split.
// It reports whether the values fitted.
func (t *table[T]) fillByListing(j *job.Job, end int) bool {
	for n := len(t.g); n < end; n++ {
		j.Poll()
		if t.game.AppendMoves != nil {
			t.moves = t.game.AppendMoves(t.moves[:0], n)
		}
		// The mex is at most the number of moves, so larger values all count as one.
		most := len(t.moves) + min(len(t.game.Takes), n) + 1
		if most >= len(t.seen) {
			t.seen = make([]int, 2*most)
		}
		g, seen := t.g, t.seen
		for _, move := range t.moves {
			seen[min(uint(g[move[0]]^g[move[1]]), uint(most))] = n
		}
		for _, take := range t.game.Takes {
			if take.Tokens > n {
				break
			}
			if take.Unsplit(n) {
				seen[min(uint(g[n-take.Tokens]), uint(most))] = n
			}
		}
		value := 0
		for seen[value] == n {
			value++
		}
		if !t.push(value) {
			return false
		}
		j.AddDone(1)
	}
	return true
}
