package thermo

import "github.com/cgt/cgt/internal/conway/dyadic"

// outward has the way in which each wall lies from the mast.
var outward = [2]dyadic.Number{1, -1}

// Corners returns those of Left's wall, for side 0, or of Right's: from T = 0 up to the foot of the mast.
func (g Graph) Corners(side int) (corners []Point) {
	if g.walls[side] == nil {
		return []Point{{0, g.Mean}}
	}
	for _, p := range g.walls[side] {
		corners = append(corners, Point{p.T, g.Mean + outward[side]*p.X})
	}
	return corners
}

// FromCorners returns the Graph that has these, or false if none has. They must be in range.
func FromCorners(mean, temperature dyadic.Number, corners [2][]Point) (Graph, bool) {
	g := Graph{Mean: mean}
	for side, points := range corners {
		var wall line
		for i, p := range points {
			p.X = outward[side] * (p.X - mean)
			if i == 0 && p.T != 0 || i > 0 && !continues(wall[len(wall)-1], p) {
				return Graph{}, false
			}
			wall = wall.to(p)
		}
		if wall == nil || wall[len(wall)-1] != (Point{max(temperature, 0), 0}) {
			return Graph{}, false
		}
		if temperature >= 0 {
			g.walls[side] = wall
		}
	}
	return g, g.Temperature() == temperature
}

// continues reports whether a wall can rise from one corner to another.
func continues(from, to Point) bool {
	return to.T > from.T && (to.X == from.X || from.X-to.X == to.T-from.T)
}
