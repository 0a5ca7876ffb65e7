package job

import (
	"strings"
	"testing"
)

func TestGuardLetsOnlyItsOwnerIn(t *testing.T) {
	var g Guard
	fromOther := func() string {
		message := make(chan string)
		go func() {
			defer func() {
				text, _ := recover().(string)
				message <- text
			}()
			g.Leave(g.Enter("Solver"))
		}()
		return <-message
	}
	outer := g.Enter("Solver")
	inner := g.Enter("Solver")
	if outer || !inner {
		t.Errorf("nested is %v and then %v, want false and then true", outer, inner)
	}
	g.Leave(inner)
	if got := fromOther(); !strings.HasPrefix(got, "cgt: overlapping") || !strings.Contains(got, "Solver") {
		t.Errorf("a call during another panicked with %q", got)
	}
	g.Leave(outer)
	if got := fromOther(); got != "" {
		t.Errorf("a call after another panicked with %q", got)
	}
}
