package tabulate

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/engine/numbering"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/dfs"
	"github.com/cgt/cgt/internal/graph/mex"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// noValue is the Grundy value of an unused number, and of one that is not reached yet.
const noValue = -1

// GrundyValues returns the Grundy value of each number: by a sweep if the moves run
// one way in the numbering, and otherwise by a depth-first search.
func GrundyValues[S comparable, O ~uint8](j *job.Job, r *rules.Rules[S, O], ix numbering.Indexer[S]) []int32 {
	n := numbering.New(ix)
	g := &grundyTable[S, O]{reader: newReader(j, r, n)}
	j.SetTotal(n.Len)
	if n.Len > math.MaxInt/4 {
		job.Exceed("a slice holds the values of at most %d numbers", math.MaxInt/4)
	}
	g.memory.Take(j.Budget, 4*int64(n.Len))
	g.values = make([]int32, n.Len)
	for part := range slices.Chunk(g.values, 1<<16) {
		j.Poll()
		for i := range part {
			part[i] = noValue
		}
	}
	// What a sweep finds before it is blocked is right, and the next need not find it again.
	if !g.sweep(1) && !g.sweep(-1) {
		g.searchTheRest()
	}
	if r.Representative != nil {
		g.fillOthers()
	}
	return g.values
}

// A grundyTable is one GrundyValues.
type grundyTable[S comparable, O ~uint8] struct {
	*reader[S, O]
	values []int32
	seen   mex.Set
	memory job.Account

	search dfs.Grundy
	parts  paged.Buffer[uint32]
}

// sweep values the keys in order, and gives up at the first move to one that is still ahead and not an end.
func (g *grundyTable[S, O]) sweep(step int) bool {
	for g.seekAll(step); g.slideKeys(); {
		for k, number := range g.window[:g.to] {
			if g.values[number] != noValue {
				continue
			}
			value := g.valueByMoves(g.positions[k])
			if value == noValue {
				return false
			}
			g.values[number] = value
		}
		g.job.RaiseDone(g.numbering.Len - g.left)
	}
	return true
}

// movesOf returns the moves from s and sets their targets. It ends the job at an end that is not a loss.
func (g *grundyTable[S, O]) movesOf(s S) []S {
	moves, end := g.list(s)
	if end.Solved() {
		g.rules.MustBeLost(s, end)
	}
	return moves
}

// valueByMoves returns the value of s, or noValue if that of some move is not known.
func (g *grundyTable[S, O]) valueByMoves(s S) int32 {
	moves := g.movesOf(s)
	targets := g.targets[:len(moves)]
	g.seen.Start(g.job.Budget, len(moves))
	for i := g.seen.AddAt(g.values, targets); i < len(targets); i += 1 + g.seen.AddAt(g.values, targets[i+1:]) {
		if !g.isEnd(s, moves[i], targets[i]) {
			return noValue
		}
		g.seen.Add(0)
	}
	return int32(g.seen.Least())
}

// isEnd reports whether a move leads to an end, which it must if it leaves the numbering.
func (g *grundyTable[S, O]) isEnd(from, to S, target int) bool {
	var end score.Score
	if target == numbering.None {
		end = g.outsideEnd(from, to)
	} else {
		end = g.endAt(target)
	}
	if end.Solved() {
		g.rules.MustBeLost(to, end)
	}
	return end.Solved()
}

// searchTheRest values the keys that the sweeps have left.
func (g *grundyTable[S, O]) searchTheRest() {
	if g.numbering.Len > dfs.NoPart {
		job.Exceed("moves may run both ways among at most %d numbers; number the positions so that they run one way", dfs.NoPart)
	}
	known := &g.search.Values
	known.Grow(g.job, g.numbering.Len)
	for number, value := range g.values {
		g.job.Poll()
		if value != noValue {
			*known.At(number) = dfs.Exactly(int(value))
		}
	}
	for g.seekAll(1); g.slideKeys(); {
		for _, number := range g.window[:g.to] {
			g.values[number] = int32(g.search.Value(g.job, g, uint32(number)))
		}
		g.job.RaiseDone(g.numbering.Len - g.left)
	}
}

// Parts implements dfs.SumGraph.
func (g *grundyTable[S, O]) Parts(node uint32) []uint32 {
	s, _ := g.numbering.Indexer.At(int(node))
	moves := g.movesOf(s)
	parts := g.parts.Sized(g.job.Budget, len(moves))
	for i, target := range g.targets[:len(moves)] {
		if target == numbering.None {
			g.rules.MustBeLost(moves[i], g.outsideEnd(s, moves[i]))
			target = dfs.NoPart
		} else if !g.search.Values.At(target).Solved() {
			g.mustHoldKey(moves[i], target)
		}
		parts[i] = uint32(target) | dfs.LastPart
	}
	return parts
}

func (g *grundyTable[S, O]) mustHoldKey(move S, number int) {
	g.job.Poll()
	if s, ok := g.numbering.Indexer.At(number); !ok || s != move {
		g.numbering.FailUnused(move, number)
	}
}

// FailCycle implements dfs.SumGraph.
func (g *grundyTable[S, O]) FailCycle(node uint32) {
	s, _ := g.numbering.Indexer.At(int(node))
	g.rules.FailCycle(s)
}

// Solved implements dfs.SumGraph.
func (*grundyTable[S, O]) Solved(uint32) {}

// fillOthers values the numbered positions that are not keys, once all keys have their values.
func (g *grundyTable[S, O]) fillOthers() {
	for g.seekAll(1); g.slide(); {
		for k, number := range g.window[:g.to] {
			if g.values[number] != noValue {
				continue
			}
			g.job.Poll()
			if key := g.numbering.Index(g.rules.Key(g.positions[k])); key != numbering.None {
				g.values[number] = g.values[key]
			} else {
				g.values[number] = g.valueByMoves(g.positions[k])
			}
		}
	}
}
