package explore

import (
	"slices"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/dfs"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// nimbers is the search for Grundy values. With appendParts it stores only parts.
type nimbers[S comparable, O ~uint8] struct {
	visited[S, dfs.Nimber]
	rules       *rules.Rules[S, O]
	appendParts func(dst []S, s S) []S

	exhaustive dfs.Grundy
	couples    couples[S, O]
	proofs     uint32 // the values found so far

	batch, pieces rules.Batch[S, O] // of moves, and of their parts
	parts         paged.Buffer[uint32]
}

// grundy returns the Grundy value of s.
func (n *nimbers[S, O]) grundy(j *job.Job, s S) (value int) {
	for _, part := range n.rootParts(j, s) {
		if node := part &^ dfs.LastPart; node != dfs.NoPart {
			value ^= n.valueOf(node)
		}
	}
	return value
}

// lost reports whether the Grundy value of s is 0, which need not take finding it.
func (n *nimbers[S, O]) lost(j *job.Job, s S) bool {
	parts := n.rootParts(j, s)
	for {
		m := firstMove(parts, n.values)
		node, goal := n.question(m, 0)
		if node == dfs.NoPart {
			return m.first == dfs.NoPart && m.sum == 0
		}
		n.answer(node, goal)
	}
}

func (n *nimbers[S, O]) valueOf(node uint32) int {
	if !n.values.At(int(node)).Solved() {
		n.answer(node, anyValue)
	}
	return n.values.At(int(node)).Value()
}

// answer finds the value of a node, or else proves that it is not the goal.
func (n *nimbers[S, O]) answer(node uint32, goal int) {
	if n.appendParts == nil || !n.searchCouples(node, goal) {
		n.exhaustive.Value(n.job, n, node)
	}
}

func (n *nimbers[S, O]) rootParts(j *job.Job, s S) []uint32 {
	if n.job != j {
		n.resume(j, &n.exhaustive.Values)
		n.batch.Start(j, n.rules)
		n.pieces.Start(j, n.rules)
	}
	return slices.Clone(n.split([]S{s}))
}

// Parts implements dfs.SumGraph.
func (n *nimbers[S, O]) Parts(node uint32) []uint32 { return n.split(n.movesOf(&n.batch, node)) }

// FailCycle implements dfs.SumGraph.
func (n *nimbers[S, O]) FailCycle(node uint32) { n.rules.FailCycle(n.positions.Keys(node)[0]) }

// movesOf lists the moves of a node in a batch, as the game spelt them.
func (n *nimbers[S, O]) movesOf(b *rules.Batch[S, O], node uint32) []S {
	position := n.positions.Keys(node)
	b.Expand(position)
	if len(b.Moves) == 0 {
		n.rules.MustBeLost(position[0], b.Best[0].Parent())
	}
	return b.Moves
}

// split numbers the parts of some moves, which it may change, as dfs.SumGraph lists them.
func (n *nimbers[S, O]) split(moves []S) []uint32 {
	if n.appendParts == nil {
		n.rules.ToKeys(n.job, moves)
		parts := n.add(moves)
		for i := range parts {
			parts[i] |= dfs.LastPart
		}
		return parts
	}
	list := n.appendParts
	if !n.rules.NeverOver || !n.rules.Stuck.IsLoss() {
		list = n.appendLiveParts
	}
	var parts []uint32
	for ; len(moves) > 0; moves = moves[len(n.pieces.Ends):] {
		n.pieces.Gather(list, moves[:min(len(moves), rules.BatchLen[S]())])
		n.pieces.ToKeys()
		numbers, start := n.add(n.pieces.Moves), 0
		n.proofOrder.Reserve(n.job, n.len())
		parts = n.parts.Sized(n.job.Budget, len(parts)+len(numbers)+len(n.pieces.Ends))[:len(parts)]
		for _, end := range n.pieces.Ends {
			if start == end {
				parts = append(parts, dfs.NoPart)
			}
			for ; start < end; start++ {
				parts = append(parts, numbers[start])
			}
			parts[len(parts)-1] |= dfs.LastPart
		}
	}
	return parts
}

// appendLiveParts is appendParts, with no parts where the game is over.
func (n *nimbers[S, O]) appendLiveParts(dst []S, s S) []S {
	if end := n.rules.Over(s); end.Solved() {
		n.rules.MustBeLost(s, end)
		return dst
	}
	parts := n.appendParts(dst, s)
	if len(parts) == 0 {
		n.rules.MustBeLost(s, n.rules.Stuck)
	}
	return parts
}

// finish lets go of a job, and clears the stacks that it left.
func (n *nimbers[S, O]) finish(j *job.Job) {
	n.visited.finish(j.Budget)
	n.batch.Release(j.Budget)
	n.pieces.Release(j.Budget)
	n.parts.Trim(j.Budget)
	n.exhaustive.Abandon(j)
	n.abandonCouples(j.Budget)
}
