package cgt_test

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

func dot[S comparable](table *cgt.Table[S], starts ...S) string {
	var out strings.Builder
	must(0, table.WriteDOT(&out, starts...))
	return out.String()
}

func TestDOTIsTheSameForEveryTable(t *testing.T) {
	g := testgames.Graph{Moves: [][]int{{1, 2, 1, 3, 4}, nil, {2}, nil, {1}}, Ends: map[int]cgt.Outcome{3: cgt.Unknown}}
	text := dot(must(cgt.Solve(ctx, g, 4, 0)), 0)
	equal(t, "from Tabulate", dot(must(cgt.Tabulate(ctx, g, cgt.Range(0, 5))), 0, 0), text)
	for part, want := range map[string]int{"->": 6, "penwidth": 2, `win in 1"`: 2, `\nloss"`: 1, `\ndraw"`: 1, `\nunknown"`: 1} {
		equal(t, "the count of "+part, strings.Count(text, part), want)
	}
}

var awkward = "say \"hi\"\\N\n&lt;\x00\xff\\"

func awkwardDOT(text string) string {
	return dot(must(cgt.Solve(ctx, cgt.NormalPlay(func(dst []string, _ string) []string { return dst }), text)), text)
}

func TestDOTKeepsTextAsText(t *testing.T) {
	if text, want := awkwardDOT(awkward), `label="say \"hi\"\\N\n&amp;lt;\\x00\\xff\\\nloss"`; !strings.Contains(text, want) {
		t.Errorf("no %s in\n%s", want, text)
	}
}

func TestGraphvizShowsTheText(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("WebAssembly cannot run a program")
	}
	if _, err := exec.LookPath("dot"); err != nil && os.Getenv("CI") == "" {
		t.Skip("Graphviz is not installed; with CI set, that is a failure")
	}
	render := exec.CommandContext(ctx, "dot", "-Tsvg")
	render.Stdin = strings.NewReader(awkwardDOT(awkward + "\n" + strings.Repeat("é", 9000)))
	svg := string(must(render.Output()))
	for _, want := range []string{`>say &quot;hi&quot;\N<`, `>&amp;lt;\x00\xff\<`, strings.Repeat("é", 9000)} {
		if !strings.Contains(svg, want) {
			t.Errorf("the picture lacks %.40s", want)
		}
	}
}

func TestDOTErrors(t *testing.T) {
	table := must(cgt.Solve(ctx, testgames.Countdown, 10_000))
	equal(t, "moves at the limit", strings.Count(dot(table, 9999), "->"), 9999)
	testkit.WantError(t, table.WriteDOT(&failingWriter{}, 10_000), cgt.ErrLimit, "10000")
	testkit.WantError(t, table.WriteDOT(&failingWriter{}, 1), errDisk)
}
