package partizan_test

import (
	"testing"

	"github.com/cgt/cgt/partizan"
)

func BenchmarkEvaluate(b *testing.B) {
	for _, game := range []struct{ rules, size, board string }{
		{"domineering", "4x7", "4x7"},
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

// BenchmarkCompare compares all pairs of the 1474 values born by day 3.
func BenchmarkCompare(b *testing.B) {
	for b.Loop() {
		u := partizan.NewUniverse(nil)
		born := bornBy(u, 3)
		for _, g := range born {
			for _, h := range born {
				must(u.Compare(ctx, g, h))
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/(1474*1474), "ns/pair")
}

// BenchmarkSum adds all pairs of the first 500 values born by day 3.
func BenchmarkSum(b *testing.B) {
	const n = 500
	for b.Loop() {
		u := partizan.NewUniverse(nil)
		born := bornBy(u, 3)
		for i := range n {
			for j := range i + 1 {
				must(u.Sum(ctx, born[i*len(born)/n], born[j*len(born)/n]))
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/(n*(n+1)/2), "ns/pair")
}

// hotSum is like an endgame of Go, in which each move has a follow-up.
const hotSum = `{31|-12} + {80|27||-9|-52} + {61|40||-16|-73} + {88|15||-25|-49} + {70|35||-22|-79} +
	{45|19||-6|-41} + {83|28||-13|-64} + {57|11||-20|-39} + {74|24||-3|-60} + {49|32||-29|-85} + {66|9||-17|-46}`

func BenchmarkHotSum(b *testing.B) {
	for b.Loop() {
		must(partizan.NewUniverse(nil).Parse(ctx, hotSum))
	}
}
