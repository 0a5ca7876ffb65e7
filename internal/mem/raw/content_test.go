package raw_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/mem/raw"
	"github.com/cgt/cgt/internal/testkit"
)

type everything struct {
	small  int8 // before padding
	large  int64
	_      int32
	text   [2]string
	number complex64
	boxed  any
}

func TestContentAgreesWithEquality(t *testing.T) {
	content := raw.ContentOf[everything]()
	zeros := []float32{0, float32(math.Copysign(0, -1)), 1}
	changes := []func(v *everything, n int){
		func(v *everything, n int) { v.small = int8(n) },
		func(v *everything, n int) { v.large = int64(n) << 40 },
		func(v *everything, n int) { v.text[1] = strings.Repeat("ab", n) },
		func(v *everything, n int) { v.number = complex(0, zeros[n]) },
		func(v *everything, n int) { v.boxed = []any{nil, 1, int8(1)}[n] },
		func(v *everything, n int) { raw.Bytes(v)[1] = byte(n) },
	}
	testkit.Repeated(t, func(t *rapid.T) {
		var a, b everything
		for _, v := range []*everything{&a, &b} {
			rapid.SampledFrom(changes).Draw(t, "change")(v, rapid.IntRange(0, 2).Draw(t, "n"))
		}
		testkit.Equal(t, "Equal, and equal hashes", [2]bool{content.Equal(&a, &b), content.Hash(&a) == content.Hash(&b)}, [2]bool{a == b, a == b})
	})
}

func TestSnapshotSeesWhatIsReferredTo(t *testing.T) {
	type node struct {
		flag  bool
		cells [][]float32
		next  *node
		by    map[[1]string]any
	}
	build := func() *node {
		n := &node{cells: [][]float32{{1, 2}, make([]float32, 0, 9)}}
		n.next, n.by = &node{next: n}, map[[1]string]any{{"a"}: n, {"b"}: 1i, {"c"}: nil}
		return n
	}
	for want, change := range map[string]func(n *node){
		"":            func(n *node) { n.cells[1] = nil },
		"field flag":  func(n *node) { n.flag = true },
		"field cells": func(n *node) { n.cells[0][1]++ },
		"field next":  func(n *node) { n.next.flag = true },
	} {
		changed := build()
		change(changed)
		testkit.Equal(t, "the difference", raw.TakeSnapshot(build()).Difference(raw.TakeSnapshot(changed)), want)
	}
	testkit.Equal(t, "the difference", raw.TakeSnapshot(&[]int{1}).Difference(raw.TakeSnapshot(&[]int{1, 0})), "the position")
}
