package partizan_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/partizan"
)

// An algebra is the arithmetic of a Universe, or of the textbook.
type algebra[T comparable] struct {
	integer func(n int) T
	build   func(left, right []T) T
	add     func(g, h T) T
	compare func(g, h T) partizan.Relation
}

func algebraOf(u *partizan.Universe) algebra[value] {
	return algebra[value]{
		func(n int) value { return partizan.Int(n).Value() },
		func(left, right []value) value { return must(u.New(ctx, left, right)) },
		func(g, h value) value { return must(u.Sum(ctx, g, h)) },
		func(g, h value) partizan.Relation { return must(u.Compare(ctx, g, h)) },
	}
}

func (t *textbook) algebra() algebra[*form] {
	return algebra[*form]{func(n int) *form { return t.number(float64(n)) }, t.build, t.add, t.compare}
}

// race times the same work by the textbook and in a new Universe, and checks that their answers agree.
func race(b *testing.B, name string, byBook func(*textbook) []*form, byLibrary func(*partizan.Universe) []value) {
	var want []*form
	b.Run("work="+name+"/by=textbook", func(b *testing.B) {
		for b.Loop() {
			want = byBook(newTextbook())
		}
	})
	b.Run("work="+name+"/by=partizan", func(b *testing.B) {
		var u *partizan.Universe
		var got []value
		for b.Loop() {
			u = partizan.NewUniverse(nil)
			got = byLibrary(u)
		}
		known := map[*form]value{}
		if want != nil && !slices.Equal(got, mapped(want, func(g *form) value { return g.toValue(u, known) })) {
			b.Error("the answers differ")
		}
	})
}

func raceGame[S comparable](b *testing.B, name string, g partizan.Game[S], cuts *partizan.Shortcuts[S], start S) {
	race(b, name, func(t *textbook) []*form { return []*form{textbookValue(t, g, cuts, start)} },
		func(u *partizan.Universe) []value {
			return []value{must(partizan.NewEvaluator(u, g, cuts).Value(ctx, start))}
		})
}

func BenchmarkRace(b *testing.B) {
	raceGame(b, "domineering", domineering, &partizan.Shortcuts[uint64]{AppendParts: appendRegions, Representative: leastImage}, 0x7f7f7f7f)
	race(b, "day-three", func(t *textbook) []*form { return allPairs(t.algebra()) }, func(u *partizan.Universe) []value { return allPairs(algebraOf(u)) })
	race(b, "hot-sum", func(t *textbook) []*form { return endgame(t.algebra()) }, func(u *partizan.Universe) []value { return endgame(algebraOf(u)) })
}

// allPairs compares each two of the 1474 values born by day 3, and adds each two of every third.
func allPairs[T comparable](a algebra[T]) (answers []T) {
	born := a.bornBy(3)
	for i, g := range born {
		greater := 0
		for k, h := range born {
			if a.compare(g, h) == partizan.Greater {
				greater++
			}
			if k <= i && i%3 == 0 && k%3 == 0 {
				answers = append(answers, a.add(g, h))
			}
		}
		answers = append(answers, a.integer(greater))
	}
	return answers
}

// endgame adds the first eight games of hotSum.
func endgame[T comparable](a algebra[T]) []T {
	fight := func(left, right int) []T { return []T{a.build([]T{a.integer(left)}, []T{a.integer(right)})} }
	sum := fight(31, -12)[0]
	for stops := range slices.Chunk([]int{80, 27, -9, -52, 61, 40, -16, -73, 88, 15, -25, -49, 70, 35, -22, -79, 45, 19, -6, -41, 83, 28, -13, -64, 57, 11, -20, -39}, 4) {
		sum = a.add(sum, a.build(fight(stops[0], stops[1]), fight(stops[2], stops[3])))
	}
	return []T{sum}
}

// A position of domineering has a byte for each row, and a bit for each free square of its seven columns.
var domineering = rules[uint64]{layingDominoes(8), layingDominoes(1)}

func layingDominoes(step int) func([]uint64, uint64) []uint64 {
	return func(dst []uint64, free uint64) []uint64 {
		for at := free & (free >> step); at != 0; at &= at - 1 {
			dst = append(dst, free&^(at&-at*(1+1<<step)))
		}
		return dst
	}
}

func appendRegions(dst []uint64, free uint64) []uint64 {
	for free != 0 {
		region := free & -free
		for before := uint64(0); region != before; {
			before = region
			region = free & (region | region<<1 | region>>1 | region<<8 | region>>8)
		}
		if free -= region; bits.OnesCount64(region) > 1 {
			dst = append(dst, region)
		}
	}
	return dst
}

func leastImage(free uint64) uint64 {
	least := ^uint64(0)
	for _, image := range [...]uint64{free, bits.ReverseBytes64(free), bits.Reverse64(free), bits.ReverseBytes64(bits.Reverse64(free))} {
		columns := image | image>>32
		columns |= columns >> 16
		columns |= columns >> 8
		least = min(least, image>>(bits.TrailingZeros64(image)&^7+bits.TrailingZeros64(columns)))
	}
	return least
}

func TestTextbookAgrees(t *testing.T) {
	u, cuts := partizan.NewUniverse(nil), &partizan.Shortcuts[uint64]{AppendParts: appendRegions, Representative: leastImage}
	got := textbookValue(newTextbook(), domineering, cuts, 0x0f0f0f0f).toValue(u, map[*form]value{})
	testkit.Equal(t, "Domineering 4 by 4", got, must(boardValue(ctx, u, "domineering", "4x4")))
}

func BenchmarkBoards(b *testing.B) {
	for _, game := range []struct{ rules, size, board string }{
		{"domineering", "5x6", "5x6"},
		{"toads", "6+4+6", "TTTTTT....FFFFFF"},
		{"clobber", "3x5", "xoxox|oxoxo|xoxox"},
		{"snort", "4x5", "4x5"},
		{"amazons", "3x4", "L...|....|...R"},
	} {
		b.Run("rules="+game.rules+"/size="+game.size, func(b *testing.B) {
			for b.Loop() {
				must(boardValue(ctx, partizan.NewUniverse(nil), game.rules, game.board))
			}
		})
	}
}

// hotSum is like an endgame of Go, in which each move has a follow-up.
const hotSum = `{31|-12} + {80|27||-9|-52} + {61|40||-16|-73} + {88|15||-25|-49} + {70|35||-22|-79} +
	{45|19||-6|-41} + {83|28||-13|-64} + {57|11||-20|-39} + {74|24||-3|-60} + {49|32||-29|-85} + {66|9||-17|-46}`

func BenchmarkHotSum(b *testing.B) {
	for b.Loop() {
		must(partizan.NewUniverse(nil).Parse(ctx, hotSum))
	}
}
