// Each benchmark runs the library and a rival: the search that one would write for that one game, with direct
// calls, the same rules and the same memory. They take turns, their answers must agree, and "x-by-hand" is the
// rival's time over the library's.

package minimax_test

import (
	"fmt"
	"math/bits"
	"testing"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/minimax"
)

func race[T comparable](b *testing.B, library, byHand func() T) {
	var libraryTime, rivalTime time.Duration
	for b.Loop() {
		start := time.Now()
		got := library()
		libraryTime += time.Since(start)
		start = time.Now()
		want := byHand()
		rivalTime += time.Since(start)
		if got != want {
			b.Fatalf("got %v, and %v by hand", got, want)
		}
	}
	b.ReportMetric(float64(libraryTime.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(rivalTime.Seconds()/libraryTime.Seconds(), "x-by-hand")
}

// slotOf returns the entry for two words in a rival's table, which keeps the newest of each slot.
func slotOf[E any](table []E, a, b uint64) *E {
	hash := (a*0x9e3779b97f4a7c15 ^ b) * 0xbf58476d1ce4e5b9
	return &table[hash>>32*uint64(len(table))>>32]
}

// Domineering on rows of 8 bits, with the last bit of each never free.
type domineering struct{}

type dominoes struct {
	free uint64
	step uint8 // between the two cells of the mover's domino: 8 or 1
}

func (domineering) Over(dominoes) (cgt.Outcome, bool) { return cgt.Unknown, false }

func (domineering) AppendMoves(dst []dominoes, d dominoes) []dominoes {
	for open := d.free & (d.free >> d.step); open != 0; open &= open - 1 {
		cell := open & -open
		dst = append(dst, dominoes{d.free ^ cell ^ cell<<d.step, 9 - d.step})
	}
	return dst
}

type dominoEntry struct {
	position dominoes
	wins     bool
}

func dominoesWin(table []dominoEntry, d dominoes) (wins bool) {
	entry := slotOf(table, d.free, uint64(d.step))
	if entry.position == d {
		return entry.wins
	}
	var buffer [30]dominoes
	for _, to := range (domineering{}).AppendMoves(buffer[:0], d) {
		if wins = !dominoesWin(table, to); wins {
			break
		}
	}
	*entry = dominoEntry{d, wins}
	return wins
}

func BenchmarkOutcomeOfDomineering(b *testing.B) {
	for _, c := range []struct{ rows, columns, memory int }{{4, 4, 64 << 10}, {5, 4, 256 << 10}, {5, 5, 4 << 20}, {6, 5, 16 << 20}} {
		start := dominoes{step: 8}
		for row := range c.rows {
			start.free |= (1<<c.columns - 1) << (8 * row)
		}
		b.Run(fmt.Sprintf("board=%dx%d", c.rows, c.columns), func(b *testing.B) {
			race(b, func() bool {
				return must(minimax.New(domineering{}, &minimax.Options[dominoes]{MaxMemory: int64(c.memory)}).Outcome(ctx, start)) == cgt.Win
			}, func() bool { return dominoesWin(make([]dominoEntry, c.memory/24), start) })
		})
	}
}

// Kalah with five pits a side. The mover's come first, and the stores are the gains.
type kalah struct{}

type pits [10]uint8

func (p *pits) seeds() (mine, theirs int) {
	return int(p[0] + p[1] + p[2] + p[3] + p[4]), int(p[5] + p[6] + p[7] + p[8] + p[9])
}

func (kalah) Over(p pits) (int, bool) {
	mine, theirs := p.seeds()
	return mine - theirs, min(mine, theirs) == 0
}

func (kalah) Bounds(p pits) (lo, hi int) {
	mine, theirs := p.seeds()
	return -mine - theirs, mine + theirs
}

// AppendMoves lists the pits nearest the store first, but an extra turn or a capture ahead of all.
func (kalah) AppendMoves(dst []minimax.Move[pits], p pits) []minimax.Move[pits] {
	for pit := 4; pit >= 0; pit-- {
		if p[pit] == 0 {
			continue
		}
		var ring [11]uint8 // with the mover's store in the middle
		*(*[5]uint8)(ring[:5]), *(*[5]uint8)(ring[6:]) = [5]uint8(p[:5]), [5]uint8(p[5:])
		ring[pit] = 0
		at := pit
		for range p[pit] {
			at = (at + 1) % len(ring)
			ring[at]++
		}
		if at < 5 && ring[at] == 1 && ring[10-at] > 0 {
			ring[5] += 1 + ring[10-at]
			ring[at], ring[10-at] = 0, 0
		}
		m, mine, theirs := minimax.Move[pits]{Gain: int32(ring[5]), Again: at == 5}, ring[:5], ring[6:]
		if !m.Again {
			mine, theirs = theirs, mine
		}
		*(*[5]uint8)(m.To[:5]), *(*[5]uint8)(m.To[5:]) = [5]uint8(mine), [5]uint8(theirs)
		dst = append(dst, m)
		if last := len(dst) - 1; !dst[0].Again && (m.Again || m.Gain > dst[0].Gain) {
			dst[0], dst[last] = dst[last], dst[0]
		}
	}
	return dst
}

type kalahEntry struct {
	position     pits
	lo, hi, best int8
}

// kalahAtLeast is a fail-soft search with a null window.
func kalahAtLeast(table []kalahEntry, p pits, beta int) int {
	if score, over := (kalah{}).Over(p); over {
		return score
	}
	lo, hi := kalah{}.Bounds(p)
	known := kalahEntry{p, int8(lo), int8(hi), 0}
	var words [2]uint64
	for i, seeds := range p {
		words[i/5] = words[i/5]<<8 | uint64(seeds)
	}
	entry := slotOf(table, words[0], words[1])
	if lo < beta && beta <= hi && entry.position == p {
		known = *entry
	}
	if int(known.lo) >= beta {
		return int(known.lo)
	} else if int(known.hi) < beta {
		return int(known.hi)
	}
	var buffer [5]minimax.Move[pits]
	moves, best := kalah{}.AppendMoves(buffer[:0], p), int(known.lo)
	order := [5]int8{0, 1, 2, 3, 4}
	order[0], order[known.best] = known.best, 0
	for _, i := range order[:len(moves)] {
		if m, gain := &moves[i], int(moves[i].Gain); m.Again {
			best = max(best, gain+kalahAtLeast(table, m.To, beta-gain))
		} else {
			best = max(best, gain-kalahAtLeast(table, m.To, 1+gain-beta))
		}
		if best >= beta {
			*entry = kalahEntry{p, int8(best), known.hi, i}
			return best
		}
	}
	*entry = kalahEntry{p, known.lo, int8(best), known.best}
	return best
}

func BenchmarkSolveKalah(b *testing.B) {
	for _, c := range []struct{ seeds, memory, workers int }{{2, 256 << 10, 1}, {4, 16 << 20, 1}, {4, 16 << 20, 2}} {
		var start pits
		for i := range start {
			start[i] = uint8(c.seeds)
		}
		b.Run(fmt.Sprintf("seeds=%d/workers=%d", c.seeds, c.workers), func(b *testing.B) {
			race(b, func() int {
				return must(minimax.NewScored(kalah{}, &minimax.Options[pits]{Bounds: kalah{}.Bounds, MaxMemory: int64(c.memory), Workers: c.workers}).Solve(ctx, start)).Score
			}, func() (score int) {
				table := make([]kalahEntry, c.memory/13)
				for lo, hi := -100, 100; lo < hi; { // MTD(f)
					beta := max(score, lo+1)
					if score = kalahAtLeast(table, start, beta); score < beta {
						hi = score
					} else {
						lo = score
					}
				}
				return score
			})
		})
	}
}

// Breakthrough on 8 by 8. Player 0 moves towards the high bits.
type breakthrough struct{}

type pawns struct {
	of   [2]uint64
	turn int8
}

type step struct{ from, to int8 }

func (breakthrough) Turn(p *pawns) int           { return int(p.turn) }
func (breakthrough) Winner(p *pawns) (int, bool) { return int(p.turn ^ 1), true }

func (breakthrough) Play(p *pawns, s step) {
	p.of[p.turn] ^= 1<<s.from | 1<<s.to
	p.turn ^= 1
	p.of[p.turn] &^= 1 << s.to
}

func (breakthrough) AppendMoves(dst []step, p *pawns) []step {
	mine := p.of[p.turn]
	for left := mine; left != 0 && p.of[0]>>56|p.of[1]<<56 == 0; left &= left - 1 {
		from := int8(bits.TrailingZeros64(left))
		ahead := from + 8 - 16*p.turn
		for to := max(ahead-1, ahead&^7); to <= min(ahead+1, ahead|7); to++ {
			if mine>>to&1 == 0 && (to != ahead || p.of[p.turn^1]>>to&1 == 0) {
				dst = append(dst, step{from, to})
			}
		}
	}
	return dst
}

// evaluatePawns counts each pawn, and more for how far it has come and for standing in the middle.
func evaluatePawns(p *pawns) (score int) {
	for player, own := range [2]uint64{p.of[0], bits.ReverseBytes64(p.of[1])} {
		strength := bits.OnesCount64(own & 0x3c3c3c3c0000)
		for row := range 8 {
			strength += (10 + row) * bits.OnesCount8(uint8(own>>(8*row)))
		}
		score += strength * (1 - 2*(player^int(p.turn)))
	}
	return score
}

type pawnEntry struct {
	position pawns
	lo, hi   int16
	depth    int8
	best     uint8
}

// pawnsScore is negamax with alpha-beta, and the table's move first.
func pawnsScore(table []pawnEntry, p *pawns, depth, alpha, beta int) int {
	const won = 10_000
	var buffer [48]step
	moves := breakthrough{}.AppendMoves(buffer[:0], p)
	if len(moves) == 0 {
		return -won
	} else if depth == 0 {
		return evaluatePawns(p)
	}
	entry, first := slotOf(table, p.of[0], p.of[1]), 0
	if entry.position == *p {
		if int(entry.depth) == depth && (int(entry.lo) >= beta || entry.lo == entry.hi) {
			return int(entry.lo)
		} else if int(entry.depth) == depth && int(entry.hi) <= alpha {
			return int(entry.hi)
		}
		first = int(entry.best)
	}
	best, choice := -won-1, first
	for n := 0; n < len(moves) && best < beta; n++ {
		i, child := (first+n)%len(moves), *p
		breakthrough{}.Play(&child, moves[i])
		if score := -pawnsScore(table, &child, depth-1, -beta, -max(alpha, best)); score > best {
			best, choice = score, i
		}
	}
	*entry = pawnEntry{*p, -won, won, int8(depth), uint8(choice)}
	if best > alpha {
		entry.lo = int16(best)
	}
	if best < beta {
		entry.hi = int16(best)
	}
	return best
}

func BenchmarkBotAtBreakthrough(b *testing.B) {
	start := pawns{of: [2]uint64{0x18_e7_ff, 0xff_db_24 << 40}}
	m := must(match.New(breakthrough{}, start))
	for _, c := range []struct{ depth, memory int }{{4, 256 << 10}, {7, 16 << 20}} {
		b.Run(fmt.Sprintf("depth=%d", c.depth), func(b *testing.B) {
			race(b, func() int {
				bot := minimax.NewBot(breakthrough{}, &minimax.BotOptions[pawns, step]{Evaluate: evaluatePawns, MaxMemory: int64(c.memory)})
				return int(must(bot.Think(ctx, m, minimax.Limit{Depth: c.depth})).Score)
			}, func() (score int) {
				table := make([]pawnEntry, c.memory/32)
				for depth := 1; depth <= c.depth; depth++ {
					score = pawnsScore(table, &start, depth, -20_000, 20_000)
				}
				return score
			})
		})
	}
}
