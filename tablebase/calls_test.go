package tablebase_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/tablebase"
)

// endless counts up for ever, in one layer or in one each.
func endless(layer func(int) int) tablebase.Config[int] {
	return tablebase.Config[int]{
		Starts: []int{0}, Layer: layer,
		Game: cgt.NormalPlay(func(dst []int, n int) []int { return append(dst, n+1) }),
	}
}

func thinLayers(n int) int { return n }
func oneLayer(int) int     { return 0 }

func TestProgressMayCallTheTablebase(t *testing.T) {
	skipInWasm(t)
	for _, layer := range []func(int) int{thinLayers, oneLayer} {
		var db *tablebase.DB[int]
		c, reports := endless(layer), 0
		stopping, stop := context.WithCancel(ctx)
		c.Progress = func(cgt.Progress) {
			if reports++; reports > 3 {
				stop()
				return
			}
			tasks := must(db.Next(ctx))
			mustAllBe(t, questions(db, 0), cgt.ErrNotSolved)
			for _, err := range []error{db.Solve(ctx), db.Do(ctx, tasks[0])} {
				if !strings.Contains(fmt.Sprint(err), "Progress may not") {
					t.Errorf("got %v, want a refusal", err)
				}
			}
		}
		db = open(t, t.TempDir(), c)
		testkit.WantError(t, db.Solve(stopping), context.Canceled)
		stop()
	}
}

func TestCloseStopsSolve(t *testing.T) {
	skipInWasm(t)
	for _, layer := range []func(int) int{thinLayers, oneLayer} {
		c, dir, begun := endless(layer), t.TempDir(), make(chan struct{})
		var once sync.Once
		c.Workers, c.Layer = 2, func(n int) int {
			if n == 10 {
				once.Do(func() { close(begun) })
			}
			return layer(n)
		}
		db, ended := open(t, dir, c), make(chan error)
		for range 2 {
			go func() { ended <- db.Solve(ctx) }()
		}
		<-begun
		must(0, db.Close())
		mustAllBe(t, []error{<-ended, <-ended}, fs.ErrClosed)
		if names := listing(dir); strings.Contains(names, ".tmp") {
			t.Errorf("it left %s", names)
		}
	}
}

func TestProgressMayClose(t *testing.T) {
	skipInWasm(t)
	testkit.Long(t)
	var db *tablebase.DB[int]
	c := endless(thinLayers)
	c.Progress = func(cgt.Progress) { must(0, db.Close()) }
	db = open(t, t.TempDir(), c)
	testkit.WantError(t, db.Solve(ctx), fs.ErrClosed)
}

func TestZeroDB(t *testing.T) {
	for _, db := range []*tablebase.DB[int]{nil, {}} {
		for i, call := range []func() error{
			db.Close,
			func() error { return db.Solve(ctx) },
			func() error { return db.Verify(ctx) },
			func() error { return db.Do(ctx, "find-0-0") },
			func() error { return errorOf(db.Next(ctx)) },
			func() error { return errorOf(db.Len()) },
			func() error { return errorOf(db.Result(0)) },
			func() error { return errorOf(db.BestMove(0)) },
			func() error { return errorOf(db.WinningMoves(0)) },
			func() error { return errorOf(db.Player(nil)(ctx, 0)) },
		} {
			if got := fmt.Sprint(testkit.PanicOf(func() { must(0, call()) })); !strings.HasPrefix(got, "cgt: a tablebase.DB") {
				t.Errorf("call %d: the panic was %s", i, got)
			}
		}
	}
}

func TestNothingIsLostInJSON(t *testing.T) {
	db := open(t, t.TempDir(), tiny())
	for _, err := range []error{errorOf(json.Marshal(db)), errorOf(json.Marshal(*db))} {
		if err == nil {
			t.Error("a DB went into JSON, which cannot hold its rules")
		}
	}
	var back []tablebase.Task
	tasks := must(db.Next(ctx))
	must(0, json.Unmarshal(must(json.Marshal(tasks)), &back))
	testkit.Equal(t, "the tasks", back, tasks)
}
