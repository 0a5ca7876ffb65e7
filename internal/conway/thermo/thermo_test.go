package thermo

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cgt/cgt/internal/conway/dyadic"
)

const half = dyadic.One / 2

func number(n dyadic.Number) Graph { return Graph{Mean: n * dyadic.One} }

func game(left, right []Graph) Graph {
	var s Scaffolds
	for _, o := range left {
		s.AddLeft(o)
	}
	for _, o := range right {
		s.AddRight(o)
	}
	return s.Graph(slices.Clone)
}

func pair(left, right dyadic.Number) Graph {
	return game([]Graph{number(left)}, []Graph{number(right)})
}

// zigzag is {4,{9|3} | {1|-2},{2|-7}}. On each side the best move changes as the tax rises.
var zigzag = game([]Graph{number(4), pair(9, 3)}, []Graph{pair(1, -2), pair(2, -7)})

func TestWallsFollowTheBestMove(t *testing.T) {
	want := Graph{4 * half, [2][]Point{
		{{0, 4 * half}, {2 * half, 2 * half}, {6 * half, 2 * half}, {8 * half, 0}},
		{{0, 2 * half}, {3 * half, 2 * half}, {5 * half, 0}, {8 * half, 0}},
	}}
	if d := cmp.Diff(want, zigzag, cmp.AllowUnexported(Graph{})); d != "" {
		t.Errorf("(-want +got):\n%s", d)
	}
}

func TestSVG(t *testing.T) {
	for _, test := range []struct {
		graph  Graph
		labels string // the values that are marked, from left to right
		walls  int
	}{{zigzag, "4 3 2 1", 2}, {pair(1<<31-1, 1-1<<31), "2147483647 0 -2147483647", 2}, {number(-3), "-3", 0}, {Tepid(half), "1/2", 0}} {
		var text strings.Builder
		type label struct {
			X    float64 `xml:"x,attr"`
			Y    float64 `xml:"y,attr"`
			Text string  `xml:",chardata"`
		}
		var svg struct {
			Labels []label    `xml:"text"`
			Walls  []struct{} `xml:"polyline"`
		}
		if err := errors.Join(test.graph.WriteSVG(&text), xml.Unmarshal([]byte(text.String()), &svg)); err != nil {
			t.Fatal(err)
		}
		slices.SortFunc(svg.Labels, func(a, b label) int { return int(a.X - b.X) })
		var values []string
		for _, l := range svg.Labels {
			if l.Y == plotBottom+20 {
				values = append(values, l.Text)
			}
		}
		if got := strings.Join(values, " "); got != test.labels || len(svg.Walls) != test.walls || strings.Contains(text.String(), "NaN") {
			t.Errorf("want the values %s and %d walls, got:\n%s", test.labels, test.walls, &text)
		}
	}
	_, closed := io.Pipe()
	if err := errors.Join(closed.Close(), zigzag.WriteSVG(closed)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("writing to a closed pipe gave the error %v", err)
	}
}
