package cgt_test

import (
	"context"

	"github.com/google/go-cmp/cmp"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
)

var ctx = context.Background()

func must[T any](v T, err error) T { return testkit.Must(v, err) }

func equal[T any](t testkit.Reporter, what string, got, want T) {
	t.Helper()
	testkit.Equal(t, what, got, want, cmp.Comparer(func(a, b cgt.Heaps) bool { return a == b }))
}
