package partizan

import (
	"io"

	"github.com/cgt/cgt/internal/conway/thermo"
)

// A Thermograph shows a game's stops as a tax on each move rises from 0. They draw
// together as two walls, and from the game's temperature up they are one mast, at its mean.
//
// It never changes, and is safe for many goroutines. The zero Thermograph is that of 0.
type Thermograph struct{ graph thermo.Graph }

// Mean returns what the game is worth on average: n copies of it are within a constant of n times the mean.
func (t Thermograph) Mean() Number { return Number{t.graph.Mean} }

// Temperature returns how urgent it is to move: the greatest tax that is worth paying. It is 0 for a number
// plus an infinitesimal, -1 for an integer, and -1/2^n for a number with denominator 2^n.
func (t Thermograph) Temperature() Number { return Number{t.graph.Temperature()} }

// At returns the two walls: the stops of the game cooled by a temperature. It panics if that is negative.
func (t Thermograph) At(temperature Number) (left, right Number) {
	mustBeTemperature("At", temperature)
	l, r := t.graph.At(temperature.x)
	return Number{l}, Number{r}
}

// WriteSVG draws the walls and the mast, with labelled axes. Positive values are to the left, as in the books.
func (t Thermograph) WriteSVG(w io.Writer) error { return t.graph.WriteSVG(w) }
