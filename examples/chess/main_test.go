package main

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/internal/testkit"
)

func TestThreeMen(t *testing.T) {
	testkit.Long(t)
	dir := t.TempDir()
	var out strings.Builder
	testkit.Must(0, run(t.Context(), dir, "", "8/k1P5/2K5/8/8/8/8/8 w", &out))
	testkit.Equal(t, "the first answer", out.String(), "White mates in 2: 1. c7-c8=R Ka7-a6 2. Rc8-a8#\n") // a queen would stalemate

	db := testkit.Must(open(dir, threeMen, 1))
	defer func() { testkit.Must(0, db.Close()) }()
	for _, e := range []ending{"KQK", "KRK", "KPK"} {
		value := func(quantity string) int {
			return published.Int(t, published.Board(t, "chess "+string(e), "8x8", quantity))
		}
		for turn, side := range map[man]string{white: "White", black: "Black"} {
			r := testkit.Must(longestMate(t.Context(), db, e, turn))
			testkit.Equal(t, string(e)+" with "+side+" to move", [2]int{r.moves, len(r.positions)}, [2]int{value("longest"), value("positions with " + side)})
		}
	}
	positions, results := byHand(allPositions([]ending{"KPK"}))
	for i := 0; i < len(positions); i += 37 {
		p := positions[i]
		results[i].Outcome = cmp.Or(results[i].Outcome, cgt.Draw)
		if got := testkit.Must(db.Result(p)); got != results[i] {
			t.Fatalf("%v is a %v, and by hand a %v", p, got, results[i])
		}
	}
	testkit.Equal(t, "a lone knight", testkit.Must(longestMates(t.Context(), db, []ending{"KNK"})), "KNK: White cannot force mate\n")
	for fen, want := range map[string]string{
		"7k/5Q2/6K1/8/8/8/8/8 b": "Stalemate.\n",
		"7k/6Q1/6K1/8/8/8/8/8 b": "Checkmate.\n",
		"7k/6Q1/8/8/8/8/8/K7 b":  "A draw, for example by 1... Kh8xg7\n",
		"8/8/8/8/8/1k6/7r/1K6 b": "Black mates in 1: 1... Rh2-h1#\n",
		"8/8/8/8/8/2k5/K7/2r5 w": "Black mates in 1: 1. Ka2-a3 Rc1-a1#\n",
		"2R5/k7/2K5/8/8/8/8/8 b": "White mates in 1: 1... Ka7-a6 2. Rc8-a8#\n",
	} {
		testkit.Equal(t, fen, testkit.Must(bestLine(db, testkit.Must(parseFEN(fen)))), want)
	}
	if _, err := bestLine(db, testkit.Must(parseFEN("7k/7r/8/8/8/8/Q7/K7 w"))); err == nil || !strings.Contains(err.Error(), "-ending") {
		t.Errorf("four men gave %v", err)
	}
}

func TestLaws(t *testing.T) {
	testkit.Long(t)
	for _, fen := range []string{"7k/7r/8/8/8/8/Q7/K7 w", "r6k/1P6/8/8/8/8/8/6K1 b", "7k/8/8/8/8/8/1PP5/K7 w", "7k/8/8/8/8/8/1NN5/K7 b"} {
		start := testkit.Must(parseFEN(fen))
		if err := cgttest.TestGame(chess{}, &cgt.Options[position]{Representative: representative}, start); err != nil {
			t.Errorf("from %s: %v", fen, err)
		}
	}
}

func TestMovesOfAPawn(t *testing.T) {
	for fen, want := range map[string]string{
		"r6k/1P6/8/8/8/8/8/6K1 w": "b7xa8=Q+ b7xa8=R+ b7xa8=B b7xa8=N b7-b8=Q+ b7-b8=R+ b7-b8=B b7-b8=N",
		"7k/8/8/8/8/8/1P6/6K1 w":  "b2-b3 b2-b4",
		"7k/1p6/8/1N6/8/8/8/K7 b": "b7-b6",
		"7k/1p6/1N6/8/8/8/8/K7 b": "",
		"7k/8/8/8/8/8/KP5r/8 w":   "", // it is pinned
	} {
		p := testkit.Must(parseFEN(fen))
		var names []string
		for _, next := range (chess{}).AppendMoves(nil, p) {
			names = append(names, moveName(p, next))
		}
		testkit.Equal(t, fen, strings.Join(slices.DeleteFunc(names, func(name string) bool { return name[0] == 'K' }), " "), want)
	}
}

