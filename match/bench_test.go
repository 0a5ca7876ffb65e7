package match_test

import (
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
)

// Connect Four on 5 columns of 4, in both forms of rules. Its moves are so cheap that ToGame's cost shows in full.
const columns, stride = 5, 5

type fourBoard struct {
	last, all uint32 // the stones of the player who has just moved, and of both
	turn      uint32
}

func (b *fourBoard) won() bool {
	s := b.last
	up, down, across, over := s&(s>>1), s&(s>>(stride-1)), s&(s>>stride), s&(s>>(stride+1))
	return up&(up>>2)|down&(down>>(2*stride-2))|across&(across>>(2*stride))|over&(over>>(2*stride+2)) != 0
}

func (b *fourBoard) open(column int) bool { return b.all>>(stride*column+stride-2)&1 == 0 }

func (b fourBoard) drop(column int) fourBoard {
	all := b.all | (b.all + 1<<(stride*column))
	return fourBoard{b.last ^ all, all, b.turn ^ 1}
}

type fourRules struct{}

func (fourRules) Turn(b *fourBoard) int           { return int(b.turn) }
func (fourRules) Play(b *fourBoard, column int)   { *b = b.drop(column) }
func (fourRules) Winner(b *fourBoard) (int, bool) { return int(b.turn ^ 1), b.won() }

func (fourRules) AppendMoves(dst []int, b *fourBoard) []int {
	if b.won() {
		return dst
	}
	for column := range columns {
		if b.open(column) {
			dst = append(dst, column)
		}
	}
	return dst
}

type fourGame struct{}

func (fourGame) Over(b fourBoard) (cgt.Outcome, bool) {
	if b.won() {
		return cgt.Loss, true
	}
	return cgt.Draw, b.all == 0b01111_01111_01111_01111_01111
}

func (fourGame) AppendMoves(dst []fourBoard, b fourBoard) []fourBoard {
	for column := range columns {
		if b.open(column) {
			dst = append(dst, b.drop(column))
		}
	}
	return dst
}

func BenchmarkSolve(b *testing.B) {
	for i, name := range []string{"rules=Game", "rules=ToGame"} {
		b.Run(name, func(b *testing.B) {
			const positions = 3_945_711 // as John Tromp counted them
			for b.Loop() {
				g := []cgt.Game[fourBoard]{fourGame{}, match.ToGame(fourRules{})}[i]
				testkit.Equal(b, "the positions", testkit.Must(cgt.Solve(ctx, g, fourBoard{})).Len(), positions)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/positions, "ns/pos")
		})
	}
}

func BenchmarkRun(b *testing.B) {
	random, moves := match.RandomPlayer(fourRules{}, testkit.Seeded(1)), 0
	for b.Loop() {
		m := start(fourRules{}, fourBoard{})
		testkit.Must(0, m.Run(ctx, nil, random, random))
		moves += len(m.History())
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(moves), "ns/move")
}
