package partizan_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/partizan"
)

func throughJSON[T any](v T) (back T) {
	must(0, json.Unmarshal(must(json.Marshal(v)), &back))
	return back
}

func TestEveryTypeSurvivesJSON(t *testing.T) {
	type saved struct {
		Value    partizan.Value
		Keys     map[partizan.Number]partizan.Class
		Graph    partizan.Thermograph
		Corners  []partizan.Corner
		Turn     partizan.Turn[partizan.Value]
		Relation partizan.Relation
	}
	check(t, 2, func(w world) {
		g := w.value(w.anyGame(3))
		graph := must(w.Thermograph(ctx, g))
		left, _ := graph.Corners()
		in := saved{g, map[partizan.Number]partizan.Class{graph.Mean(): g.Class()}, graph, left, partizan.Turn[value]{g, partizan.Right}, partizan.Confused}
		testkit.Equal(w.T, "after JSON", throughJSON(in), in, cmp.Transformer("text", partizan.Thermograph.String), cmp.Transformer("text", partizan.Number.String))
	})
}

func TestThermographText(t *testing.T) {
	u := partizan.NewUniverse(nil)
	for text, want := range map[string]string{
		"{3|2||0}": "mean 5/4, temperature 5/4; left wall 2 at 0, 2 at 1/2, 5/4 at 5/4; right wall 0 at 0, 5/4 at 5/4",
		"{9|1||0}": "mean 1, temperature 1; left wall 1 at 0, 1 at 1; right wall 0 at 0, 1 at 1",
		"1/2":      "mean 1/2, temperature -1/2; left wall 1/2 at 0; right wall 1/2 at 0",
		"1*":       "mean 1, temperature 0; left wall 1 at 0; right wall 1 at 0",
	} {
		testkit.Equal(t, text, fmt.Sprint(must(u.Thermograph(ctx, must(u.Parse(ctx, text))))), want)
	}
	testkit.Equal(t, "JSON", string(must(json.Marshal(partizan.Thermograph{}))),
		`{"mean":"0","temperature":"-1","left":[{"temperature":"0","value":"0"}],"right":[{"temperature":"0","value":"0"}]}`)
}

func TestBadJSONIsRefused(t *testing.T) {
	const foot, top = `{"temperature":"0","value":"1"}`, `{"temperature":"1","value":"0"}`
	for text, into := range map[string]any{
		`{}`: new(partizan.Value), `"{1|0"`: new(partizan.Value), `""`: new(partizan.Value),
		`{ }`: new(partizan.Number), `"*"`: new(partizan.Number), `"1/3"`: new(partizan.Number),
		`{  }`: new(partizan.Thermograph),
		`{"temperature":"1","left":[` + foot + `,` + top + `],"right":[` + foot + `,` + top + `]}`: new(partizan.Thermograph),
		`{"temperature":"1","left":[` + top + `],"right":[` + top + `]}`:                           new(partizan.Thermograph),
		`{"mean":"1","temperature":"-1/2","left":[` + foot + `],"right":[` + foot + `]}`:           new(partizan.Thermograph),
	} {
		if json.Unmarshal([]byte(text), into) == nil {
			t.Errorf("%s was read as the %T %[2]v", text, into)
		}
	}
	wantError(t, "a value that is too long", errorOf(json.Marshal(switches(partizan.NewUniverse(nil), 30, 0))), cgt.ErrLimit)
}

func FuzzThermographJSON(f *testing.F) {
	u := partizan.NewUniverse(nil)
	for _, text := range []string{"1/2", "*", "{3|2||0}"} {
		f.Add(must(json.Marshal(must(u.Thermograph(ctx, must(u.Parse(ctx, text)))))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var graph partizan.Thermograph
		if json.Unmarshal(data, &graph) == nil {
			left, right := graph.At(partizan.Dyadic(1, 1))
			if left.Compare(right) < 0 || throughJSON(graph).String() != graph.String() {
				t.Fatalf("%s was read as %v", data, graph)
			}
		}
	})
}

func TestEqualAcrossUniverses(t *testing.T) {
	mine, theirs := bornBy(partizan.NewUniverse(nil), 3), bornBy(partizan.NewUniverse(nil), 3)
	for i := 0; i < len(mine); i += testkit.Size(1, 20) {
		for k, h := range theirs {
			if mine[i].Equal(h) != (i == k) || mine[i].Equal(mine[k]) != (i == k) {
				t.Fatalf("Equal is wrong for %v and %v", mine[i], h)
			}
		}
	}
	deep := func(text string) value { return must(partizan.NewUniverse(nil).Parse(ctx, text)) }
	if g := deep("^[5000]"); !g.Equal(deep("*:5000 + *")) || g.Equal(deep("^[5000] + 1")) || g.Equal(deep("^[5001]")) {
		t.Error("Equal is wrong for a deep value")
	}
}
