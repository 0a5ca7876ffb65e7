package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/cgt/cgt/partizan"
	"github.com/cgt/cgt/partizan/boards"
)

const notationHelp = `An expression has options {1,2|0}, numbers 3/4 and 1e3, star *, up ^, down v, switches +-1, sums g + h,
products 3.^, ordinal sums 1:-1, Heat(g, t), Overheat(g, s, t), Cool(g, t), Reduce(g), and boards such as toads(T.F).
Since ^ is up, 10^6 is 10 plus six ups here, and a million is 1e6.`

var valueCommand = command{
	name: "value", arguments: "EXPRESSION... | --rules NAME BOARD...",
	summary: `Find Conway's value of an expression or a board, and the winning moves of a sum.
Several arguments are added.
` + notationHelp + `
A board is rows joined by |, or a size such as 4x5 (rows by columns) if the game starts empty.
A square is . if free and # if blocked. Left's and Right's pieces are L and R, or x and o; in toads, T and F.
In hackenbush, L is a blue edge, R a red one and G a green one, so LRRLR is a stalk. Commas part the paths of a
drawing, and numbers name vertices, with 0 for the ground: L1R,1G is a fork, and LGR0 an arch.`,
	examples: "  cgt value '{5/2|-1} + ^*'\n  cgt value 'Cool({3||2*|1*}, 1/2)'\n  cgt value '{3|2||0}' --svg > thermograph.svg\n" +
		"  cgt value --rules domineering 3x4 '..#|...'\n  cgt value 'domineering(2x2) + clobber(xo) - 1/2'",
	declare: declareValue,
}

var compareCommand = command{
	name: "compare", arguments: "EXPRESSION EXPRESSION",
	summary: `Compare two of Conway's values.
It prints =, <, > or ||. The last means that they are confused: whoever starts wins their difference.
` + notationHelp,
	examples: "  cgt compare '^' '*'\n  cgt compare '{2|-1}' -1\n  cgt compare 'hackenbush(LRR)' 1/4",
	declare:  declareCompare,
}

// A report is what cgt value prints of a game. It lacks a value that is too long to print.
type report struct {
	Value        string   `json:"value,omitempty"`
	Class        string   `json:"class"`
	LeftStop     string   `json:"left_stop"`
	RightStop    string   `json:"right_stop"`
	Mean         string   `json:"mean"`
	Temperature  string   `json:"temperature"`
	AtomicWeight string   `json:"atomic_weight,omitempty"`
	LeftMoves    []string `json:"left_moves,omitzero"`
	RightMoves   []string `json:"right_moves,omitzero"`

	tooLong error
}

var winners = map[string]string{
	partizan.Second.String():    "whoever moves second wins",
	partizan.First.String():     "whoever moves first wins",
	partizan.LeftWins.String():  "Left wins, whoever starts",
	partizan.RightWins.String(): "Right wins, whoever starts",
}

// measures returns all but the moves.
func (r *report) measures() (text string) {
	for _, line := range [][2]string{
		{"value", r.Value}, {"class", r.Class + " (" + winners[r.Class] + ")"}, {"left stop", r.LeftStop}, {"right stop", r.RightStop},
		{"mean", r.Mean}, {"temperature", r.Temperature}, {"atomic weight", r.AtomicWeight},
	} {
		if line[1] != "" {
			text += line[0] + ": " + line[1] + "\n"
		}
	}
	return text
}

func (r *report) moves() (text string) {
	for side, moves := range [2][]string{r.LeftMoves, r.RightMoves} {
		list := " none"
		if len(moves) > 0 {
			list = "\n  " + strings.Join(moves, "\n  ")
		}
		text += fmt.Sprintf("%v's winning moves:%s\n", partizan.Side(side), list)
	}
	return text
}

// whole returns the text of g, or none if that would be cut.
func (r *report) whole(what string, g partizan.Value) string {
	text, err := g.MarshalText()
	if err != nil && r.tooLong == nil {
		r.tooLong = fmt.Errorf("the %s is left out: %w", what, err)
	}
	return string(text)
}

