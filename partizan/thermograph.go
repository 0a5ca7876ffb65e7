package partizan

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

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

// A Corner is a point at which a wall starts, bends or joins the mast.
type Corner struct {
	Temperature Number `json:"temperature"`
	Value       Number `json:"value"`
}

// Corners returns each wall, upward from its stop at temperature 0 to the foot of the mast.
// A wall is straight between two corners. A game that is not hot has one corner on each side.
func (t Thermograph) Corners() (left, right []Corner) {
	var walls [2][]Corner
	for side := range walls {
		for _, p := range t.graph.Corners(side) {
			walls[side] = append(walls[side], Corner{Number{p.T}, Number{p.X}})
		}
	}
	return walls[Left], walls[Right]
}

// String returns the mean, the temperature, and each corner as a value at a temperature:
// "mean 1, temperature 2; left wall 3 at 0, 1 at 2; right wall -1 at 0, 1 at 2".
func (t Thermograph) String() string {
	wall := func(corners []Corner) string {
		var words []string
		for _, c := range corners {
			words = append(words, fmt.Sprintf("%v at %v", c.Value, c.Temperature))
		}
		return strings.Join(words, ", ")
	}
	left, right := t.Corners()
	return fmt.Sprintf("mean %v, temperature %v; left wall %s; right wall %s", t.Mean(), t.Temperature(), wall(left), wall(right))
}

// savedThermograph has the temperature too, since the corners do not tell 1 from 1*.
type savedThermograph struct {
	Mean        Number   `json:"mean"`
	Temperature Number   `json:"temperature"`
	Left        []Corner `json:"left"`
	Right       []Corner `json:"right"`
}

// MarshalJSON returns an object with the mean, the temperature, and the corners as left and right.
func (t Thermograph) MarshalJSON() ([]byte, error) {
	left, right := t.Corners()
	return json.Marshal(savedThermograph{t.Mean(), t.Temperature(), left, right})
}

// UnmarshalJSON reads what MarshalJSON writes, and refuses corners that make no thermograph.
func (t *Thermograph) UnmarshalJSON(data []byte) error {
	var saved *savedThermograph
	if err := json.Unmarshal(data, &saved); err != nil || saved == nil {
		return err
	}
	var corners [2][]thermo.Point
	for side, wall := range [2][]Corner{saved.Left, saved.Right} {
		for _, c := range wall {
			corners[side] = append(corners[side], thermo.Point{T: c.Temperature.x, X: c.Value.x})
		}
	}
	graph, ok := thermo.FromCorners(saved.Mean.x, saved.Temperature.x, corners)
	if !ok {
		return errors.New("cgt: not a thermograph: each wall must rise from temperature 0, upright or inward at 45 degrees, to the mean at the temperature")
	}
	t.graph = graph
	return nil
}

// WriteSVG draws the walls and the mast, with labelled axes. Positive values are to the left, as in the books.
func (t Thermograph) WriteSVG(w io.Writer) error { return t.graph.WriteSVG(w) }
