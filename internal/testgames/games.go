package testgames

import "github.com/cgt/cgt"

// TakeAway is the game of one heap and takes of 1 to 3.
type TakeAway struct{}

// Over implements cgt.Game.
func (TakeAway) Over(int) (cgt.Outcome, bool) { return cgt.Unknown, false }

// AppendMoves implements cgt.Game.
func (TakeAway) AppendMoves(dst []int, n int) []int {
	for take := 1; take <= min(n, 3); take++ {
		dst = append(dst, n-take)
	}
	return dst
}

// Countdown has one move from each number, down to 0.
var Countdown = cgt.NormalPlay(func(dst []int, n int) []int {
	if n > 0 {
		dst = append(dst, n-1)
	}
	return dst
})

// Wythoff takes from one of two heaps, or the same from both.
var Wythoff = cgt.NormalPlay(func(dst [][2]int, p [2]int) [][2]int {
	for k := 1; k <= max(p[0], p[1]); k++ {
		for _, next := range [...][2]int{{p[0] - k, p[1]}, {p[0], p[1] - k}, {p[0] - k, p[1] - k}} {
			if min(next[0], next[1]) >= 0 {
				dst = append(dst, next)
			}
		}
	}
	return dst
})

// Chase has cycles: two hunters, of whom one steps in each turn, chase a quarry
// that steps or waits, on a square grid. A position is the three cells and the turn.
type Chase struct{ SideBits int }

// Len returns the number of positions.
func (g Chase) Len() int { return 2 << (6 * g.SideBits) }

// Over implements cgt.Game.
func (g Chase) Over(p int) (cgt.Outcome, bool) {
	cell := 2 * g.SideBits
	quarry, mask := p>>(2*cell), 1<<cell-1
	caught := (p^quarry)&mask == 0 || (p>>cell^quarry)&mask == 0
	if p >= g.Len()/2 {
		return cgt.Loss, caught
	}
	return cgt.Win, caught
}

// AppendMoves implements cgt.Game.
func (g Chase) AppendMoves(dst []int, p int) []int { return g.steps(dst, p, p >= g.Len()/2) }

// AppendUnmoves is an Options.AppendUnmoves.
func (g Chase) AppendUnmoves(dst []int, p int) []int { return g.steps(dst, p, p < g.Len()/2) }

func (g Chase) steps(dst []int, p int, quarry bool) []int {
	p ^= g.Len() / 2
	first, last, edge := 0, 4, 1<<g.SideBits-1
	if quarry {
		dst, first, last = append(dst, p), 4, 6
	}
	for shift := first * g.SideBits; shift < last*g.SideBits; shift += g.SideBits {
		if p>>shift&edge > 0 {
			dst = append(dst, p-1<<shift)
		}
		if p>>shift&edge < edge {
			dst = append(dst, p+1<<shift)
		}
	}
	return dst
}

// Ladder is both deep and cyclic: n positions in a row, each with a move to the next.
// The won ones can also move back.
type Ladder struct{ N int }

// Over implements cgt.Game.
func (g Ladder) Over(p int) (cgt.Outcome, bool) { return cgt.Loss, p == g.N-1 }

// AppendMoves implements cgt.Game.
func (g Ladder) AppendMoves(dst []int, p int) []int {
	if dst = append(dst, p+1); p > 0 && (g.N-p)%2 == 0 {
		dst = append(dst, p-1)
	}
	return dst
}

// Hooked calls a function before each Over.
type Hooked struct {
	cgt.Game[int]
	Hook func()
}

// Over implements cgt.Game.
func (g Hooked) Over(n int) (cgt.Outcome, bool) {
	g.Hook()
	return g.Game.Over(n)
}

// SubtractSquare has many moves and a long line of play: a move subtracts a square.
var SubtractSquare = cgt.NormalPlay(func(dst []int, n int) []int {
	for k := 1; k*k <= n; k++ {
		dst = append(dst, n-k*k)
	}
	return dst
})

// Multiply is Le Monde's game with another target.
func Multiply(target int) cgt.Multiply {
	g := cgt.LeMonde()
	g.Target = target
	return g
}
