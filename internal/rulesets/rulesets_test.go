package rulesets

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/partizan"
)

// A slowGame plays a Ruleset on the text of a board, square by square.
type slowGame struct {
	*Ruleset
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
		case g.name == "domineering" && s[i] == free && at(s, i+domino) == free:
			moves = append(moves, with(with(s, i, blocked), i+domino, blocked))
		case g.name == "snort" && s[i] == free && !slices.ContainsFunc(edges, func(d int) bool { return at(s, i+d) == theirs }):
			moves = append(moves, with(s, i, mine))
		case s[i] != mine:
		case g.name == "toads" && at(s, i+sign) == free:
			moves = append(moves, with(from, i+sign, mine))
		case g.name == "toads" && at(s, i+sign) == theirs && at(s, i+2*sign) == free:
			moves = append(moves, with(from, i+2*sign, mine))
		case g.name == "clobber":
			for _, d := range edges {
				if at(s, i+d) == theirs {
					moves = append(moves, with(from, i+d, mine))
				}
			}
		case g.name == "amazons":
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
		step := d.down*g.width + d.across
		for i := from + step; at(s, i) == free; i += step {
			squares = append(squares, i)
		}
	}
	return squares
}

func TestRulesAndShortcutsAgreeWithSlowGame(t *testing.T) {
	ctx := t.Context()
	for _, r := range all {
		marks := []byte{free, free, blocked}
		if r.left != "" {
			marks = append(marks, r.left[0], r.right[0])
		}
		rapid.Check(t, func(t *rapid.T) {
			columns := rapid.IntRange(1, 9).Draw(t, "columns")
			row := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(marks), columns, columns), func(b []byte) string { return string(b) })
			text := strings.Join(rapid.SliceOfN(row, 9/columns, 9/columns).Draw(t, "rows"), "|")
			u, slow := partizan.NewUniverse(nil), slowGame{r, columns + 1}
			var values []partizan.Value
			var left, right []string
			for _, region := range testkit.Must(r.Parse(text)) {
				values = append(values, testkit.Must(NewEvaluator(u, region.Game).Value(ctx, region.Start)))
				for _, move := range region.Game.AppendLeft(nil, region.Start) {
					left = append(left, region.Show(move))
				}
				for _, move := range region.Game.AppendRight(nil, region.Start) {
					right = append(right, region.Show(move))
				}
			}
			sorted := func(left, right []string) [2][]string {
				return [2][]string{slices.Sorted(slices.Values(left)), slices.Sorted(slices.Values(right))}
			}
			if d := cmp.Diff(sorted(slow.moves(text, 1), slow.moves(text, -1)), sorted(left, right)); d != "" {
				t.Fatalf("%s: moves (-want +got):\n%s", r.name, d)
			}
			if got, want := testkit.Must(u.Sum(ctx, values...)), testkit.Must(partizan.NewEvaluator(u, slow, nil).Value(ctx, text)); got != want {
				t.Fatalf("%s: got %v, want %v", r.name, got, want)
			}
		})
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
		region := testkit.Must(testkit.Must(Named(test.rules)).Parse(test.board))[0]
		if got := testkit.Must(NewEvaluator(partizan.NewUniverse(nil), region.Game).Value(t.Context(), region.Start)); got.String() != test.want {
			t.Errorf("%s %s: got %v, want %s", test.rules, test.board, got, test.want)
		}
	}
}

func TestBoardsAsPeopleTypeThem(t *testing.T) {
	snort := testkit.Must(Named(" Snort"))
	for text, want := range map[string]string{
		"2x3": "...|...", " 2 × 3\n": "...|...", "x.|.o|": "x.|.o", "\ufeffL . #\r\n. . R\r\n": "L.#|..R",
		"x.|.":   "rows 1 and 2 differ in length",
		"x.|.é":  "row 2, column 2 has 'é'",
		" | ":    "no squares",
		"0x3":    "a size is from",
		"9x9":    "must fit in a rectangle of 64",
		"1x1e30": "row 1, column 1 has '1'",
	} {
		if regions, err := snort.Parse(text); err != nil && !strings.Contains(err.Error(), want) || err == nil && regions[0].Show(regions[0].Start) != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, regions, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for i, text := range []string{"4x5", "TT..FF", "xo|ox", "L.#\n..R", "##|##"} {
		f.Add(uint8(i), text)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		r := all[int(which)%len(all)]
		regions, _ := r.Parse(text)
		for i, region := range regions[:min(len(regions), 3)] {
			if again := testkit.Must(r.Parse(region.Show(region.Start))); again[i].Start != region.Start {
				t.Errorf("%q is shown as %q, which is another board", text, region.Show(region.Start))
			}
		}
	})
}
