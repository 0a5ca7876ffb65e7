package partizan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/partizan"
)

func TestPublishedValues(t *testing.T) {
	u := partizan.NewUniverse(nil)
	for _, row := range published.Rows(t, "values.tsv") {
		kind, input, quantity, want := row[0], row[1], row[2], row[3]
		var got string
		switch kind {
		case "day":
			got = fmt.Sprint(len(bornBy(u, published.Int(t, input))))
		case "expression":
			got = measure(u, must(u.Parse(ctx, input)), quantity)
		default:
			if testing.Short() {
				continue // some boards have millions of positions
			}
			got = measure(u, must(boardValue(ctx, u, kind, input)), quantity)
		}
		if quantity != "class" && !strings.HasPrefix(quantity, "compared") {
			want = must(u.Parse(ctx, want)).String()
		}
		if got != want {
			t.Errorf("%s %s, %s: got %s, want %s", kind, input, quantity, got, want)
		}
	}
}

func measure(u *partizan.Universe, g partizan.Value, quantity string) string {
	if h, ok := strings.CutPrefix(quantity, "compared with "); ok {
		return must(u.Compare(ctx, g, must(u.Parse(ctx, h)))).String()
	}
	if text, ok := strings.CutPrefix(quantity, "cooled by "); ok {
		t, _ := must(u.Parse(ctx, text)).Number()
		return must(u.Cool(ctx, g, t)).String()
	}
	if quantity == "atomic weight" {
		return must(u.AtomicWeight(ctx, g)).String()
	}
	left, right := g.Stops()
	graph := must(u.Thermograph(ctx, g))
	return map[string]string{
		"value":       g.String(),
		"class":       g.Class().String(),
		"birthday":    fmt.Sprint(g.Birthday()),
		"left stop":   left.String(),
		"right stop":  right.String(),
		"mean":        graph.Mean().String(),
		"temperature": graph.Temperature().String(),
	}[quantity]
}
