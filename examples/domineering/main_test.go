package main

import (
	"fmt"
	"testing"

	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/partizan"
)

func TestPublishedValues(t *testing.T) {
	u := partizan.NewUniverse(nil)
	e := newEvaluator(u)
	checked := 0
	for _, row := range published.Rows(t, "values.tsv", "domineering") {
		var rows, columns int
		if _, err := fmt.Sscanf(row[0], "%dx%d", &rows, &columns); err != nil || columns > 7 {
			continue
		}
		v, err := e.Value(t.Context(), newBoard(rows, columns))
		if err != nil {
			t.Fatal(err)
		}
		want, _ := u.Parse(t.Context(), row[2])
		if row[1] == "value" && !v.Equal(want) || row[1] == "class" && v.Class().String() != row[2] {
			t.Errorf("%s is worth %v, of class %v; want the %s %s", row[0], v, v.Class(), row[1], row[2])
		}
		checked++
	}
	if checked == 0 {
		t.Error("no size was checked")
	}
}

func TestShortcuts(t *testing.T) {
	cuts := &partizan.Shortcuts[board]{AppendParts: appendRegions, Representative: leastImage}
	if err := cgttest.TestShortcuts(domineering{}, cuts, newBoard(4, 4)); err != nil {
		t.Error(err)
	}
}
