package cgt

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cgt/cgt/internal/job"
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
	return job.Catch(func() {
		positions, moves := t.reach(starts)
		out := bufio.NewWriter(w)
		line := func(text string) {
			_, err := out.WriteString(text + "\n")
			check(err)
		}
		line("digraph game {")
		line(`  node [shape=box, style="filled,rounded", fontname="Helvetica"];`)
		line(`  edge [color="#999999"];`)
		outcomes := make([]Outcome, len(positions))
		for i, s := range positions {
			r := t.Result(s)
			verdict := r.Outcome.String()
			if outcomes[i] = r.Outcome; r.Plies > 0 {
				verdict += fmt.Sprint(" in ", r.Plies)
			}
			line(fmt.Sprintf("  n%d [label=%s, %s];", i, dotString(fmt.Sprint(s)+"\n"+verdict), dotStyles[r.Outcome]))
		}
		for from, targets := range moves {
			for _, to := range targets {
				style := ""
				if outcomes[to] == Loss {
					style = ` [color="#0072B2", penwidth=2.5]`
				}
				line(fmt.Sprintf("  n%d -> n%d%s;", from, to, style))
			}
		}
		line("}")
		check(out.Flush())
	})
}

// reach returns the keys that the starts reach, and for each its distinct moves by their place among them.
func (t *Table[S]) reach(starts []S) (positions []S, moves [][]uint16) {
	places := map[S]uint16{}
	place := func(all []S) (distinct []uint16) {
		seen := map[uint16]bool{}
		for _, s := range all {
			key := t.rules.key(s)
			i, known := places[key]
			if !known {
				if len(positions) == maxDrawn {
					job.Exceed("the picture would have more than %d positions; start nearer the end", maxDrawn)
				}
				i, positions = uint16(len(positions)), append(positions, key)
				places[key] = i
			}
			if !seen[i] {
				seen[i], distinct = true, append(distinct, i)
			}
		}
		return distinct
	}
	for place(starts); len(moves) < len(positions); {
		moves = append(moves, place(t.heldMoves(positions[len(moves)])))
	}
	return positions, moves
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
