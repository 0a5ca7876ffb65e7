// The principal variation: the line of play that the search expects.

package alphabeta

import (
	"slices"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
)

// spell returns the index of the move, as the caller spelt the root, that is equivalent to one of its key's.
func (r *root[S, M]) spell(index int) int32 {
	if r.key.position == r.spelt.position || !r.rules.needsKey {
		return int32(index)
	}
	var want, got node[S, M]
	r.rules.play(&r.key, int32(index), &want)
	key := r.rules.keys.Key(want.position)
	for i := range int32(len(r.spelt.moves)) {
		r.rules.play(&r.spelt, i, &got)
		if got.gain == want.gain && got.flip == want.flip && r.rules.keys.Key(got.position) == key {
			return i
		}
	}
	r.failRepresentative()
	return 0
}

func (r *root[S, M]) failRepresentative() {
	job.FailAt(r.spelt.position, cgt.ErrInvalidGame, "its moves are not those of its Representative; check that with package cgttest")
}

// after returns the root after one of the moves, as the caller spelt them.
func (r *root[S, M]) after(index int32) *root[S, M] {
	var n node[S, M]
	lo, hi := r.rules.playAndList(&r.spelt, index, &n)
	return r.newRoot(n, lo, hi)
}

// expectedVariation returns a line of at most so many plies: a move of the root, and then those that the table names.
func (r *root[S, M]) expectedVariation(move, plies int) (line []M) {
	seen := map[S]bool{}
	for at := r; move >= 0 && move < len(at.key.moves); {
		seen[at.spelt.position] = true
		index := at.spell(move)
		line = append(line, at.spelt.moves[index])
		if len(line) >= plies {
			break
		}
		r.job.PollClock()
		if at = at.after(index); seen[at.spelt.position] {
			break
		}
		if move = r.entry(&at.key.position).Move(); len(at.key.moves) == 1 {
			move = 0
		}
	}
	return line
}

// provedVariation returns a line that attains the score, which is proved. It reports whether the
// line is complete: it reaches an end, or is a draw that reaches a position for the second time.
func (r *root[S, M]) provedVariation(depth int) (line []M, complete bool) {
	if r.needsFinisher() {
		f := r.finisher()
		defer f.close()
		return r.walk(depth, f)
	}
	line, complete = r.walk(depth, nil)
	if r.finisher != nil && r.cyclic && len(line) > 0 {
		return r.provedVariation(depth)
	}
	return line, complete
}

// walk is provedVariation. If there is a finisher, it chooses the moves of the root's player.
func (r *root[S, M]) walk(depth int, f finisher[S, M]) (line []M, complete bool) {
	seen := map[S]bool{}
	mine := true
	for at := r; len(at.spelt.moves) > 0; {
		if !r.rules.hasDistances || at.lo == 0 { // a won line cannot go round, as its plies fall
			if seen[at.spelt.position] {
				r.inexact, r.cyclic = r.inexact|pathDependent, true
				return line, at.lo == 0
			}
			seen[at.spelt.position] = true
		}
		score, index := at.lo, int32(-1)
		if f != nil && mine {
			index = at.finishingMove(f)
		}
		if index < 0 {
			if at.move < 0 {
				at.decide(score, depth, -1)
			}
			if at.move < 0 || at.lo != score {
				r.inexact |= at.inexact
				return line, false
			}
			index = at.spell(at.move)
		}
		line = append(line, at.spelt.moves[index])

		r.job.Poll()
		at = at.after(index)
		mine = mine == (at.spelt.flip == 0)
		score = r.rules.scoreAfter(&at.spelt, score)
		if at.recall(); at.lo != score {
			at.move = -1
		}
		at.lo, at.hi = score, score
		if at.move >= 0 {
			at.remember(largeNodes)
		}
	}
	return slices.Clip(line), true
}
