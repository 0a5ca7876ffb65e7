// Package thermo has thermographs: the stops of a game as a tax on each move rises from 0.
package thermo

import (
	"slices"

	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
)

// A Point is a corner of a wall.
type Point struct{ T, X dyadic.Number }

// A Graph is a thermograph. One with only a Mean is that of a number.
type Graph struct {
	Mean dyadic.Number
	// Left's wall and Right's, each by its distance from the mast. The corners run from T = 0 to where
	// the wall joins the mast, and between two a wall is upright or leans inward at 45 degrees.
	// A number has none.
	walls [2][]Point
}

var foot = []Point{{0, 0}}

// Tepid returns the thermograph of x plus an infinitesimal other than 0.
func Tepid(x dyadic.Number) Graph { return Graph{x, [2][]Point{foot, foot}} }

// Temperature returns the height at which the mast starts.
func (g Graph) Temperature() dyadic.Number {
	if wall := g.walls[0]; wall != nil {
		return wall[len(wall)-1].T
	}
	return -g.Mean.Step()
}

// Plus returns the thermograph of the game plus x.
func (g Graph) Plus(x dyadic.Number) Graph {
	g.Mean += x
	return g
}

// At returns the two walls at a temperature of 0 or more.
func (g Graph) At(t dyadic.Number) (left, right dyadic.Number) {
	if t >= g.Temperature() {
		return g.Mean, g.Mean
	}
	return g.Mean + line(g.walls[0]).at(t), g.Mean - line(g.walls[1]).at(t)
}

// A line is a function from T = 0 on that is level or falls by one for each degree. Its
// corners are those from which it goes on otherwise, and after the last it falls for ever.
type line []Point

func (l line) at(t dyadic.Number) dyadic.Number {
	i, _ := slices.BinarySearchFunc(l, t, func(p Point, t dyadic.Number) int {
		if p.T <= t {
			return -1
		}
		return 1
	})
	from := l[i-1]
	if i < len(l) && l[i].X == from.X {
		return from.X
	}
	return from.X - (t - from.T)
}

// to extends l to a later point, or moves its last corner there if that is on the way.
func (l line) to(p Point) line {
	n := len(l)
	if n > 0 && l[n-1].T == p.T {
		return l
	}
	if n > 1 && (l[n-2].X == l[n-1].X) == (l[n-1].X == p.X) {
		l = l[:n-1]
	}
	return append(l, p)
}

// corners returns, in order, each temperature at which either line has a corner.
func corners(a, b line) []dyadic.Number {
	ts := make([]dyadic.Number, 0, len(a)+len(b))
	for _, l := range [2]line{a, b} {
		for _, p := range l {
			ts = append(ts, p.T)
		}
	}
	slices.Sort(ts)
	return slices.Compact(ts)
}

// higher returns the greater of two lines at each temperature.
func higher(a, b line) (l line) {
	var lastT, lastGap dyadic.Number
	for _, t := range corners(a, b) {
		x, y := a.at(t), b.at(t)
		if gap := x - y; gap < 0 && lastGap > 0 || gap > 0 && lastGap < 0 {
			// One is level and the other falls, so the gap closes by one for each degree.
			crossing := lastT + max(lastGap, -lastGap)
			l = l.to(Point{crossing, a.at(crossing)})
		}
		l = l.to(Point{t, max(x, y)})
		lastT = t
		lastGap = x - y
	}
	return l
}

// Scaffolds are what each side gets, by its own count, for moving first and paying the tax.
// The zero value has no moves.
type Scaffolds struct{ left, right line }

// AddLeft gives Left a move to a game.
func (s *Scaffolds) AddLeft(option Graph) { s.left = withMove(s.left, option.Mean, option.walls[1]) }

// AddRight gives Right a move to a game.
func (s *Scaffolds) AddRight(option Graph) {
	s.right = withMove(s.right, -option.Mean, option.walls[0])
}

// withMove raises a scaffold by a move to a game with this mean and this wall of the other side's.
func withMove(scaffold line, mean dyadic.Number, wall []Point) line {
	move := line{{0, mean}}
	if len(wall) > 0 {
		move = make(line, len(wall))
		for i, p := range wall {
			move[i] = Point{p.T, mean - p.X - p.T}
		}
	}
	if scaffold == nil {
		return move
	}
	return higher(scaffold, move)
}

// Graph returns the thermograph of a hot game: its scaffolds up to where they meet. It asks
// keep for a lasting copy of each wall.
func (s *Scaffolds) Graph(keep func(wall []Point) []Point) Graph {
	gap := func(t dyadic.Number) dyadic.Number { return s.left.at(t) + s.right.at(t) }
	var open dyadic.Number // the last corner at which the scaffolds are apart
	for _, t := range corners(s.left, s.right) {
		if gap(t) <= 0 {
			break
		}
		open = t
	}
	// From there the gap closes by one for each degree, or by two.
	rate := gap(open) - gap(open+1)
	if gap(open)%rate != 0 {
		job.Fail(dyadic.ErrFine)
	}
	t := open + gap(open)/rate
	return Graph{s.left.at(t), [2][]Point{keep(s.left.upTo(t)), keep(s.right.upTo(t))}}
}

// upTo returns the part of l up to t, lowered so that it ends at 0.
func (l line) upTo(t dyadic.Number) (wall line) {
	end := l.at(t)
	for _, p := range l {
		if p.T < t {
			wall = wall.to(Point{p.T, p.X - end})
		}
	}
	return wall.to(Point{t, 0})
}
