package published_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cgt/cgt/internal/published"
)

func TestValuesAreFound(t *testing.T) {
	if first, terms := published.Sequence(t, "fusc"); first != 0 || !slices.Equal(terms[:8], []int{0, 1, 1, 2, 1, 3, 2, 3}) {
		t.Errorf("fusc is %v from %d", terms, first)
	}
	if got := published.Answer(t, "euler-169", "f(10)"); got != "5" {
		t.Errorf("f(10) is %s", got)
	}
}

// A failing is a test whose fatal error is kept.
type failing struct {
	testing.TB
	message string
}

func (f *failing) Fatalf(format string, args ...any) {
	f.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

// A test that loops over no rows would pass.
func TestMissingValuesAreFatal(t *testing.T) {
	for _, ask := range []func(testing.TB){
		func(tb testing.TB) { published.Rows(tb, "sequences.tsv", "nothing") },
		func(tb testing.TB) { published.Board(tb, published.Rows(t, "boards.tsv")[0][0], "nothing", "") },
	} {
		f, done := &failing{TB: t}, make(chan struct{})
		go func() {
			defer close(done)
			ask(f)
		}()
		<-done
		if !strings.Contains(f.message, "nothing") {
			t.Errorf("the failure is %q", f.message)
		}
	}
}
