package boards

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/partizan"
)

// A slowGame plays on the text of a board, square by square.
type slowGame struct {
	*gridRules
	width int // of a row with its bar
}

func (g slowGame) AppendLeft(_ []string, s string) []string  { return g.moves(s, 1) }
func (g slowGame) AppendRight(_ []string, s string) []string { return g.moves(s, -1) }

func at(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return blocked
	}
	return s[i]
}

func with(s string, i int, mark byte) string { return s[:i] + string(mark) + s[i+1:] }

// moves lists Left's if sign is 1, and Right's if it is -1.
func (g slowGame) moves(s string, sign int) (moves []string) {
	mine, theirs, domino := (g.left + " ")[0], (g.right + " ")[0], g.width
	if sign < 0 {
		mine, theirs, domino = theirs, mine, 1
	}
	edges := []int{1, -1, g.width, -g.width}
	for i := range len(s) {
		from := with(s, i, free)
		switch {
		case g.title == "domineering" && s[i] == free && at(s, i+domino) == free:
			moves = append(moves, with(with(s, i, blocked), i+domino, blocked))
		case g.title == "snort" && s[i] == free && !slices.ContainsFunc(edges, func(d int) bool { return at(s, i+d) == theirs }):
			moves = append(moves, with(s, i, mine))
		case s[i] != mine:
		case g.title == "toads" && at(s, i+sign) == free:
			moves = append(moves, with(from, i+sign, mine))
		case g.title == "toads" && at(s, i+sign) == theirs && at(s, i+2*sign) == free:
			moves = append(moves, with(from, i+2*sign, mine))
		case g.title == "clobber":
			for _, d := range edges {
				if at(s, i+d) == theirs {
					moves = append(moves, with(from, i+d, mine))
				}
			}
		case g.title == "amazons":
			for _, to := range g.queenMoves(s, i) {
				for _, arrow := range g.queenMoves(from, to) {
					moves = append(moves, with(with(from, to, mine), arrow, blocked))
				}
			}
		}
	}
	return moves
}

func (g slowGame) queenMoves(s string, from int) (squares []int) {
	for _, d := range byCorners {
		step := d.Y*g.width + d.X
		for i := from + step; at(s, i) == free; i += step {
			squares = append(squares, i)
		}
	}
	return squares
}

func sortedTexts(all []Board) (texts []string) {
	for _, b := range all {
		texts = append(texts, b.String())
	}
	slices.Sort(texts)
	return texts
}

// valueByMoves returns the game whose options are the values of a board's moves.
func valueByMoves(ctx context.Context, e *Evaluator, b Board) partizan.Value {
	var options [2][]partizan.Value
	for side := range options {
		for _, move := range b.Moves(partizan.Side(side)) {
			options[side] = append(options[side], testkit.Must(e.Value(ctx, move)))
		}
	}
	return testkit.Must(e.u.New(ctx, options[0], options[1]))
}

func TestRulesAndShortcutsAgreeWithSlowGame(t *testing.T) {
	ctx, u := t.Context(), partizan.NewUniverse(nil)
	e := NewEvaluator(u)
	for _, rules := range rulesets[:5] {
		r := rules.(*gridRules)
		marks := []byte{free, free, blocked}
		if r.left != "" {
			marks = append(marks, r.left[0], r.right[0])
		}
		rapid.Check(t, func(t *rapid.T) {
			columns := rapid.IntRange(1, 9).Draw(t, "columns")
			row := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(marks), columns, columns), func(b []byte) string { return string(b) })
			text := strings.Join(rapid.SliceOfN(row, 9/columns, 9/columns).Draw(t, "rows"), "|")
			b, game := testkit.Must(Parse(r.title, text)), slowGame{r, columns + 1}
			slow := partizan.NewEvaluator(u, game, nil)
			testkit.Equal(t, r.title+" "+text, testkit.Must(e.Value(ctx, b)), testkit.Must(slow.Value(ctx, text)))
			for side, sign := range map[partizan.Side]int{partizan.Left: 1, partizan.Right: -1} {
				testkit.Equal(t, "moves", sortedTexts(b.Moves(side)), slices.Sorted(slices.Values(game.moves(text, sign))))
				testkit.Equal(t, "winning moves", sortedTexts(testkit.Must(e.WinningMoves(ctx, b, side))),
					slices.Sorted(slices.Values(testkit.Must(slow.WinningMoves(ctx, text, side)))))
			}
		})
	}
}

