package cgt

import (
	"github.com/cgt/cgt/internal/graph/dfs"
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/store"
)

const (
	// lookAhead is how many moves are looked up together in the hope of a known win.
	lookAhead = 64
	// manyMoves is the count from which the moves are sieved first.
	manyMoves = 12
)

// A prover is the lazy search behind Solver.Outcome. It stores no position where the game is Over.
type prover[S comparable] struct {
	explored[S]
	search dfs.Search
	open   []uint32
	losses store.Sieve // of the moves that have won before
	hashes [lookAhead]uint32
}

// known returns the score of s if that needs no search.
func (p *prover[S]) known(j *job.Job, s S) score.Score {
	j.Poll()
	p.resume(j, &p.search.Scores)
	key := p.rules.key(s)
	if known := p.score(p.find([]S{key})[0]); known.Solved() {
		return known
	}
	if o, over := p.rules.over(key); over {
		return endScores[o]
	}
	return score.Unsolved
}

func (p *prover[S]) prove(j *job.Job, s S) score.Score {
	if known := p.known(j, s); known.Solved() {
		return known
	}
	p.search.Lazy = true
	return p.search.Solve(j, p, p.add([]S{p.rules.key(s)})[0])
}

// Expand implements dfs.Graph. It stores the moves only if none of them wins at sight.
func (p *prover[S]) Expand(node uint32) (score.Score, []uint32) {
	p.batch.gather(p.job, p.rules, p.rules.game.AppendMoves, p.positions.Keys(node))
	moves := p.batch.moves
	if len(moves) == 0 {
		return endMoves[p.rules.stuck], nil
	}
	sieved := len(moves) >= manyMoves && p.positions.Hashed()
	if sieved {
		if loss := p.familiarLoss(moves); loss.IsLoss() {
			return loss, nil
		}
	}
	// The unsolved moves collect in open, and those not yet stored at the front of moves.
	best, open, fresh := score.LostEnd, p.open[:0], moves[:0]
	for rest := moves; len(rest) > 0; rest = rest[min(lookAhead, len(rest)):] {
		p.job.Poll()
		for i, number := range p.find(rest[:min(lookAhead, len(rest))]) {
			known := p.score(number)
			if number == store.None {
				if o, over := p.rules.over(rest[i]); over {
					known = endScores[o]
				} else {
					fresh = append(fresh, rest[i])
				}
			}
			switch {
			case known.IsLoss():
				if sieved && number != store.None {
					p.positions.HashAll(p.hashes[:], rest[i:i+1])
					p.losses.Add(p.job.Budget, p.hashes[0])
				}
				return known, nil
			case known.Solved():
				best = min(best, known)
			default:
				open = append(open, number)
			}
		}
	}
	p.open = open
	if len(fresh) > 0 {
		numbers := p.add(fresh)
		for i, number := range open {
			if number == store.None {
				open[i], numbers = numbers[0], numbers[1:]
			}
		}
	}
	return best, open
}

// familiarLoss returns the score of a move to a loss that has served before, if it finds one.
// Where moves are many, losses are few: this spares most positions a cache miss for each move.
func (p *prover[S]) familiarLoss(moves []S) score.Score {
	for ; len(moves) > 0; moves = moves[min(lookAhead, len(moves)):] {
		p.job.Poll()
		part := moves[:min(lookAhead, len(moves))]
		p.positions.HashAll(p.hashes[:], part)
		for i, hash := range p.hashes[:len(part)] {
			if p.losses.MayHave(hash) {
				if known := p.score(p.find(part[i : i+1])[0]); known.IsLoss() {
					return known
				}
			}
		}
	}
	return score.Unsolved
}

func (p *prover[S]) tidy(b *job.Budget, full bool) {
	if cap(p.open) > 4*batchMoves {
		p.open = nil
	}
	p.rest(b, full)
}
