package cgttest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/partizan"
)

// clobberRow is Clobber in one row, such as "xo.ox". With restless, Left may also pass in "xx".
type clobberRow struct{ restless bool }

func (g clobberRow) AppendLeft(dst []string, row string) []string {
	if g.restless && row == "xx" {
		return append(dst, row)
	}
	return appendReplaced(appendReplaced(dst, row, "xo", ".x"), row, "ox", "x.")
}

func (clobberRow) AppendRight(dst []string, row string) []string {
	return appendReplaced(appendReplaced(dst, row, "ox", ".o"), row, "xo", "o.")
}

func appendReplaced(dst []string, row, from, to string) []string {
	for i := range row {
		if rest, ok := strings.CutPrefix(row[i:], from); ok {
			dst = append(dst, row[:i]+to+rest)
		}
	}
	return dst
}

func splitRowAt(separators string) func([]string, string) []string {
	return func(dst []string, row string) []string {
		return append(dst, strings.FieldsFunc(row, func(r rune) bool { return strings.ContainsRune(separators, r) })...)
	}
}

func leastOfMirrors(row string) string {
	mirror := []byte(row)
	slices.Reverse(mirror)
	return min(row, string(mirror))
}

func TestShortcutsThatKeepTheirLaws(t *testing.T) {
	start := strings.Repeat("xo", testkit.Size(6, 4))
	for _, cuts := range []*partizan.Shortcuts[string]{nil, {AppendParts: splitRowAt("."), Representative: leastOfMirrors}} {
		if err := cgttest.TestShortcuts(clobberRow{}, cuts, start); err != nil {
			t.Error(err)
		}
	}
}

func TestShortcutsThatBreakTheirLaws(t *testing.T) {
	calls := 0
	for law, cuts := range map[string]partizan.Shortcuts[string]{
		"may not swap the sides": {Representative: func(row string) string { return min(row, strings.NewReplacer("x", "o", "o", "x").Replace(row)) }},
		"answer the same twice":  {Representative: func(row string) string { calls++; return row + strings.Repeat(".", calls%2) }},
		"add up to": {AppendParts: func(dst []string, row string) []string { // drops a part that comes twice
			return slices.Compact(splitRowAt(".")(dst, row))
		}},
		"only part is themselves": {AppendParts: func(dst []string, row string) []string { return append(dst, strings.SplitN(row, ".", 2)...) }},
	} {
		testkit.WantError(t, cgttest.TestShortcuts(clobberRow{}, &cuts, "xoxoxoxoxo"), cgt.ErrInvalidGame, law)
	}
	testkit.WantError(t, cgttest.TestShortcuts(clobberRow{restless: true}, nil, "xx"), cgt.ErrInvalidGame, "every play must end")
}

// In spareMoves, Left may move from n to n-1, and Right never.
type spareMoves struct{}

func (spareMoves) AppendLeft(dst []int, n int) []int {
	if n > 0 {
		dst = append(dst, n-1)
	}
	return dst
}

func (spareMoves) AppendRight(dst []int, _ int) []int { return dst }

// The rules alone cannot value so long a game within the check's limits.
func TestShortcutsThatFailOnlyOnLargePositions(t *testing.T) {
	testkit.Long(t)
	const start, block = 200_000, 2000
	cuts := &partizan.Shortcuts[int]{AppendParts: func(dst []int, n int) []int {
		if n == start {
			n++
		}
		return append(append(dst, slices.Repeat([]int{block}, n/block)...), n%block)[:(n+block-1)/block]
	}}
	testkit.WantError(t, cgttest.TestShortcuts(spareMoves{}, cuts, start), cgt.ErrInvalidGame, "must keep values")
}
