package explore

// The moves of a game with cycles, for package cycles, once all its positions are discovered.

import (
	"slices"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/cycles"
	"github.com/cgt/cgt/internal/graph/movelist"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/cells"
	"github.com/cgt/cgt/internal/mem/store"
)

// sampledBlocks is about how many blocks tell how often the game is over.
const sampledBlocks = 64

// solveCycles returns all scores.
func (w *walk[S, O]) solveCycles() *cells.Array {
	b := w.job.Budget
	w.asksOver = w.oftenOver()
	short := !b.Fits(b.Limit() / 2)
	if short && w.asksOver {
		// No end will be looked up, so the index can leave their memory to the moves.
		w.positions.CompactTo(w.job, func(number int) bool { return number >= w.ends.Len() || *w.ends.At(number) == 0 })
	} else if short {
		w.positions.Compact(w.job)
	}
	scores := cells.New(b, w.positions.End())
	w.fill(scores, w.endScores)
	w.ends.Release(b)
	cycles.Solve(w.job, scores, w.relist)
	w.dropLists()
	return scores
}

// oftenOver reports whether the game is over in a third of the positions. Asking that
// about every move then costs less than the cache misses of looking the ends up.
func (w *walk[S, O]) oftenOver() bool {
	over, asked, blocks := 0, 0, w.positions.Blocks()
	for block := 0; block < blocks; block += blocks/sampledBlocks + 1 {
		for _, key := range w.positions.Block(block) {
			w.job.Poll()
			asked++
			if w.rules.Over(key).Solved() {
				over++
			}
		}
	}
	return 3*over > asked
}

// relist is a cycles.Lister. It gives up each block of kept lists, since the caller keeps what it needs.
func (w *walk[S, O]) relist(worker int, nodes []uint32) cycles.Batch {
	l, block := w.listers[worker], int(nodes[0]/blockSize)
	if kept := w.lists.Take(w.job.Budget, block); kept != nil && int(nodes[0]%blockSize) < kept.Len {
		return l.keptBatch(kept, block*blockSize, nodes)
	}
	keys := l.keys.Sized(w.job.Budget, min(len(nodes), blockSize, rules.BatchLen[S]()))
	for i := range keys {
		if next := int(nodes[i] / blockSize); next != block && w.lists.Has(next) {
			keys = keys[:i]
			break
		}
		keys[i] = w.positions.Keys(nodes[i])[0]
	}
	b := &l.batch
	b.Expand(keys)
	if w.asksOver {
		w.foldEnds(b)
	}
	b.ToKeys()
	numbers := l.numbers.Sized(w.job.Budget, len(b.Moves))
	w.positions.FindAll(numbers, b.Moves)
	if slices.Contains(numbers, store.None) {
		numbers = w.foldMissing(b, numbers)
	}
	return cycles.Batch{Moves: numbers, Ends: b.Ends, Best: b.Best}
}

// keptBatch returns the lists of the nodes in a block that begins at first. This is the
// first pass, so only ends are missing from the nodes, and they have no moves.
func (l *lister[S, O]) keptBatch(kept *movelist.Block, first int, nodes []uint32) cycles.Batch {
	ends, best := l.listed.Ends[:0], l.listed.Best[:0]
	for _, node := range nodes {
		if int(node) >= first+kept.Len {
			break
		}
		ends, best = append(ends, kept.End(int(node)-first)), append(best, score.LostEnd)
	}
	l.listed = cycles.Batch{Moves: kept.AllMoves(), Ends: ends, Best: best}
	return l.listed
}

// foldEnds takes the moves that end the game out of a batch, and into each position's best.
func (w *walk[S, O]) foldEnds(b *rules.Batch[S, O]) {
	at, kept := 0, 0
	for i, end := range b.Ends {
		for first := kept; at < end; at++ {
			w.job.Poll()
			move := b.Moves[at]
			outcome, over := w.rules.Game.Over(move)
			if !over {
				b.Moves[kept] = move
				kept++
				continue
			}
			b.Best[i] = min(b.Best[i], w.rules.EndScore(move, outcome))
			if b.Best[i].IsLoss() { // no win is quicker
				at, kept = end, first
				break
			}
		}
		b.Ends[i] = kept
	}
	b.Moves = b.Moves[:kept]
}

// foldMissing does the same for the moves that have no number, which must lead to positions with no move.
func (w *walk[S, O]) foldMissing(b *rules.Batch[S, O], numbers []uint32) []uint32 {
	at, kept := 0, numbers[:0]
	for i, end := range b.Ends {
		for ; at < end; at++ {
			if numbers[at] != store.None {
				kept = append(kept, numbers[at])
				continue
			}
			w.job.Poll()
			b.Best[i] = min(b.Best[i], w.rules.End(b.Moves[at]))
			if !b.Best[i].Solved() {
				job.FailAt(b.Positions[i], job.ErrInvalidGame, "the rules did not list the same moves twice")
			}
		}
		b.Ends[i] = len(kept)
	}
	return kept
}
