package connectfour

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	_ "github.com/cgt/cgt/internal/testkit" // seeds rapid
)

// A grid is the slow twin of a board: the stones of each column, 'X' or 'O', from the bottom.
type grid []string

func (g grid) at(column, row int) byte {
	if column < 0 || column >= len(g) || row < 0 || row >= len(g[column]) {
		return '.'
	}
	return g[column][row]
}

func (g grid) hasFour() bool {
	for column := range g {
		for row := range g[column] {
			for _, step := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
				n := 1
				for g.at(column+n*step[0], row+n*step[1]) == g.at(column, row) {
					n++
				}
				if n >= 4 {
					return true
				}
			}
		}
	}
	return false
}

func TestRandomGamesMatchAGrid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(1, 32).Draw(t, "width")
		height := rapid.IntRange(1, 64/width-1).Draw(t, "height")
		g, err := New(width, height)
		if err != nil {
			t.Fatal(err)
		}
		b, twin, played := g.Start(), make(grid, width), ""
		for {
			if parsed, err := g.Parse(played); parsed != b || err != nil || g.Stones(b) != len(played) {
				t.Fatalf("%q is %#x with %d stones, but reads as %#x, %v", played, b, g.Stones(b), parsed, err)
			}
			outcome, over := g.Over(b)
			if four := twin.hasFour(); over != (four || len(played) == width*height) || four != (outcome == cgt.Loss) {
				t.Fatalf("Over gives %v, %v at\n%s", outcome, over, g.Picture(b))
			}
			if over {
				return
			}
			moves := g.AppendMoves(nil, b)
			if open := slices.DeleteFunc(slices.Clone(twin), func(c string) bool { return len(c) == height }); len(moves) != len(open) {
				t.Fatalf("%d moves at\n%s", len(moves), g.Picture(b))
			}
			mine, all := g.Split(b)
			for _, move := range moves {
				_, after := g.Split(move)
				if outcome, _ := g.Over(move); (outcome == cgt.Loss) != (g.Threats(mine, all)&g.Open(all)&after != 0) {
					t.Fatalf("Threats is wrong about column %s at\n%s", g.MoveName(b, move), g.Picture(b))
				}
			}
			move := rapid.SampledFrom(moves).Draw(t, "move")
			name := g.MoveName(b, move)
			twin[strings.Index("123456789abcdefghijklmnopqrstuvw", name)] += string("XO"[len(played)%2])
			played += name
			b = move
		}
	})
}

func TestMirrorImagesShareARepresentative(t *testing.T) {
	g, _ := New(7, 6)
	left, _ := g.Parse("1124")
	right, _ := g.Parse("7764")
	if g.Representative(left) != g.Representative(right) {
		t.Error("1124 and 7764 differ")
	}
	if err := cgttest.TestGame(g, &cgt.Options[uint64]{Representative: g.Representative}, g.Start()); err != nil {
		t.Error(err)
	}
}

func TestPicture(t *testing.T) {
	g, _ := New(3, 2)
	b, _ := g.Parse("1, 1 3")
	if got, want := g.Picture(b), " O . .\n X . X\n 1 2 3\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestBadInput(t *testing.T) {
	for _, size := range [][2]int{{0, 4}, {4, 0}, {8, 8}, {65, 1}, {-1, -1}} {
		if _, err := New(size[0], size[1]); err == nil {
			t.Errorf("New%v succeeds", size)
		}
	}
	g, _ := New(7, 6)
	for moves, want := range map[string]string{"48": "not a column", "0": "not a column", "1111111": "full", "12121212": "after the end"} {
		if _, err := g.Parse(moves); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) gives %v, want %q", moves, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("4453")
	f.Add("1, 2 x")
	g, _ := New(7, 6)
	f.Fuzz(func(t *testing.T, moves string) {
		digits := len(strings.Join(strings.FieldsFunc(moves, func(r rune) bool { return r < '1' || r > '7' }), ""))
		if b, err := g.Parse(moves); err == nil && g.Stones(b) != digits {
			t.Errorf("%q gives %d stones", moves, g.Stones(b))
		}
	})
}
