package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/rulesets"
	"github.com/cgt/cgt/partizan"
)

var valueCommand = command{
	name: "value", arguments: "EXPRESSION... | --rules NAME BOARD...",
	summary: `Find Conway's value of an expression, or of a sum of boards and its winning moves.
A board is rows joined by |, or a size such as 4x5 (rows by columns) if the game starts empty.
A square is . if free and # if blocked. Left's and Right's pieces are L and R, or x and o; in toads, T and F.`,
	examples: "  cgt value '{5/2|-1} + ^*'\n  cgt value '{3|2||0}' --svg > thermograph.svg\n" +
		"  cgt value --rules domineering 3x4 '..#|...'\n  cgt value --rules toads TTT..FF",
	declare: declareValue,
}

var compareCommand = command{
	name: "compare", arguments: "EXPRESSION EXPRESSION",
	summary: `Compare two of Conway's values.
It prints =, <, > or ||. The last means that they are confused: whoever starts wins their difference.`,
	examples: "  cgt compare '^' '*'\n  cgt compare '{2|-1}' -1",
	declare:  declareCompare,
}

// A report is what cgt value prints of a game.
type report struct {
	Value        string `json:"value"`
	Class        string `json:"class"`
	LeftStop     string `json:"left_stop"`
	RightStop    string `json:"right_stop"`
	Mean         string `json:"mean"`
	Temperature  string `json:"temperature"`
	AtomicWeight string `json:"atomic_weight,omitempty"`
}

var winners = map[string]string{
	partizan.Second.String():    "whoever moves second wins",
	partizan.First.String():     "whoever moves first wins",
	partizan.LeftWins.String():  "Left wins, whoever starts",
	partizan.RightWins.String(): "Right wins, whoever starts",
}

func (r report) String() string {
	text := fmt.Sprintf("value: %s\nclass: %s (%s)\nleft stop: %s\nright stop: %s\nmean: %s\ntemperature: %s\n",
		r.Value, r.Class, winners[r.Class], r.LeftStop, r.RightStop, r.Mean, r.Temperature)
	if r.AtomicWeight != "" {
		text += "atomic weight: " + r.AtomicWeight + "\n"
	}
	return text
}

func declareValue(c *call) func(context.Context, []string) error {
	rules := c.flags.String("rules", "", "read boards of the game with this `NAME`: "+strings.Join(rulesets.Names(), ", "))
	svg := c.flags.Bool("svg", false, "print only the thermograph, as SVG")
	limit := c.declareMaxMemory()
	return func(ctx context.Context, args []string) (err error) {
		if err := c.exclusive("json", "svg"); err != nil {
			return err
		}
		var (
			u      *partizan.Universe
			boards *boardSum
			g      partizan.Value
		)
		if c.flags.Changed("rules") {
			u = c.newUniverse(limit, "positions")
			boards, g, err = evaluateBoards(ctx, u, *rules, args)
		} else {
			u = c.newUniverse(limit, "forms")
			g, err = parseWords(ctx, u, args)
		}
		if err != nil {
			return err
		}
		return c.printGame(ctx, u, g, boards, *svg)
	}
}

// printGame prints all that is asked about g, which is the sum of the boards if there are any.
func (c *call) printGame(ctx context.Context, u *partizan.Universe, g partizan.Value, boards *boardSum, svg bool) error {
	graph, err := u.Thermograph(ctx, g)
	if err != nil {
		return err
	}
	if svg {
		c.meter.erase()
		return graph.WriteSVG(c.out)
	}
	left, right := g.Stops()
	r := report{g.String(), g.Class().String(), left.String(), right.String(), graph.Mean().String(), graph.Temperature().String(), ""}
	switch weight, err := u.AtomicWeight(ctx, g); {
	case err == nil:
		r.AtomicWeight = weight.String()
	case !errors.Is(err, partizan.ErrNotAllSmall):
		return err
	}
	if c.json {
		return c.printSymbols(r)
	}
	if err := c.print(r.String()); err != nil || boards == nil {
		return err
	}
	moves, err := boards.winningMoves(ctx)
	return cmp.Or(err, c.print(moves))
}

func declareCompare(c *call) func(context.Context, []string) error {
	limit := c.declareMaxMemory()
	return func(ctx context.Context, args []string) (err error) {
		if len(args) != 2 {
			return wrong("compare needs two expressions, each in quotes, as in cgt compare '{2|-1}' '1 + *'")
		}
		u := c.newUniverse(limit, "forms")
		var games [2]partizan.Value
		for i, text := range args {
			if games[i], err = parseExpression(ctx, u, text); err != nil {
				return err
			}
		}
		relation, err := u.Compare(ctx, games[0], games[1])
		switch {
		case err != nil:
			return err
		case c.json:
			return c.printSymbols(map[string]string{"relation": relation.String()})
		}
		return c.print(relation.String() + "\n")
	}
}

func (c *call) newUniverse(limit *size, unit string) *partizan.Universe {
	return partizan.NewUniverse(&partizan.Options{MaxMemory: limit.bytes, Progress: c.meter.reporter(unit)})
}

// printSymbols prints JSON in which < and > stand as they are.
func (c *call) printSymbols(v any) error {
	c.meter.erase()
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// parseWords reads the arguments as one expression that the shell has cut at its spaces, or else as several to add.
func parseWords(ctx context.Context, u *partizan.Universe, words []string) (partizan.Value, error) {
	if len(words) == 0 {
		return partizan.Value{}, wrong("value needs an expression in quotes, such as '{2|-1} + ^', or --rules and a board")
	}
	g, err := parseExpression(ctx, u, strings.Join(words, " "))
	if _, isWrong := errors.AsType[wrongCall](err); !isWrong {
		return g, err
	}
	terms := make([]partizan.Value, len(words))
	for i, word := range words {
		var wordErr error
		if terms[i], wordErr = u.Parse(ctx, word); wordErr != nil {
			return g, err
		}
	}
	return u.Sum(ctx, terms...)
}

func parseExpression(ctx context.Context, u *partizan.Universe, text string) (partizan.Value, error) {
	g, err := u.Parse(ctx, text)
	if err != nil && !errors.Is(err, cgt.ErrLimit) {
		err = wrongCall{fmt.Errorf("%.40q: %w", text, err)}
	}
	return g, err
}
