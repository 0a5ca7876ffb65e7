package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/conway/notation"
	"github.com/cgt/cgt/partizan"
	"github.com/cgt/cgt/partizan/boards"
)

// maxNotes is the most terms of an expression whose reading is spelt out.
const maxNotes = 3

// An expression is one that has been checked, boards and all.
type expression struct {
	text string
	*notation.Outline
	boards map[notation.Board]boards.Board
}

func readOutline(ctx context.Context, text string) (*notation.Outline, error) {
	return notation.ReadOutline(ctx, text, func(name string) bool { return slices.Contains(boards.Names(), strings.ToLower(name)) })
}

func readExpression(ctx context.Context, text string) (*expression, error) {
	outline, err := readOutline(ctx, text)
	if err != nil {
		return nil, blameText(text, err)
	}
	x := &expression{text, outline, map[notation.Board]boards.Board{}}
	for _, b := range outline.Boards {
		if x.boards[b], err = boards.Parse(b.Rules, b.Text); err != nil {
			return nil, usageError{err}
		}
	}
	slices.Sort(x.Lookalikes)
	terms := slices.Compact(x.Lookalikes)
	for _, term := range terms[:min(len(terms), maxNotes)] {
		fmt.Fprintln(os.Stderr, "cgt: note:", explainLookalike(term))
	}
	return x, nil
}

// blameText makes a usage error of any but a limit.
func blameText(text string, err error) error {
	if err == nil || errors.Is(err, cgt.ErrLimit) {
		return err
	}
	return usageError{fmt.Errorf("%.40q: %w", text, err)}
}

// explainLookalike says how a term such as 10^6 or 2*3 is read.
func explainLookalike(term string) string {
	at := strings.LastIndexAny(term, "^*")
	game, sign, n := term[:at], term[at:at+1], term[at+1:]
	if game == ")" || game == "}" {
		game = "g"
	}
	read := game + sign + n + " is read as " + game
	switch {
	case sign == "*":
		return fmt.Sprintf("%s plus the nimber *%s; a product is written (%s).(%[2]s)", read, n, game)
	case n[0] == '-':
		return fmt.Sprintf("%s plus up minus %s, not as a power; write a fraction as 1/8", read, n[1:])
	}
	return fmt.Sprintf("%s plus %s ups, not as a power; write a number in full, or as 1e6", read, n)
}

// joinWords makes one expression of the arguments. Those that are each an expression are added, unless
// a sign stands between them. If any other is among them, the shell has cut up one expression at its spaces.
func joinWords(ctx context.Context, words []string) string {
	isSign := func(word string) bool {
		return slices.Contains([]string{"+", "-", "−", "+-", "±", ".", "·", ":"}, word)
	}
	hasSigns := slices.ContainsFunc(words, isSign)
	var parts []string
	for i, word := range words {
		if isSign(word) || len(words) == 1 {
			parts = append(parts, word)
			continue
		}
		outline, err := readOutline(ctx, word)
		if err != nil || strings.Trim(word, "|‖") == "" { // bars alone are the game 0, but nobody means that
			return strings.Join(words, " ")
		}
		if i > 0 && !isSign(words[i-1]) {
			parts = append(parts, "+")
		}
		if outline.BareBars || hasSigns && len(outline.Summands) > 1 {
			word = "(" + word + ")"
		}
		parts = append(parts, word)
	}
	return strings.Join(parts, " ")
}

// evaluate returns the value of an expression, with its terms if they are wanted and it is a sum or a board.
func (k calculator) evaluate(ctx context.Context, x *expression, wantTerms bool) (s sum, err error) {
	values := map[notation.Board]partizan.Value{}
	for _, b := range x.Boards {
		if values[b], err = k.boards.Value(ctx, x.boards[b]); err != nil {
			return s, err
		}
	}
	ctx = notation.WithBoards(ctx, values)
	if s.total, err = k.Parse(ctx, x.text); err != nil || !wantTerms || len(x.Summands) == 1 && x.Summands[0].Board == nil {
		return s, blameText(x.text, err)
	}
	s.named = true
	for _, part := range x.Summands {
		t := summand{negated: part.Negated}
		if part.Board != nil {
			t.board = new(x.boards[*part.Board])
		}
		if t.value, err = k.Parse(ctx, part.Text); err != nil {
			return s, err
		}
		s.terms = append(s.terms, t)
	}
	return s, nil
}
