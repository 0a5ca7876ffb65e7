package main

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/cgt/cgt"
)

func (c *invocation) print(text string) error {
	c.progress.erase()
	_, err := c.out.WriteString(text)
	return err
}

func (c *invocation) flush() error {
	c.progress.erase()
	return c.out.Flush()
}

// printList streams items between open and end, with a separator between them.
func (c *invocation) printList(open, separator, end string, items iter.Seq[string]) error {
	if err := c.print(open); err != nil {
		return err
	}
	before := ""
	for item := range items {
		if err := c.print(before + item); err != nil {
			return err
		}
		before = separator
	}
	return c.print(end)
}

// countUp yields text for 0 to n-1, until an interrupt.
func countUp(ctx context.Context, n int, text func(int) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < n && ctx.Err() == nil && yield(text(i)); {
			i++
		}
	}
}

// jsonPosition is a position as JSON has it.
type jsonPosition interface{ int | []int }

// A solved is a position with its answers.
type solved[P jsonPosition] struct {
	Position     P           `json:"position"`
	Outcome      cgt.Outcome `json:"outcome"`
	Plies        *int        `json:"plies,omitempty"`
	Grundy       *int        `json:"grundy,omitempty"`
	WinningMoves []P         `json:"winning_moves"`
	More         bool        `json:"more_winning_moves,omitempty"`
}

func (s solved[P]) String() string {
	text := fmt.Sprintf("%v: %v", s.Position, s.Outcome)
	switch {
	case s.Grundy != nil:
		text += fmt.Sprint(", Grundy value ", *s.Grundy)
	case s.Plies != nil && *s.Plies == 1:
		text += " in 1 ply"
	case s.Plies != nil && s.Outcome != cgt.Draw:
		text += fmt.Sprintf(" in %d plies", *s.Plies)
	}
	text += "; winning moves: " + spaced(s.WinningMoves)
	if s.More {
		text += fmt.Sprintf("\nThere are more than these %d.", len(s.WinningMoves))
	}
	return text
}

func printSolved[P jsonPosition](c *invocation, all ...solved[P]) error {
	c.progress.erase()
	for i := range all {
		if all[i].WinningMoves == nil {
			all[i].WinningMoves = []P{}
		}
	}
	if c.json {
		return json.NewEncoder(c.out).Encode(all)
	}
	return c.printList("", "\n", "\n", countUp(context.Background(), len(all), func(i int) string { return all[i].String() }))
}

func spaced[P jsonPosition](items []P) string {
	if len(items) == 0 {
		return "none"
	}
	text := fmt.Sprint(items)
	return text[1 : len(text)-1]
}

func sizesOf(all []cgt.Heaps) (sizes [][]int) {
	for _, h := range all {
		sizes = append(sizes, h.Sizes())
	}
	return sizes
}

// A progressLine is the line of progress on a terminal.
type progressLine struct{ shown int }

// reporter returns a Progress function, or nil if standard error is not a terminal.
func (m *progressLine) reporter(unit string) func(cgt.Progress) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	return func(p cgt.Progress) {
		line := fmt.Sprintf("%-*s", m.shown, fmt.Sprint(p.Done, " ", unit, " so far")) // over all of the last
		fmt.Fprint(os.Stderr, "\r", line)
		m.shown = len(line)
	}
}

func (m *progressLine) erase() {
	if m.shown > 0 {
		fmt.Fprint(os.Stderr, "\r", strings.Repeat(" ", m.shown+len("^C")), "\r")
		m.shown = 0
	}
}
