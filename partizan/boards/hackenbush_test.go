package boards

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/partizan"
)

// A slowBush plays Hackenbush on sets of its edges.
type slowBush []line

func (g slowBush) AppendLeft(_ []uint, edges uint) []uint  { return g.moves(edges, 1) }
func (g slowBush) AppendRight(_ []uint, edges uint) []uint { return g.moves(edges, 0) }

func (g slowBush) moves(edges uint, theirs colour) (moves []uint) {
	for cut, l := range g {
		if edges>>cut&1 == 0 || l.colour == theirs {
			continue
		}
		vertices, standing := uint(1), uint(0)
		for range g {
			for i, l := range g {
				if ends := uint(1)<<l.from | 1<<l.to; edges>>i&1 == 1 && i != cut && vertices&ends != 0 {
					vertices |= ends
					standing |= 1 << i
				}
			}
		}
		moves = append(moves, standing)
	}
	return moves
}

func drawBush(t *rapid.T) (g slowBush, text string) {
	colours := rapid.SampledFrom([][]colour{{0, 1, green}, {0, 1}, {green}, {green, green, green, 0}}).Draw(t, "colours")
	vertices := 1
	for range rapid.IntRange(1, 10).Draw(t, "edges") {
		l := line{vertices - 1 - rapid.IntRange(0, vertices-1).Draw(t, "from"), vertices, rapid.SampledFrom(colours).Draw(t, "colour")}
		if rapid.IntRange(0, 2).Draw(t, "closes") == 2 {
			l.to = vertices - 1 - rapid.IntRange(0, vertices-1).Draw(t, "to")
		} else {
			vertices++
		}
		g = append(g, l)
		text += fmt.Sprintf("%d%c%d,", l.from, colourLetters[l.colour], l.to)
	}
	return g, text
}

func TestHackenbushAgreesWithSlowGame(t *testing.T) {
	ctx, u := t.Context(), partizan.NewUniverse(nil)
	e := NewEvaluator(u)
	testkit.Repeated(t, func(t *rapid.T) {
		g, text := drawBush(t)
		b := testkit.Must(Parse("hackenbush", text))
		want := testkit.Must(partizan.NewEvaluator(u, g, nil).Value(ctx, 1<<len(g)-1))
		testkit.Equal(t, text, testkit.Must(e.Value(ctx, b)), want)
		testkit.Equal(t, "the value of its moves", valueByMoves(ctx, e, b), want)
	})
}

func TestHackenbushValues(t *testing.T) {
	u := partizan.NewUniverse(nil)
	e := NewEvaluator(u)
	var complete []string // every two of 11 vertices are joined
	for a := range 11 {
		for b := range a {
			complete = append(complete, fmt.Sprintf("%dG%d", a, b))
		}
	}
	for text, want := range map[string]string{
		"LRRLR": "5/16", "RLLLRL": "-5/32", "brrbr": "5/16", "0": "0", "GL": "^*", "EEE": "*3", "LR, LR | R": "0",
		"L1R,1R": "1/4", "L0": "1", "G1L1L1": "^[2]*", "LR0": "0", "LRL0": "1",
		strings.Repeat("L", 64):        "64",
		strings.Repeat("G", 63) + "0":  "*",
		strings.Repeat("LR", 15) + "0": "0", // the mirror image swaps the colours
		strings.Join(complete, ","):    "*",
	} {
		got := testkit.Must(e.Value(t.Context(), testkit.Must(Parse("hackenbush", text))))
		testkit.Equal(t, text, got, testkit.Must(u.Parse(t.Context(), want)))
	}
}

func TestTreesNeedNoSearch(t *testing.T) {
	var paths []string
	for v := 1; v <= 64; v++ {
		paths = append(paths, fmt.Sprintf("%d%c%d", v/2, "LRLLR"[v%5], v))
	}
	e := NewEvaluator(partizan.NewUniverse(nil))
	b := testkit.Must(Parse("hackenbush", strings.Join(paths, ",")))
	testkit.Equal(t, "the value of its moves", valueByMoves(t.Context(), e, b), testkit.Must(e.Value(t.Context(), b)))
	testkit.Equal(t, "the count of evaluators", len(e.drawings.levels), 0)
}

func TestHackenbushAsPeopleTypeIt(t *testing.T) {
	for text, want := range map[string]string{
		"lrg": "LRG", "\ufeff BRE \r\n": "LRG", "L1R, 1G": "L1R,1G", "0L1\r\n1R2\n": "L1R2", "5RL0": "5RL0", "L;R|G,": "L,R,G",
		"LR LR": "has a space", "LXR": "has 'X'", "LéR": "has 'é'", "L,1R": "vertex 1 is not joined", "L1,1": "has no edge", " ": "no edges",
		strings.Repeat("L", 65): "at most 64 edges", "L12345678901": "at most 9 digits",
	} {
		checkReading(t, "hackenbush", text, want)
	}
	moves := testkit.Must(Parse("hackenbush", "L1RLR2L0")).Moves(partizan.Left)
	testkit.Equal(t, "moves", fmt.Sprint(moves), "[1RLR2L0 L1R,2R,2L0 L1RLR2]")
}

func TestHackenbushIsSoundAfterAnyFailure(t *testing.T) {
	b := testkit.Must(Parse("hackenbush", "L1R2G0,1G3L4R1,4G5R6L4,2LRG"))
	want := testkit.Must(NewEvaluator(partizan.NewUniverse(nil)).Value(t.Context(), b))
	polls := 0
	testkit.Must(NewEvaluator(partizan.NewUniverse(nil)).Value(job.Watch(t.Context(), func() { polls++ }), b))
	for stop := 1; stop < polls; stop += 1 + stop/4 {
		e, ctx := NewEvaluator(partizan.NewUniverse(nil)), testkit.StopAtPoll(stop)
		if err := testkit.ErrOf(e.Value(ctx, b)); err == nil || err != ctx.Err() { //nolint:errorlint // it must be the very error
			t.Fatalf("stopped at poll %d of %d: got the error %v", stop, polls, err)
		}
		testkit.Equal(t, "the value after a stop", testkit.Must(e.Value(t.Context(), b)), want)
	}
	var errs []error
	for limit := int64(2000); limit < 2<<20; limit += limit / 3 {
		got, err := NewEvaluator(partizan.NewUniverse(&partizan.Options{MaxMemory: limit})).Value(t.Context(), b)
		if errs = append(errs, err); err != nil {
			testkit.WantError(t, err, cgt.ErrLimit)
		} else {
			testkit.Equal(t, "the value under a limit", got, want)
		}
	}
	if errs[0] == nil || !slices.Contains(errs, nil) {
		t.Errorf("the limits gave the errors %v", errs)
	}
}
