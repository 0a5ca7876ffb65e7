package cgt

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/text/plain"
)

const maxDrawn = 10_000

// dotStyles are from the palette of Okabe and Ito, which suits every kind of colour vision.
var dotStyles = [...]string{
	Unknown: `fillcolor="#FFFFFF", style="filled,rounded,dashed"`,
	Loss:    `fillcolor="#E69F00"`,
	Draw:    `fillcolor="#DDDDDD"`,
	Win:     `fillcolor="#56B4E9"`,
}

// WriteDOT draws what the starts reach, as a graph for Graphviz. Wins are blue, losses
// orange, draws grey and the rest white; winning moves are bold. Positions are shown
// by fmt.Sprint, as their representatives, and in breadth-first order.
// One that the table does not hold is drawn without its moves.
//
// Past 10,000 positions it writes nothing and returns [ErrLimit].
func (t *Table[S]) WriteDOT(w io.Writer, starts ...S) error {
	t.mustBeMade()
	positions, moves, err := t.reach(starts)
	if err != nil {
		return err
	}
	lines := []string{"digraph game {", `  node [shape=box, style="filled,rounded", fontname="Helvetica"];`, `  edge [color="#999999"];`}
	outcomes := make([]Outcome, len(positions))
	for i, s := range positions {
		r := t.Result(s)
		outcomes[i] = r.Outcome
		verdict := r.Outcome.String()
		if r.Plies > 0 {
			verdict += fmt.Sprint(" in ", r.Plies)
		}
		lines = append(lines, fmt.Sprintf("  n%d [label=%s, %s];", i, dotString(fmt.Sprint(s)+"\n"+verdict), dotStyles[r.Outcome]))
	}
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	_, _ = out.WriteString(strings.Join(lines, "\n") + "\n")
	for from, targets := range moves {
		for _, to := range targets {
			style := ""
			if outcomes[to] == Loss {
				style = ` [color="#0072B2", penwidth=2.5]`
			}
			_, _ = fmt.Fprintf(out, "  n%d -> n%d%s;\n", from, to, style)
		}
	}
	_, _ = out.WriteString("}\n")
	return out.Flush()
}

// reach returns the keys that the starts reach, and for each its distinct moves by their place among them.
func (t *Table[S]) reach(starts []S) (positions []S, moves [][]uint16, err error) {
	places := map[S]uint16{}
	place := func(all []S) (found []uint16, err error) {
		for _, s := range all {
			key, err := consult(t.rules.Key, s)
			if err != nil {
				return nil, err
			}
			if _, known := places[key]; !known {
				places[key] = uint16(len(positions))
				positions = append(positions, key)
			}
			if len(positions) > maxDrawn {
				return nil, fmt.Errorf("%w: the picture would have more than %d positions; start nearer the end", ErrLimit, maxDrawn)
			}
			found = append(found, places[key])
		}
		return rules.Distinct(found), nil
	}
	if _, err := place(starts); err != nil {
		return nil, nil, err
	}
	for len(moves) < len(positions) {
		listed, err := consult(t.heldMoves, positions[len(moves)])
		if err != nil {
			return nil, nil, err
		}
		targets, err := place(listed)
		if err != nil {
			return nil, nil, err
		}
		moves = append(moves, targets)
	}
	return positions, moves, nil
}

// dotEscapes has & too, since Graphviz reads HTML entities in any label.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// dotString quotes text so that Graphviz shows it as it is.
func dotString(text string) string {
	const longest = 2000 // Graphviz refuses a quoted string of 16 KB, but joins short ones
	var pieces []string
	for line := range strings.SplitSeq(text, "\n") {
		var joined []string
		for piece := range slices.Chunk([]rune(plain.Line(line)), longest) {
			joined = append(joined, dotEscapes.Replace(string(piece)))
		}
		pieces = append(pieces, strings.Join(joined, `" + "`))
	}
	return `"` + strings.Join(pieces, `\n`) + `"`
}