func TestShortcutsKeepTheirLaws(t *testing.T) {
	for i, board := range []string{"....|....|....", "TTT...FF", "xoxo|oxox", "...|...|..#", "L..|..R"} {
		r := rulesets[i].(*gridRules)
		l := testkit.Must(r.layOut(board))
		g := newGrid(l.stride - 1)
		game := r.game(g)
		cuts := &partizan.Shortcuts[position]{Representative: game.Representative, AppendParts: game.AppendParts}
		if err := cgttest.TestShortcuts(game, cuts, l.position(g, l.regions[0])); err != nil {
			t.Errorf("%s: %v", r.title, err)
		}
	}
}

func TestGridsOfAllSquares(t *testing.T) {
	for _, test := range []struct{ rules, board, want string }{
		{"domineering", "1x64", "-32"},
		{"domineering", "64x1", "32"},
		{"toads", "T" + strings.Repeat(".", 63), "63"},
		{"toads", strings.Repeat(".", 63) + "F", "-63"},
		{"clobber", strings.Repeat("........|", 7) + ".....xoo", "v"},
	} {
		got := testkit.Must(NewEvaluator(partizan.NewUniverse(nil)).Value(t.Context(), testkit.Must(Parse(test.rules, test.board))))
		testkit.Equal(t, test.rules+" "+test.board, got.String(), test.want)
	}
}

// checkReading checks the board that a text is, or some words of its error.
func checkReading(t *testing.T, rules, text, want string) {
	t.Helper()
	if b, err := Parse(rules, text); err != nil && (!strings.Contains(want, " ") || !strings.Contains(err.Error(), want)) || err == nil && b.String() != want {
		t.Errorf("Parse(%s, %q) = %v, %v; want %s", rules, text, b, err, want)
	}
}

func TestBoardsAsPeopleTypeThem(t *testing.T) {
	const spaces, blank = "could be empty squares", "is blank"
	for text, want := range map[string]string{
		"2x3": "...|...", " 2 × 3\n": "...|...", "x.|.o|": "x.|.o", "\ufeffL . #\r\n. . R\r\n": "L.#|..R", "x.|.L": "x.|.x",
		"\n\n  L.\n  .R \n\n": "L.|.R", "|L.|\n|.R|": "L.|.R", "L. | .R": "L.|.R", "LR | RL": "LR|RL", " L.|.R\u00a0\n": spaces, " L.|.R": "L.|.R",
		"L.| .R| ..": "L.|.R|..", "L\t.\n.\tR": "L.|.R", "L.R ": "L.R",

		"L  R": spaces, "L R": spaces, "L. R": spaces, "L\t\t.": spaces, " LR": spaces, "LR ": spaces, "L\u00a0R": spaces,
		" ..|.. ": spaces, " ..\n..": spaces, "L |R ": spaces, "1 0x3": spaces,
		"L.||.R": blank, "L.\n\n.R": blank, "L.|  |.R": blank, "L.\r\n \r\n.R": blank, "||L.": blank,

		"x.|.":   "rows 1 and 2 differ in length",
		"x.|.é":  "row 2, column 2 has 'é'",
		" | ":    "no squares",
		"0x3":    "a size is from",
		"9x9":    "must fit in a rectangle of 64",
		"1x1e30": "row 1, column 1 has '1'",
	} {
		checkReading(t, " Snort", text, want)
	}
	checkReading(t, "toads", "TT  FF", spaces)
	checkReading(t, "clobber", " xo ", "xo")
	checkReading(t, "clobber", "xo ox", spaces)
	testkit.WantError(t, testkit.ErrOf(Parse("toads", strings.Repeat("#", maxText+1))), cgt.ErrLimit)
}

func TestZeroValues(t *testing.T) {
	e := NewEvaluator(partizan.NewUniverse(nil))
	testkit.Equal(t, "the zero Board", fmt.Sprint(Board{}, testkit.Must(e.Value(t.Context(), Board{})), Board{}.Moves(partizan.Left)), "# 0 []")
	for i, mistake := range []func(){
		func() { NewEvaluator(nil) }, func() { Board{}.Moves(2) }, func() { testkit.Must(new(Evaluator).Value(t.Context(), Board{})) },
	} {
		if message, _ := testkit.PanicOf(mistake).(string); !strings.HasPrefix(message, "cgt:") {
			t.Errorf("mistake %d panics with %q", i, message)
		}
	}
}

func FuzzParse(f *testing.F) {
	for i, text := range []string{"4x5", "TT..FF", "xo|ox", "L.#\n..R", "L#|.R", "L1RLR2L0,2GG", " L . | . R "} {
		f.Add(uint8(i), text)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		b, err := Parse(Names()[int(which)%len(rulesets)], text)
		if err != nil || len(text) > 200 {
			return
		}
		for _, b := range append(b.Moves(partizan.Left), b) {
			var back Board
			if err := json.Unmarshal(testkit.Must(json.Marshal(b)), &back); err != nil || back != b {
				t.Errorf("from %q, the board %v is read back as %v, %v", text, b, back, err)
			}
		}
	})
}
