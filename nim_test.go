package cgt_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
)

func TestNimFormulasAgainstSearch(t *testing.T) {
	for _, g := range []cgt.Nim{{}, {MaxTake: -1}, {MaxTake: 1}, {MaxTake: 2}, {MaxTake: 3}, {MaxTake: 4}, {MaxTake: 5}, {MaxTake: math.MaxInt}} {
		for _, g.Misere = range []bool{false, true} {
			table, player := must(cgt.Solve(ctx, g, cgt.NewHeaps(), cgt.NewHeaps(2, 13, 7, 5))), g.Player(testkit.Seeded(1))
			for h, r := range table.All() {
				winning := table.WinningMoves(h)
				if g.Outcome(h) != r.Outcome || !slices.Equal(g.WinningMoves(h), winning) {
					t.Fatalf("%+v: %v is %v by %v, want %v by %v", g, h, g.Outcome(h), g.WinningMoves(h), r.Outcome, winning)
				}
				if winning == nil {
					winning = g.AppendMoves(nil, h)
				}
				if move, err := player(ctx, h); len(winning) == 0 {
					testkit.WantError(t, err, cgt.ErrGameOver)
				} else if !slices.Contains(winning, move) {
					t.Fatalf("%+v: the player moves from %v to %v", g, h, move)
				}
			}
		}
	}
}

func TestNimOfTwelve(t *testing.T) {
	for h, r := range must(cgt.Solve(ctx, cgt.Nim{MaxTake: 3}, cgt.NewHeaps(12))).All() {
		equal(t, fmt.Sprint(h, " is lost"), r.Outcome == cgt.Loss, h.At(0)%4 == 0)
	}
	equal(t, "the order of moves", fmt.Sprint(cgt.Nim{}.AppendMoves(nil, cgt.NewHeaps(2, 0, 1))), "[[1 0 1] [0 0 1] [2 0 0]]")
}

func TestVastNim(t *testing.T) {
	const most = math.MaxInt
	vast := cgt.NewHeaps(most, most, most-1)
	equal(t, "moves", cgt.Nim{}.WinningMoves(vast), []cgt.Heaps{vast.Replace(0, 1), vast.Replace(1, 1), vast.Replace(2, 0)})
	equal(t, "a limit near the top", cgt.Nim{MaxTake: most - 1}.Outcome(cgt.NewHeaps(most)), cgt.Loss)
	must(cgt.Nim{}.Player(nil)(ctx, cgt.NewHeaps(most, most)))
	for _, h := range []cgt.Heaps{vast, cgt.NewHeaps(1<<22 + 1), cgt.NewHeaps(slices.Repeat([]int{200}, 2000)...)} {
		testkit.WantError(t, testkit.ErrOf(cgt.Solve(ctx, cgt.Nim{}, h)), cgt.ErrLimit, "moves")
		testkit.WantError(t, testkit.ErrOf(cgt.NewSolver(cgt.Nim{}, nil).Outcome(ctx, h)), cgt.ErrLimit)
		testkit.WantError(t, testkit.ErrOf(cgt.Play(ctx, cgt.Nim{}, h, cgt.Nim{}.Player(nil), cgt.Nim{}.Player(nil))), cgt.ErrLimit)
	}
}

func TestHeapsAgainstSlices(t *testing.T) {
	sizes := rapid.SliceOfN(rapid.OneOf(rapid.IntRange(0, 3), rapid.IntRange(254, 257), rapid.IntMin(0)), 0, 5)
	testkit.Repeated(t, func(t *rapid.T) {
		list, parts := sizes.Draw(t, "heaps"), sizes.Draw(t, "parts")
		h := cgt.NewHeaps(list...)
		equal(t, "String", h.String(), fmt.Sprint(list))
		equal(t, "Sorted", h.Sorted(), cgt.NewHeaps(slices.Sorted(slices.Values(list))...))
		var back cgt.Heaps
		must(0, json.Unmarshal(must(json.Marshal(h)), &back))
		equal(t, "JSON", back, h)
		var split []cgt.Heaps
		for i, size := range list {
			if h.At(i) != size || h.Replace(i, parts...) != cgt.NewHeaps(slices.Concat(list[:i], parts, list[i+1:])...) {
				t.Fatalf("heap %d of %v", i, list)
			}
			if size > 0 {
				split = append(split, cgt.NewHeaps(size))
			}
		}
		equal(t, "SplitHeaps", cgt.SplitHeaps(nil, h), split)
	})
	equal(t, "the zero value", cgt.NewHeaps(1).Replace(0), cgt.Heaps{})
}

var heapTexts = []string{
	"3 4 5", "3,4,5", "3; 4; 5", "[3 4 5]", "(3, 4, 5)", "{3,4,5}", "3\t4\t5\r\n", "\ufeff3 4 5", "3\u00a04\u202f5", "3, 4, 5,",
	"3\r\n4\r\n5\r\n", " [ 3 , 4 , 5 , ] ", "３，４，５", "+3 4 05", "3.0 2^2 0.5e1",
}

func TestParseHeaps(t *testing.T) {
	for _, text := range heapTexts {
		equal(t, text, must(cgt.ParseHeaps(text)), cgt.NewHeaps(3, 4, 5))
	}
	for text, cause := range map[string]string{
		"": "empty", " \n": "empty", "3 -4": "negative", "3 −4": "negative", "3 four": `"four" is not a whole number`, "3.5": "whole",
		"3,,4": "number 2 is missing", ",3": "missing", "[3 4": "brackets", "3 4)": "brackets", "[3 4)": "brackets", "(3]": "brackets",
		"99999999999999999999": "too large", "1,000": "thousands", "3 \x1b[2J": `\x1b`,
	} {
		if _, err := cgt.ParseHeaps(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("ParseHeaps(%q) fails with %v, want %q", text, err, cause)
		}
	}
}

func FuzzParseHeaps(f *testing.F) {
	for _, text := range heapTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if h, err := cgt.ParseHeaps(text); err == nil {
			equal(t, "the round trip", must(cgt.ParseHeaps(h.String())), h)
		} else if len(err.Error()) > 600 {
			t.Errorf("a long error: %v", err)
		}
	})
}
