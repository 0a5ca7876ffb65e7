// Package rulesets has the rules of five partizan games on square grids, and reads their boards.
package rulesets

import (
	"fmt"
	"strings"

	"github.com/cgt/cgt/partizan"
)

// A Game is the rules for one shape of grid, with their shortcuts.
type Game interface {
	partizan.Game[Position]
	Representative(p Position) Position
	AppendParts(dst []Position, p Position) []Position
}

// NewEvaluator returns an evaluator that uses a game's shortcuts.
func NewEvaluator(u *partizan.Universe, g Game) *partizan.Evaluator[Position] {
	return partizan.NewEvaluator(u, g, &partizan.Shortcuts[Position]{Representative: g.Representative, AppendParts: g.AppendParts})
}

// A Ruleset is one of the five games.
type Ruleset struct {
	name        string
	left, right string // the letters of each side's pieces, the usual one first
	startsEmpty bool
	joined      []offset // the neighbours of a square that play can reach from it
	game        func(*grid) Game
}

type offset struct{ down, across int }

var (
	inRow     = []offset{{0, -1}, {0, 1}}
	byEdges   = []offset{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}
	byCorners = []offset{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}
)

var all = []*Ruleset{
	{"domineering", "", "", true, byEdges, func(g *grid) Game { return domineering{g} }},
	{"toads", "Tt", "Ff", false, inRow, func(g *grid) Game { return toads{g} }},
	{"clobber", "LlxX", "RroO", false, byEdges, func(g *grid) Game { return clobber{g} }},
	{"snort", "LlxX", "RroO", true, byEdges, func(g *grid) Game { return snort{g} }},
	{"amazons", "LlxX", "RroO", false, byCorners, func(g *grid) Game { return amazons{g} }},
}

// Names returns the names of the five.
func Names() (names []string) {
	for _, r := range all {
		names = append(names, r.name)
	}
	return names
}

// Named returns the Ruleset with a name, in any case.
func Named(name string) (*Ruleset, error) {
	for _, r := range all {
		if strings.EqualFold(r.name, strings.TrimSpace(name)) {
			return r, nil
		}
	}
	return nil, fmt.Errorf("no rules are called %.40q; use one of %s", name, strings.Join(Names(), ", "))
}
