// Package prompt reads a move that a person types.
package prompt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/cgt/cgt/internal/text/plain"
)

// shownMoves is how many names a menu lists before it leaves out the middle ones.
const shownMoves = 100

var errNoSuchMove = errors.New("is not one of the moves")

// Names returns the name of each move, unless the context ends first.
func Names[M any](ctx context.Context, moves []M, name func(M) string) ([]string, error) {
	names := make([]string, len(moves))
	for i, move := range moves {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		names[i] = name(move)
	}
	return names, nil
}

// Ask puts a question until a line is one of the names of moves, or else one of the commands.
// It returns the index of that among the names followed by the commands.
func Ask(ctx context.Context, in io.Reader, out io.Writer, question string, names []string, commands ...string) (int, error) {
	longest := len(slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) }))
	for complaint := ""; ; {
		if _, err := io.WriteString(out, complaint+question); err != nil {
			return 0, err
		}
		line, err := readLine(ctx, in, 4*longest+1<<16)
		if err != nil {
			return 0, err
		}
		i, err := matchName(names, line)
		if errors.Is(err, errNoSuchMove) {
			i, err = matchName(commands, line)
			i += len(names)
		}
		if err == nil {
			return i, nil
		}
		complaint = err.Error() + ".\n"
	}
}

// Menu returns the names as one line.
func Menu(names []string) string {
	if len(names) > shownMoves {
		return Menu(names[:shownMoves-1]) + ", ..., " + Menu(names[len(names)-1:])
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
	return 0, fmt.Errorf("%.60q %w", strings.TrimFunc(line, plain.IsSpace), errNoSuchMove)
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