const cleanFEN = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"

var typedFENs = []string{
	cleanFEN,
	"\ufeff 8/8/8/4k3/8/8/8/R3K3  w\t- - 12 40\r\n",
	"8/8/8/4k3/8/8/8/R3K3 W",
	"8/8/8/4k3/8/8/8/R3K3\u00a0white – –",
	"8/8/8/4k3/8/8/8/R3K3_w_-_-_0_1",
	`[FEN "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"]`,
	"FEN: “8/8/8/4k3/8/8/8/R3K3 w -- 0 1”",
	"8 / 8 / 8 / 4♚3 / 8 / 8 / 44 / ♖111♔3 w",
	"8/8/8/4k3/8/8/8/R3K3/ w",
	"8/8/8/4k3/8/8/8/R3K3 w Kkq e6 0 1", // none of these rights has its king and its rook
}

func TestFENAsPeopleTypeIt(t *testing.T) {
	for _, fen := range typedFENs {
		if p, err := parseFEN(fen); err != nil || p.String() != cleanFEN {
			t.Errorf("%q gave %v, %v", fen, p, err)
		}
	}
}

func TestBadFEN(t *testing.T) {
	for fen, want := range map[string]string{
		"":                            "needs the board",
		"8/8/8/4k3/8/8/8/R3K3":        "w or b",
		"8/8/8/4k3/8/8/8/R3K3 - -":    "w or b",
		"8/8/4k3/8/8/8/R3K3 w":        "7 ranks",
		"8/8/8/4k4/8/8/8/R3K3 w":      "rank 5 has 9 squares",
		"8/8/8/4k3/8/8/8/T3K3 w":      `rank 1 has 'T'`,
		"8/8/8/4k3/8/8/8/r3k3 w":      "one king",
		"8/8/8/4k3/8/8/8/P3K3 w":      "pawn cannot stand on a1",
		"8/8/8/4k3/8/8/8/RNB1K3 w":    "5 men",
		"8/8/8/4k3/8/8/4R3/4K3 w":     "in check",
		"8/8/8/8/8/8/4k3/4K3 b":       "in check",
		"8/8/8/4k3/8/8/8/R3K3 w Q":    "castle",
		"8/8/8/4k3/8/8/8/R3K3 w - z9": "not the end",
	} {
		if _, err := parseFEN(fen); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", fen, err, want)
		}
	}
}

func TestWrongCallsMakeNoFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, call := range [][3]string{{cleanFEN}, {"dir", "", "8/8 w"}, {"dir", "KQK"}, {"dir", "KPKP"}, {"dir", "QKRK"}} {
		if err := run(t.Context(), call[0], call[1], call[2], nil); err == nil || len(testkit.Must(os.ReadDir("."))) > 0 {
			t.Errorf("%q gave %v, or made a folder", call, err)
		}
	}
	testkit.Equal(t, "the ending", testkit.Must(parseEnding(" kq vs kr")), "KQKR")
}

func FuzzFEN(f *testing.F) {
	for _, fen := range append(typedFENs, "r6k/1P6/8/8/8/8/8/6K1 b") {
		f.Add(fen)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := parseFEN(text)
		if err != nil {
			return
		}
		for _, next := range append(chess{}.AppendMoves(nil, p), p) {
			if again, err := parseFEN(next.String()); err != nil || again != next {
				t.Errorf("%v came back as %v, %v", next, again, err)
			}
			if stored := representative(next); positionOf(key(stored)) != stored || material(stored) < material(p) {
				t.Errorf("%v, after %v, has a wrong key or layer", next, p)
			}
		}
	})
}
