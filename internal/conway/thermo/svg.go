package thermo

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/cgt/cgt/internal/conway/dyadic"
)

// The picture, in pixels.
const (
	width, height = 600, 400
	plotLeft      = 130
	plotRight     = 520
	plotTop       = 50
	plotBottom    = 340
	inset         = 40 // between the walls' feet and the plot's sides
	charWidth     = 8
	lineHeight    = 16
)

const svgHead = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13">
<title>Thermograph</title>
<rect width="%[1]d" height="%[2]d" fill="white"/>
`

// A drawing is an SVG picture of a Graph in the making.
type drawing struct {
	Graph
	strings.Builder
	middle, span dyadic.Number // of the walls' feet
	top          float64       // the temperature at the top of the plot
}

// WriteSVG draws g, with positive values to the left.
func (g Graph) WriteSVG(w io.Writer) error {
	left, right := g.At(0)
	d := drawing{Graph: g, middle: (left + right) / 2, span: max(left-right, 1), top: 1}
	hot := max(g.Temperature(), 0)
	if hot > 0 {
		d.top = 1.3 * hot.Float64()
	}
	walls := [2][]Point{g.Corners(0), g.Corners(1)}

	fmt.Fprintf(&d.Builder, svgHead, width, height)
	d.label((plotLeft+plotRight)/2, 26, "middle", fmt.Sprintf("mean %v, temperature %v", g.Mean, g.Temperature()))
	d.axes(slices.Concat([]Point{{hot, g.Mean}, {0, left}, {0, right}}, walls[0], walls[1]))
	if hot > 0 {
		d.drawWall(walls[0], "#1f5fbf", "Left", plotLeft+10, "start")
		d.drawWall(walls[1], "#c0392b", "Right", plotRight, "end")
	}
	mast := d.x(g.Mean)
	fmt.Fprintf(&d.Builder, `<path fill="none" stroke="black" stroke-width="2.5" d="M%.1f %.1fV%d m-5 9 l5 -9 l5 9"/>`+"\n", mast, d.y(hot), plotTop+20)
	d.WriteString("</svg>\n")
	_, err := io.WriteString(w, d.String())
	return err
}

func (d *drawing) drawWall(corners []Point, colour, side string, labelX int, anchor string) {
	fmt.Fprintf(&d.Builder, `<polyline fill="none" stroke="%s" stroke-width="2.5" stroke-linejoin="round" points="`, colour)
	for _, p := range corners {
		fmt.Fprintf(&d.Builder, "%.1f,%.1f ", d.x(p.X), d.y(p.T))
	}
	d.WriteString("\"/>\n")
	fmt.Fprintf(&d.Builder, `<text x="%d" y="%d" text-anchor="%s" fill="%s">%s's wall</text>`+"\n", labelX, plotTop+10, anchor, colour, side)
}

func (d *drawing) x(value dyadic.Number) float64 {
	return (plotLeft+plotRight)/2 - float64(value-d.middle)/float64(d.span)*(plotRight-plotLeft-2*inset)
}

func (d *drawing) y(t dyadic.Number) float64 {
	return plotBottom - t.Float64()/d.top*(plotBottom-plotTop)
}

// axes draws both, and marks the points on them, as far as the labels have room. The first have priority.
func (d *drawing) axes(points []Point) {
	var across, up spans
	for _, p := range points {
		if x, text := d.x(p.X), p.X.String(); across.claim(x, float64(charWidth*(len(text)+1))) {
			d.rule(x, plotBottom+5, x, d.y(p.T))
			d.label(x, plotBottom+20, "middle", text)
		}
		if y := d.y(p.T); up.claim(y, lineHeight) {
			d.rule(plotLeft-5, y, d.x(p.X), y)
			d.label(plotLeft-9, y+4, "end", p.T.String())
		}
	}
	fmt.Fprintf(&d.Builder, `<path fill="none" stroke="black" d="M%d %dV%dH%d"/>`+"\n", plotLeft, plotTop, plotBottom, plotRight)
	d.label((plotLeft+plotRight)/2, plotBottom+44, "middle", "value, greater to the left")
	d.label(plotLeft-9, plotTop+10, "end", "temperature")
}

func (d *drawing) rule(x1, y1, x2, y2 float64) {
	fmt.Fprintf(&d.Builder, `<path stroke="#aaa" stroke-dasharray="3 3" d="M%.1f %.1fL%.1f %.1f"/>`+"\n", x1, y1, x2, y2)
}

// label writes text that needs no escaping.
func (d *drawing) label(x, y float64, anchor, text string) {
	fmt.Fprintf(&d.Builder, `<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>`+"\n", x, y, anchor, text)
}

// spans are the parts of an axis that labels cover.
type spans []struct{ middle, size float64 }

func (s *spans) claim(middle, size float64) bool {
	for _, taken := range *s {
		if math.Abs(middle-taken.middle) < (size+taken.size)/2 {
			return false
		}
	}
	*s = append(*s, struct{ middle, size float64 }{middle, size})
	return true
}
