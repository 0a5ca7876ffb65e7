package explore

import (
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/graph/dfs"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
	"github.com/cgt/cgt/internal/mem/store"
)

const (
	// lookAhead is how many moves are looked up together in the hope of a known win.
	lookAhead = 64
	// manyMoves is the count from which the moves are filtered first.
	manyMoves = 12
)

// outcomes is the lazy search for who wins. It stores no position where the game is Over.
type outcomes[S comparable, O ~uint8] struct {
	visited[S, score.Score]
	rules  *rules.Rules[S, O]
	batch  rules.Batch[S, O]
	search dfs.Search
	open   paged.Buffer[uint32]
	losses store.BloomFilter // the moves that have won before
	hashes [lookAhead]uint32
}

// known returns the score of s if that needs no search.
func (o *outcomes[S, O]) known(j *job.Job, s S) score.Score {
	known, _ := o.lookUp(j, s)
	return known
}

func (o *outcomes[S, O]) lookUp(j *job.Job, s S) (known score.Score, key S) {
	if o.job != j {
		o.resume(j, &o.search.Scores)
		o.batch.Start(j, o.rules)
		o.search.Lazy = true
	}
	j.Poll()
	key = o.rules.Key(s)
	if known := o.value(o.positions.Find(key)); known.Solved() {
		return known, key
	}
	return o.rules.Over(key), key
}

// prove returns a score with the outcome of s. Its plies are only a bound.
func (o *outcomes[S, O]) prove(j *job.Job, s S) score.Score {
	known, key := o.lookUp(j, s)
	if known.Solved() {
		return known
	}
	return o.search.Solve(j, o, o.add([]S{key})[0])
}

// Expand implements dfs.Graph. It stores the moves only if none of them wins at sight.
func (o *outcomes[S, O]) Expand(node uint32) (score.Score, []uint32) {
	moves := o.batch.Own(o.rules.Game.AppendMoves(o.batch.Room(), o.positions.Keys(node)[0]))
	if len(moves) == 0 {
		return o.rules.Stuck.EndMove(), nil
	}
	if o.rules.NeedsKey() {
		o.rules.ToKeys(o.job, moves)
	}
	filtered := len(moves) >= manyMoves && o.positions.Hashed()
	if filtered {
		if loss := o.filteredLoss(moves); loss.IsLoss() {
			return loss, nil
		}
	}
	// The unsolved moves collect in open, and those not yet stored at the front
	// of moves, which never overtakes the move being looked at.
	best, open, fresh := score.LostEnd, o.open.Sized(o.job.Budget, len(moves))[:0], moves[:0]
	for rest := moves; len(rest) > 0; rest = rest[min(lookAhead, len(rest)):] {
		for i, number := range o.find(rest[:min(lookAhead, len(rest))]) {
			o.job.Poll()
			known := o.value(number)
			if number == store.None && !o.rules.NeverOver {
				if outcome, over := o.rules.Game.Over(rest[i]); over {
					known = o.rules.EndScore(rest[i], outcome)
				}
			}
			switch {
			case known.IsLoss():
				if filtered && number != store.None {
					o.positions.HashAll(o.hashes[:], rest[i:i+1])
					o.losses.Add(o.job.Budget, o.hashes[0])
				}
				return known, nil
			case known.Solved():
				best = min(best, known)
			case number == store.None:
				fresh = append(fresh, rest[i])
				fallthrough
			default:
				open = append(open, number)
			}
		}
	}
	if len(fresh) > 0 { // they stand in open as None, in the same order
		numbers := o.add(fresh)
		for i, number := range open {
			if number == store.None {
				open[i] = numbers[0]
				numbers = numbers[1:]
			}
		}
	}
	return best, open
}

// filteredLoss returns the score of a move to a loss that has served before, if it finds one.
// Where moves are many, losses are few, so this spares most positions a cache miss for
// each move. It takes a position of Chomp from 500 ns to 271.
func (o *outcomes[S, O]) filteredLoss(moves []S) score.Score {
	for ; len(moves) > 0; moves = moves[min(lookAhead, len(moves)):] {
		o.job.Poll()
		part := moves[:min(lookAhead, len(moves))]
		o.positions.HashAll(o.hashes[:], part)
		for i, hash := range o.hashes[:len(part)] {
			if !o.losses.MayHave(hash) {
				continue
			}
			if known := o.value(o.find(part[i : i+1])[0]); known.IsLoss() {
				return known
			}
		}
	}
	return score.Unsolved
}

// finish lets go of a job, and clears the stacks that it left.
func (o *outcomes[S, O]) finish(j *job.Job) {
	o.visited.finish(j.Budget)
	o.batch.Release(j.Budget)
	o.open.Trim(j.Budget)
	o.search.Abandon(j)
}
