package boards

// Hackenbush as text. Left cuts a blue or a green edge, and Right a red or a green one.
// Whatever is then no longer joined to the ground falls away.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/partizan"
)

const (
	maxEdges = 64
	ground   = 0

	pathLegend = "write paths with commas between them, with L for a blue edge, R for a red one, G for a green one, and numbers for vertices where paths meet"
)

// A colour is the side that may cut an edge, or green.
type colour uint8

const (
	green         colour = 2
	colourLetters        = "LRG"
)

func (c colour) isFor(mover partizan.Side) bool { return c == green || c == colour(mover) }

var colours = map[rune]colour{'L': 0, 'B': 0, 'R': 1, 'G': green, 'E': green}

// A line is an edge between vertices as they are written. One with no number has a negative one, and at most two edges.
type line struct {
	from, to int
	colour   colour
}

type hackenbush struct{}

func (hackenbush) name() string { return "hackenbush" }

func (hackenbush) parse(text string) (string, error) {
	lines, err := readPaths(text)
	if err != nil {
		return "", err
	}
	standing := grounded(lines)
	for _, l := range lines {
		if !slices.Contains(standing, l) {
			return "", fmt.Errorf("vertex %d is not joined to the ground, which is 0", l.from)
		}
	}
	return writePaths(lines), nil
}

func (hackenbush) moves(board string, mover partizan.Side) (moves []string) {
	lines, _ := readPaths(board)
	for i, l := range lines {
		if l.colour.isFor(mover) {
			moves = append(moves, writePaths(grounded(slices.Concat(lines[:i], lines[i+1:]))))
		}
	}
	return moves
}

func (hackenbush) value(ctx context.Context, e *Evaluator, board string) (partizan.Value, error) {
	lines, _ := readPaths(board)
	vertices := []int{ground}
	number := func(vertex int) byte {
		if !slices.Contains(vertices, vertex) {
			vertices = append(vertices, vertex)
		}
		return byte(slices.Index(vertices, vertex))
	}
	var edges []byte
	for _, l := range lines {
		edges = append(edges, number(l.from), number(l.to), byte(l.colour))
	}
	return e.drawings.value(ctx, drawing{edges: string(edges)})
}

func readPaths(text string) (lines []line, err error) {
	paths := strings.FieldsFunc(strings.TrimSpace(text), func(r rune) bool { return strings.ContainsRune(",;|\n", r) })
	if len(paths) == 0 {
		return nil, errors.New("it has no edges; " + pathLegend)
	}
	for _, path := range paths {
		if lines, err = appendPath(lines, strings.TrimSpace(path)); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

func appendPath(lines []line, path string) ([]line, error) {
	at, rest, err := readVertex(path, ground)
	if err == nil && rest == "" && at != ground {
		err = fmt.Errorf("the path %.40q has no edge; %s", path, pathLegend)
	}
	for err == nil && rest != "" {
		letter := []rune(rest[:min(len(rest), 4)])[0]
		c, known := colours[unicode.ToUpper(letter)]
		switch {
		case unicode.IsSpace(letter):
			return nil, fmt.Errorf("the path %.40q has a space; leave it out, or write a comma to start another path", path)
		case !known:
			return nil, fmt.Errorf("the path %.40q has %q; %s", path, letter, pathLegend)
		case len(lines) == maxEdges:
			return nil, fmt.Errorf("%w: a drawing has at most %d edges", cgt.ErrLimit, maxEdges)
		}
		from := at
		at, rest, err = readVertex(rest[1:], -1-len(lines))
		lines = append(lines, line{from, at, c})
	}
	return lines, err
}

// readVertex returns the number at the start of a text or, if there is none, another.
func readVertex(text string, otherwise int) (vertex int, rest string, err error) {
	rest = strings.TrimLeft(text, "0123456789")
	switch digits := text[:len(text)-len(rest)]; {
	case digits == "":
		return otherwise, rest, nil
	case len(digits) > 9:
		return 0, "", fmt.Errorf("%w: the number of a vertex has at most 9 digits", cgt.ErrLimit)
	default:
		vertex, err = strconv.Atoi(digits)
		return vertex, rest, err
	}
}

// grounded returns the lines that are joined to the ground.
func grounded(lines []line) []line {
	reached := map[int]bool{ground: true}
	for before := 0; before < len(reached); {
		before = len(reached)
		for _, l := range lines {
			if reached[l.from] || reached[l.to] {
				reached[l.from], reached[l.to] = true, true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !reached[l.from] })
}

// writePaths writes lines from each numbered vertex up to the next, or to a tip. It keeps their order where it can.
func writePaths(lines []line) string {
	var text []byte
	lines = slices.Clone(lines)
	for at := ground; len(lines) > 0; {
		// A vertex with no number can be reached only along its path.
		i := slices.IndexFunc(lines, func(l line) bool { return at < 0 && (l.from == at || l.to == at) })
		if i < 0 {
			i = slices.IndexFunc(lines, func(l line) bool { return l.from >= 0 || l.to >= 0 })
		}
		l := lines[i]
		lines = slices.Delete(lines, i, i+1)
		if l.from < 0 && l.from != at || l.to < 0 && l.to == at {
			l.from, l.to = l.to, l.from
		}
		if l.from != at || at == ground {
			text = append(text, ',')
			if l.from != ground {
				text = strconv.AppendInt(text, int64(l.from), 10)
			}
		}
		text = append(text, colourLetters[l.colour])
		if l.to >= 0 {
			text = strconv.AppendInt(text, int64(l.to), 10)
		}
		at = l.to
	}
	return cmp.Or(strings.TrimPrefix(string(text), ","), "0")
}
