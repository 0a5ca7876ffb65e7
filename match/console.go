package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/text/plain"
	"github.com/cgt/cgt/internal/text/prompt"
)

// ErrQuit is what the player of a [Console] returns when the person types quit.
var ErrQuit = errors.New("cgt: the player quit")

// A hint shows so many of the best moves, each with so much of its line.
const (
	hintMoves = 10
	hintPlies = 8
)

// A Console seats a person at a terminal. Control characters in the names of moves are shown
// as Go escapes. So are those in a position, except for line ends, tabs and colours.
type Console[S any, M comparable] struct {
	// In and Out are standard input and output if nil.
	In  io.Reader
	Out io.Writer
	// Show draws a position. Nil means fmt.Sprint of it.
	Show func(s *S) string
	// Name gives what a person types for a move. Nil means fmt.Sprint of it.
	Name func(m M) string
	// Hint returns advice, the best first, as the Rank method of a bot does. Nil means no hints.
	Hint func(ctx context.Context, m *Match[S, M]) ([]Advice[M], error)
}

// Player returns a player that asks the person. It shows the moves made since that player's last turn,
// counting the players from 1, then the position and the moves. It reads a line, and asks again until that
// names a move, whatever its case and spacing. It also takes these words, unless a move has that name:
//
//	undo   take back the moves since this player's last turn, and that one
//	hint   show what Hint advises
//	quit   return ErrQuit
//
// It returns [io.ErrUnexpectedEOF] when the input ends. It never reads past a newline, so
// several players can share a reader. It sees a cancelled context only between reads.
func (c Console[S, M]) Player() Player[S, M] {
	c.In, c.Out = cmp.Or(c.In, io.Reader(os.Stdin)), cmp.Or(c.Out, io.Writer(os.Stdout))
	if c.Show == nil {
		c.Show = func(s *S) string {
			if stringer, ok := any(s).(fmt.Stringer); ok {
				return stringer.String()
			}
			return fmt.Sprint(*s)
		}
	}
	if c.Name == nil {
		c.Name = func(m M) string { return fmt.Sprint(m) }
	}
	return func(ctx context.Context, m *Match[S, M]) (move M, err error) {
		refusal := job.Catch(func() { move, err = c.ask(ctx, m) })
		return move, cmp.Or(refusal, err)
	}
}

func (c Console[S, M]) ask(ctx context.Context, m *Match[S, M]) (move M, err error) {
	if err := cmp.Or(ctx.Err(), m.state().PlayerToMove()); err != nil {
		return move, err
	}
	commands, others := []string{"undo", "hint", "quit"}, "undo, hint, quit"
	if c.Hint == nil {
		others = "undo, quit"
	}
	for news := c.movesSinceLastTurn(m) + c.position(m); ; {
		if _, err := io.WriteString(c.Out, news); err != nil {
			return move, err
		}
		moves := m.Moves()
		names, err := prompt.Names(ctx, moves, c.Name)
		if err != nil {
			return move, err
		}
		question := fmt.Sprintf("Your move (%s; or %s): ", prompt.Menu(names), others)
		i, err := prompt.Ask(ctx, c.In, c.Out, question, names, commands...)
		if err != nil {
			return move, err
		}
		if i < len(moves) {
			return moves[i], nil
		}
		switch commands[i-len(moves)] {
		case "undo":
			news = c.undo(m)
		case "hint":
			news, err = c.hint(ctx, m)
		default:
			err = ErrQuit
		}
		if err != nil {
			return move, err
		}
	}
}

// lastTurn returns the index in the history of the last move of the player to move, or -1.
func lastTurn[S any, M comparable](m *Match[S, M]) int {
	i := len(m.state().Played()) - 1
	for i >= 0 && m.state().Mover(i) != m.Turn() {
		i--
	}
	return i
}

func (c Console[S, M]) movesSinceLastTurn(m *Match[S, M]) string {
	var b strings.Builder
	played := m.state().Played()
	for i := lastTurn(m) + 1; i < len(played); i++ {
		mover := "Chance"
		if turn := m.state().Mover(i); turn != Chance {
			mover = fmt.Sprint("Player ", turn+1)
		}
		fmt.Fprintf(&b, "%s: %s\n", mover, plain.Line(c.Name(played[i])))
	}
	return b.String()
}

func (c Console[S, M]) position(m *Match[S, M]) string {
	s := m.Position()
	return strings.TrimSuffix(plain.Drawing(c.Show(&s)), "\n") + "\n"
}

func (c Console[S, M]) undo(m *Match[S, M]) string {
	last := lastTurn(m)
	if last < 0 {
		return "You have no move to take back.\n"
	}
	for len(m.state().Played()) > last {
		m.state().Undo()
	}
	return c.position(m)
}

func (c Console[S, M]) hint(ctx context.Context, m *Match[S, M]) (string, error) {
	if c.Hint == nil {
		return "There are no hints.\n", nil
	}
	advice, err := c.Hint(ctx, m)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	columns := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, a := range advice[:min(len(advice), hintMoves)] {
		worth := a.Outcome.String()
		if a.Outcome == cgt.Unknown {
			worth = strconv.FormatFloat(cmp.Or(math.Round(a.Score*1000)/1000, 0), 'f', -1, 64) // Or drops the sign of -0
		}
		row := "  " + plain.Line(c.Name(a.Move)) + "\t" + worth
		if len(a.Line) > 1 {
			replies, err := prompt.Names(ctx, a.Line[1:min(len(a.Line), hintPlies)], c.Name)
			if err != nil {
				return "", err
			}
			row += "\tthen " + prompt.Menu(replies)
		}
		if _, err := fmt.Fprintln(columns, row); err != nil {
			return "", err
		}
	}
	err = columns.Flush()
	return b.String(), err
}
