package cgt_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"runtime"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/published"
	"github.com/cgt/cgt/internal/testkit"
)

func wantPanic(t *testing.T, kind error, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		err, _ := recover().(error)
		if _, named := errors.AsType[*cgt.PositionError](err); !named || !errors.Is(err, kind) {
			t.Errorf("the panic is %v, want %v with its key", err, kind)
		}
	}()
	f()
}

func TestMemoizeDepth(t *testing.T) {
	limit := 1 << 20
	if bits.UintSize == 64 && runtime.GOARCH != "wasm" {
		testkit.Long(t) // it takes 3 GB
		limit = 1 << 24
	}
	f := cgt.Memoize(func(self func(int) int, n int) int {
		if n == 0 {
			return 0
		}
		return self(n-1) + 1
	})
	wantPanic(t, cgt.ErrLimit, func() { f(limit + 1) })
	equal(t, "the deepest", f(limit), limit)
}

func TestMemoizeCycle(t *testing.T) {
	wantPanic(t, cgt.ErrCycle, func() { cgt.Memoize(func(self func(int) int, n int) int { return self(1 - n) })(0) })
}

func TestMemoizeRefusesSelfOnTwoGoroutines(t *testing.T) {
	entered, finish, finished := make(chan bool), make(chan bool), make(chan bool)
	f := cgt.Memoize(func(self func(int) int, n int) int {
		if n == 0 {
			go func() { finished <- testkit.PanicOf(func() { self(1) }) != nil }()
			<-entered
		} else {
			entered <- true
			<-finish
		}
		return n
	})
	wantMessage(t, "f", "two goroutines", func() { f(0) })
	close(finish)
	<-finished
}

func TestFusc(t *testing.T) {
	_, want := published.Sequence(t, "fusc")
	equal(t, "FuscSeq", cgt.FuscSeq(len(want)), want)
	equal(t, "no terms", cgt.FuscSeq(0), []int{})
	memo := cgt.MemoFusc()
	for n, term := range cgt.FuscSeq(1 << 16) {
		if cgt.Fusc(n) != term || memo(n) != term || int(cgt.Fusc(uint16(n))) != term || n < 128 && int(cgt.Fusc(int8(n))) != term {
			t.Fatalf("the variants differ at %d", n)
		}
	}
	for _, n := range []uint64{0, math.MaxUint64, math.MaxUint64 / 3, math.MaxUint64/3*2 + 1} {
		equal(t, fmt.Sprint("fusc of ", n), cgt.Fusc(n), cgt.FuscBig(new(big.Int).SetUint64(n)).Uint64())
	}
	equal(t, "the largest int", memo(math.MaxInt), bits.UintSize-1)
}

func TestEuler169(t *testing.T) {
	for exponent, question := range map[int64]string{1: "f(10)", 25: "f(10^25)"} {
		n := new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil)
		equal(t, question, cgt.FuscBig(n.Add(n, big.NewInt(1))).String(), published.Answer(t, "euler-169", question))
	}
}
