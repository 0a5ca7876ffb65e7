package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/cgt/cgt"
)

var names = [...]string{"Alice", "Bob"}

// seating is the flags that say who plays.
type seating struct {
	play, second bool
	seed         integer
}

func (c *invocation) declareSeating() *seating {
	s := new(seating)
	c.flags.BoolVar(&s.play, "play", false, "play against the machine; Alice moves first and Bob second")
	c.flags.BoolVar(&s.second, "second", false, "with --play, let the machine move first")
	c.flags.Var(&s.seed, "seed", "repeat the machine's random choices")
	return s
}

// check refuses --play with any of the named switches.
func (s *seating) check(c *invocation, switches ...string) error {
	for _, name := range switches {
		if err := c.exclusive("play", name); err != nil {
			return err
		}
	}
	if s.second && !s.play {
		return usage("--second needs --play")
	}
	return nil
}

func (s *seating) rng(c *invocation) *rand.Rand {
	if !c.flags.Changed("seed") {
		return nil
	}
	return rand.New(rand.NewPCG(uint64(s.seed), 0))
}

// A match is a game that is logged as it is played.
type match[S comparable] struct {
	game     cgt.Game[S]
	start    S
	machine  cgt.Player[S]
	name     func(from, to S) string // what a person types for a move
	describe func(from, to S) string // the log's words for it
	json     func(S) string
	respell  func(line string) string // if set, turns what a person typed into a name
}

func (m match[S]) run(ctx context.Context, c *invocation, seats *seating) error {
	players := [...]cgt.Player[S]{m.machine, m.machine}
	if seats.play {
		person := 0
		if seats.second {
			person = 1
		}
		players[person] = m.person(ctx, c)
	}
	opening := `{"positions":[`
	for turn, player := range players {
		players[turn] = func(ctx context.Context, from S) (S, error) {
			to, err := player(ctx, from)
			switch {
			case err != nil:
			case c.json:
				err = c.print(opening + m.json(from))
				opening = ","
			default:
				err = c.print(names[turn] + " " + m.describe(from, to) + ".\n")
			}
			return to, err
		}
	}
	record, err := cgt.Play(ctx, m.game, m.start, players[0], players[1])
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the input ended before the game did")
	}
	winner, verdict := "null", "The game is a draw.\n"
	if turn, ok := record.Winner(); ok {
		winner, verdict = `"`+names[turn]+`"`, names[turn]+" wins.\n"
	}
	switch {
	case c.json && (err == nil || len(record.Positions) > 1):
		return cmp.Or(err, c.print(opening+m.json(record.Positions[len(record.Positions)-1])+`],"winner":`+winner+"}\n"))
	case err == nil:
		return c.print(verdict)
	}
	return err
}

// person prompts on standard error, so that standard output is only the log.
func (m match[S]) person(ctx context.Context, c *invocation) cgt.Player[S] {
	// An interrupt cannot end a read of standard input, but it can close a pipe.
	typed, keyboard := io.Pipe()
	go func() { keyboard.CloseWithError(m.copyLines(keyboard, os.Stdin)) }()
	context.AfterFunc(ctx, func() { keyboard.CloseWithError(ctx.Err()) })
	prompt := cgt.PromptPlayer(m.game, typed, os.Stderr, m.name)
	return func(ctx context.Context, s S) (S, error) {
		if err := c.flush(); err != nil {
			return s, err
		}
		move, err := prompt(ctx, s)
		if err != nil {
			fmt.Fprintln(os.Stderr) // ends the prompt's line
		}
		return move, err
	}
}

// copyLines copies what a person types, a line at a time, until reading or writing fails.
func (m match[S]) copyLines(w io.Writer, r io.Reader) error {
	for lines := bufio.NewReader(r); ; {
		piece, err := lines.ReadSlice('\n')
		line := string(piece)
		if errors.Is(err, bufio.ErrBufferFull) {
			err = nil // so long a line goes on as it is
		} else if m.respell != nil {
			line = m.respell(line)
		}
		_, writeErr := io.WriteString(w, line)
		if err := cmp.Or(err, writeErr); err != nil {
			return err
		}
	}
}
