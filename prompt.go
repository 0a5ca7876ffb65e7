package cgt

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/text/plain"
)

// shownMoves is how many names a prompt lists before it leaves out the middle ones.
const shownMoves = 100

// PromptPlayer returns a player that asks a person. It writes the position and
// the names of the moves to out, reads a line from in, and asks again until that
// names a move, whatever its case and spacing. A nil name means fmt.Sprint(to).
//
// It returns [io.ErrUnexpectedEOF] when the input ends. It never reads past a
// newline, so two players can share a reader. It sees a cancelled context only
// between reads.
func PromptPlayer[S comparable](g Game[S], in io.Reader, out io.Writer, name func(from, to S) string) Player[S] {
	if name == nil {
		name = func(_, to S) string { return fmt.Sprint(to) }
	}
	r := newRules(g, nil)
	return newPlayer(func(ctx context.Context, s S) (move S, err error) {
		moves, err := consult(r.Playable, s)
		if err != nil {
			return move, err
		}
		moves = rules.Distinct(moves)
		names := make([]string, len(moves))
		for i, to := range moves {
			if err := ctx.Err(); err != nil {
				return move, err
			}
			names[i] = name(s, to)
		}
		i, err := prompt(ctx, in, out, fmt.Sprint(s), names)
		if err != nil {
			return move, err
		}
		return moves[i], nil
	})
}

// prompt asks until a line names one of the moves from a position.
func prompt(ctx context.Context, in io.Reader, out io.Writer, position string, names []string) (int, error) {
	longest := len(slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) }))
	for complaint := ""; ; {
		if _, err := fmt.Fprintf(out, "%sAt %s, your move (%s): ", complaint, plain.Line(position), menu(names)); err != nil {
			return 0, err
		}
		line, err := readLine(ctx, in, 4*longest+1<<16)
		if err != nil {
			return 0, err
		}
		i, err := matchName(names, line)
		if err == nil {
			return i, nil
		}
		complaint = err.Error() + ".\n"
	}
}

func menu(names []string) string {
	if len(names) > shownMoves {
		return menu(names[:shownMoves-1]) + ", ..., " + menu(names[len(names)-1:])
	}
	return plain.Line(strings.Join(names, ", "))
}

// matchName finds the name that a line means. It tries ever looser spellings,
// so that names that differ only in case or spacing can each be typed.
func matchName(names []string, line string) (int, error) {
	words := func(text, between string) string {
		return strings.Join(strings.FieldsFunc(text, plain.IsSpace), between)
	}
	for _, spelling := range []func(string) string{
		func(text string) string { return strings.TrimRight(text, "\r") },
		func(text string) string { return words(text, " ") },
		func(text string) string { return strings.ToLower(strings.ToUpper(words(text, " "))) },
		func(text string) string { return strings.ToLower(strings.ToUpper(words(text, ""))) },
		func(text string) string { return words(plain.Line(text), "") },
	} {
		found, typed := -1, spelling(line)
		for i, name := range names {
			if spelling(name) != typed {
				continue
			}
			if found < 0 {
				found = i
			} else if name != names[found] {
				return 0, fmt.Errorf("%.60q could be more than one move; type it as it is shown", line)
			}
		}
		if found >= 0 {
			return found, nil
		}
	}
	return 0, fmt.Errorf("%.60q is not one of the moves", strings.TrimFunc(line, plain.IsSpace))
}

// readLine reads up to a newline, a byte at a time. It keeps only the first limit bytes.
func readLine(ctx context.Context, in io.Reader, limit int) (string, error) {
	var line []byte
	var next [1]byte
	for ctx.Err() == nil {
		n, err := in.Read(next[:])
		if n == 1 && next[0] == '\n' && (err == nil || err == io.EOF) {
			return string(line), nil
		}
		if n == 1 && len(line) < limit {
			line = append(line, next[0])
		}
		switch {
		case err == io.EOF && len(line) > 0: // not errors.Is: an error that only wraps it is the reader's own
			return string(line), nil
		case err == io.EOF:
			return "", io.ErrUnexpectedEOF
		case err != nil:
			return "", err
		case n == 0:
			runtime.Gosched() // under WebAssembly, nothing else lets a deadline fire
		}
	}
	return "", ctx.Err()
}