func declareValue(c *invocation) func(context.Context, []string) error {
	rules := c.flags.String("rules", "", "read boards of the game with this `NAME`: "+strings.Join(boards.Names(), ", "))
	svg := c.flags.Bool("svg", false, "print only the thermograph, as SVG")
	limit := c.declareMaxMemory()
	return func(ctx context.Context, args []string) (err error) {
		if err := c.exclusive("json", "svg"); err != nil {
			return err
		}
		k := c.newCalculator(limit)
		var s sum
		if c.flags.Changed("rules") {
			s, err = k.sumOfBoards(ctx, *rules, args)
		} else {
			s, err = k.sumOfWords(ctx, args)
		}
		if err != nil {
			return err
		}
		graph, err := k.Thermograph(ctx, s.total)
		switch {
		case err != nil:
			return err
		case *svg:
			c.progress.erase()
			return graph.WriteSVG(c.out)
		}
		return c.printSum(ctx, k, s, graph)
	}
}

func (k calculator) sumOfWords(ctx context.Context, words []string) (sum, error) {
	if len(words) == 0 {
		return sum{}, usage("value needs an expression in quotes, such as '{2|-1} + ^', or --rules and a board")
	}
	x, err := readExpression(ctx, joinWords(ctx, words))
	if err != nil {
		return sum{}, err
	}
	return k.evaluate(ctx, x, true)
}

// printSum prints all that it can, and then returns an error if a value was too long.
func (c *invocation) printSum(ctx context.Context, k calculator, s sum, graph partizan.Thermograph) (err error) {
	left, right := s.total.Stops()
	r := &report{
		Class: s.total.Class().String(), LeftStop: left.String(), RightStop: right.String(),
		Mean: graph.Mean().String(), Temperature: graph.Temperature().String(),
	}
	r.Value = r.whole("value", s.total)
	switch weight, err := k.AtomicWeight(ctx, s.total); {
	case err == nil:
		r.AtomicWeight = r.whole("atomic weight", weight)
	case !errors.Is(err, partizan.ErrNotAllSmall):
		return err
	}
	if !c.json {
		// The moves may take longer than all the rest.
		if err := cmp.Or(c.print(r.measures()), c.flush()); err != nil {
			return err
		}
	}
	if s.terms != nil {
		if r.LeftMoves, err = k.winningMoves(ctx, s, partizan.Left); err != nil {
			return err
		}
		if r.RightMoves, err = k.winningMoves(ctx, s, partizan.Right); err != nil {
			return err
		}
	}
	if c.json {
		err = c.printSymbols(r)
	} else if s.terms != nil {
		err = c.print(r.moves())
	}
	return cmp.Or(err, r.tooLong)
}

func declareCompare(c *invocation) func(context.Context, []string) error {
	limit := c.declareMaxMemory()
	return func(ctx context.Context, args []string) (err error) {
		if len(args) != 2 {
			return usage("compare needs two expressions, each in quotes, as in cgt compare '{2|-1}' '1 + *'")
		}
		var expressions [2]*expression
		for i, text := range args {
			if expressions[i], err = readExpression(ctx, text); err != nil {
				return err
			}
		}
		k := c.newCalculator(limit)
		var games [2]sum
		for i, x := range expressions {
			if games[i], err = k.evaluate(ctx, x, false); err != nil {
				return err
			}
		}
		relation, err := k.Compare(ctx, games[0].total, games[1].total)
		switch {
		case err != nil:
			return err
		case c.json:
			return c.printSymbols(map[string]string{"relation": relation.String()})
		}
		return c.print(relation.String() + "\n")
	}
}

func (c *invocation) newCalculator(limit *size) calculator {
	u := partizan.NewUniverse(&partizan.Options{MaxMemory: limit.bytes, Progress: c.progress.reporter("steps")})
	return calculator{u, boards.NewEvaluator(u)}
}

// printSymbols prints JSON in which < and > stand as they are.
func (c *invocation) printSymbols(v any) error {
	c.progress.erase()
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
