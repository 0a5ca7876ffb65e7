package cgt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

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
	return func(ctx context.Context, s S) (S, error) {
		return newPlayer(func(s S) S {
			var moves []S
			var names []string
			longest, seen := 0, map[S]bool{}
			for _, move := range r.playable(s) {
				if text := name(s, move); !seen[move] {
					seen[move], longest = true, max(longest, len(text))
					moves, names = append(moves, move), append(names, text)
				}
			}
			for complaint := ""; ; {
				_, err := fmt.Fprintf(out, "%sAt %s, your move (%s): ", complaint, plain.Line(fmt.Sprint(s)), menu(names))
				check(err)
				line, err := readLine(ctx, in, 4*longest+1<<16)
				check(err)
				i, err := matchName(names, line)
				if err == nil {
					return moves[i]
				}
				complaint = err.Error() + ".\n"
			}
		})(ctx, s)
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
		if n == 1 && next[0] == '\n' {
			return string(line), nil
		}
		if n == 1 && len(line) < limit {
			line = append(line, next[0])
		}
		switch {
		case errors.Is(err, io.EOF) && len(line) > 0:
			return string(line), nil
		case errors.Is(err, io.EOF):
			return "", io.ErrUnexpectedEOF
		case err != nil:
			return "", err
		}
	}
	return "", ctx.Err()
}
