// Package boards has six partizan games ready to use: Domineering, Toads and Frogs,
// Clobber, Snort, Amazons and Hackenbush.
//
//	b, err := boards.Parse("clobber", "xxo|oxx")
//	...
//	e := boards.NewEvaluator(partizan.NewUniverse(nil))
//	v, err := e.Value(ctx, b) // ^
package boards

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/partizan"
)

// maxText is the most bytes that Parse reads.
const maxText = 1 << 20

// A ruleset is one of the games. Its boards are the texts that its parse returns.
type ruleset interface {
	name() string
	parse(text string) (board string, err error)
	moves(board string, mover partizan.Side) []string
	value(ctx context.Context, e *Evaluator, board string) (partizan.Value, error)
}

var rulesets = []ruleset{
	&gridRules{"domineering", "", "", true, byEdges, func(g *grid) gridGame { return domineering{g} }},
	&gridRules{"toads", "Tt", "Ff", false, inRow, func(g *grid) gridGame { return toads{g} }},
	&gridRules{"clobber", "LlxX", "RroO", false, byEdges, func(g *grid) gridGame { return clobber{g} }},
	&gridRules{"snort", "LlxX", "RroO", true, byEdges, func(g *grid) gridGame { return snort{g} }},
	&gridRules{"amazons", "LlxX", "RroO", false, byCorners, func(g *grid) gridGame { return amazons{g} }},
	hackenbush{},
}

// Names returns the names of the rules: domineering, toads, clobber, snort, amazons and hackenbush.
func Names() (names []string) {
	for _, r := range rulesets {
		names = append(names, r.name())
	}
	return names
}

// A Board is a position of one of the games. It never changes, and may be a map key.
// The zero Board is one of Domineering with no free square.
type Board struct {
	rules uint8
	text  string
}

// Parse reads a board of the rules with a name, in any case.
//
// A board on a grid is rows, joined by "|" or on lines of their own, with "." for a free square and "#" for
// a blocked one. Left's and Right's pieces are L and R, or x and o; toads and frogs are T and F. An empty board of
// Domineering or Snort may be given by its size, rows by columns, as "4x5". Each region that blocked squares
// cut off must fit in a rectangle of 64 squares. A space or a blank row that could stand for squares is an error.
//
// A Hackenbush drawing is paths with commas between them, of up to 64 edges in all. Each edge is a letter: L or B for
// blue, R for red, and G or E for green. So "LRRLR" is a stalk. A number names the vertex at its place in a path, and 0
// is the ground, where a path starts unless it says otherwise. So "L1R,1G" is a fork, and "LGR0" an arch.
//
// A board past those limits, or text of more than 1 MiB, is [cgt.ErrLimit].
func Parse(rules, text string) (Board, error) {
	i := slices.IndexFunc(rulesets, func(r ruleset) bool { return strings.EqualFold(r.name(), strings.TrimSpace(rules)) })
	switch {
	case i < 0:
		return Board{}, fmt.Errorf("boards: no rules are called %.40q; use one of %s", rules, strings.Join(Names(), ", "))
	case len(text) > maxText:
		return Board{}, fmt.Errorf("%w: a board has at most %d bytes", cgt.ErrLimit, maxText)
	}
	board, err := rulesets[i].parse(strings.NewReplacer("\ufeff", "", "\u200b", "", "\r\n", "\n", "\r", "\n").Replace(text))
	if err != nil {
		return Board{}, fmt.Errorf("boards: board %.40q: %w", text, err)
	}
	return Board{uint8(i), board}, nil
}

// Rules returns the name of the board's game.
func (b Board) Rules() string { return rulesets[b.rules].name() }

// String returns the text that [Parse] reads as b.
func (b Board) String() string { return cmp.Or(b.text, string(blocked)) }

// MarshalText returns the board with its rules, as the command takes it in an expression: "toads(T.F)".
func (b Board) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%s(%s)", b.Rules(), b), nil }

// UnmarshalText reads what MarshalText writes.
func (b *Board) UnmarshalText(text []byte) error {
	rules, rest, _ := strings.Cut(strings.TrimSpace(string(text)), "(")
	board, closed := strings.CutSuffix(rest, ")")
	if !closed {
		return fmt.Errorf("boards: %.40q is not rules with a board in parentheses, such as toads(T.F)", text)
	}
	parsed, err := Parse(rules, board)
	if err == nil {
		*b = parsed
	}
	return err
}

// Moves returns the distinct boards that a side can move to.
func (b Board) Moves(mover partizan.Side) (moves []Board) {
	if mover > partizan.Right {
		panic(fmt.Sprintf("cgt: %v is neither Left nor Right", mover))
	}
	seen := map[string]bool{}
	for _, text := range rulesets[b.rules].moves(b.String(), mover) {
		if !seen[text] {
			seen[text] = true
			moves = append(moves, Board{b.rules, text})
		}
	}
	return moves
}
