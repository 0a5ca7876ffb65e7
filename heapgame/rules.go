package heapgame

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/heapcode"
	"github.com/cgt/cgt/internal/heapseq"
)

const largestTake = 1_000_000_000

// Rules is a heap game. It is a cgt.Game[cgt.Heaps], so the general solvers take
// it too, and cgt.Misere(rules) gives misère play. The zero Rules has no moves.
type Rules struct {
	game heapseq.Game
	text string
}

// A Move is the heaps that are left of one heap. Each is smaller than it, and 0 is no heap.
type Move [2]int

// Subtraction returns the game in which a move takes one of the given numbers of
// tokens from a heap. There must be a take, and each must be from 1 to 10^9.
func Subtraction(takes ...int) (Rules, error) {
	if len(takes) == 0 {
		return Rules{}, errors.New("heapgame: the subtraction set is empty")
	}
	var r Rules
	text := []byte{'{'}
	for _, tokens := range slices.Compact(slices.Sorted(slices.Values(takes))) {
		switch {
		case tokens < 1:
			return Rules{}, fmt.Errorf("heapgame: a take of %d; each must be at least 1", tokens)
		case tokens > largestTake:
			return Rules{}, fmt.Errorf("%w: a take of %d; the largest allowed is %d", cgt.ErrLimit, tokens, largestTake)
		}
		r.game.Takes = append(r.game.Takes, heapseq.Take{Tokens: tokens, Leaves: heapseq.LeavesNothing | heapseq.LeavesOne})
		text = fmt.Appendf(text, "%d,", tokens)
	}
	r.text = string(text[:len(text)-1]) + "}"
	return r, nil
}

// Func returns the game in which appendMoves lists the moves in a heap of 1 or more.
// It is called with an empty dst. A move to a heap that is negative or not smaller is
// [cgt.ErrInvalidGame]. Every move is visited, and no period is ever proved.
func Func(appendMoves func(dst []Move, heap int) []Move) Rules {
	if appendMoves == nil {
		panic("cgt: heapgame.Func of a nil function")
	}
	return Rules{text: "func", game: heapseq.Game{NewMoves: func() heapseq.Moves { return checkedMoves(appendMoves) }}}
}

// checkedMoves wraps a game's function, with a buffer of its own.
func checkedMoves(appendMoves func(dst []Move, heap int) []Move) heapseq.Moves {
	var buffer []Move // never what the function returned, which may be its own slice
	listed := 0
	return func(dst [][2]int, heap int) [][2]int {
		if listed > cap(buffer) {
			buffer = make([]Move, 0, listed+listed/4)
		}
		moves := appendMoves(buffer, heap)
		listed = len(moves)
		dst = slices.Grow(dst, listed)
		for _, move := range moves {
			if uint(move[0]) >= uint(heap) || uint(move[1]) >= uint(heap) {
				panic(&cgt.PositionError{Position: cgt.NewHeaps(heap), Err: fmt.Errorf(
					"%w: a move leaves the heaps %v; each must be 0 or more, and smaller than %d", cgt.ErrInvalidGame, move, heap)})
			}
			dst = append(dst, [2]int{min(move[0], move[1]), max(move[0], move[1])})
		}
		return dst
	}
}

// String returns text that [Parse] reads as the same game: an octal code, a
// subtraction set or "grundy". For a game from [Func] it is "func".
func (r Rules) String() string { return cmp.Or(r.text, "0.") }

// MarshalText returns what String does, or an error for a game from [Func], which has no text.
func (r Rules) MarshalText() ([]byte, error) {
	if r.game.NewMoves != nil {
		return nil, errors.New("heapgame: rules from Func cannot be saved")
	}
	return []byte(r.String()), nil
}

// UnmarshalText is [Parse].
func (r *Rules) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*r = parsed
	}
	return err
}

// Over is never true: the game ends when there is no move.
func (r Rules) Over(cgt.Heaps) (cgt.Outcome, bool) { return cgt.Unknown, false }

// AppendMoves appends the moves heap by heap, the smallest take first. A move replaces
// one heap by those that it leaves, the smaller first and none of them empty. Rather than list
// more than 2^22 moves, or 256 MiB of them, it panics with an error that wraps [cgt.ErrLimit].
func (r Rules) AppendMoves(dst []cgt.Heaps, h cgt.Heaps) []cgt.Heaps {
	families, count, largest := make([]family, 0, 32), 0, 0
	for i := range h.Len() {
		before := len(families)
		families = r.appendFamilies(families, h, i)
		largest = max(largest, h.At(i))
		for _, f := range families[before:] {
			count = min(count+min(f.last-f.first, heapcode.MaxMoves)+1, heapcode.MaxMoves+1)
		}
		if err := heapcode.CheckMoves(count, h.Len()+1, largest); err != nil {
			panic(&cgt.PositionError{Position: h, Err: err})
		}
	}
	dst = slices.Grow(dst, count)
	for _, f := range families {
		for smaller := f.first; smaller <= f.last; smaller++ {
			dst = append(dst, f.move(h, smaller))
		}
	}
	return dst
}

// A family is the moves that leave a total of one heap, in two parts of which the
// smaller is from first to last. A part of 0 is no heap.
type family struct{ heap, total, first, last int }

func (f family) move(h cgt.Heaps, smaller int) cgt.Heaps {
	switch {
	case f.total == 0:
		return h.Replace(f.heap)
	case smaller == 0:
		return h.Replace(f.heap, f.total)
	}
	return h.Replace(f.heap, smaller, f.total-smaller)
}

// appendFamilies appends the moves in heap i, in the game's order.
func (r *Rules) appendFamilies(dst []family, h cgt.Heaps, i int) []family {
	size := h.At(i)
	if r.game.NewMoves != nil && size > 0 {
		for _, move := range r.game.NewMoves()(nil, size) {
			dst = append(dst, family{i, move[0] + move[1], move[0], move[0]})
		}
	}
	for _, take := range r.game.Takes {
		if take.Tokens > size {
			break
		}
		f := family{i, size - take.Tokens, 1, r.game.Splits(take, size)}
		if take.Unsplit(size) {
			f.first = 0
		}
		if f.first <= f.last {
			dst = append(dst, f)
		}
	}
	return dst
}
