// Iterative deepening. Each iteration finds the score at one depth by heuristic searches, and then
// makes sure by a mate search of any win or loss within that depth.

package alphabeta

import (
	"math/rand/v2"

	"github.com/cgt/cgt"
	checked "github.com/cgt/cgt/internal/engine/rules"
)

const (
	// maxDepth is the greatest depth that an entry can hold an estimate of.
	maxDepth = pastHorizon - 1
	// narrowDepth is a depth that only narrow games reach. From there each step adds half.
	narrowDepth = 64
	// spareNodes is the least that may go to work that only improves an answer.
	spareNodes = 1 << 12
)

// An iteration is a root that is searched ever more deeply.
type iteration[S, M comparable] struct {
	*root[S, M]
	answer     Answer[M] // of the last depth that was finished
	choice     int       // the index of its move
	scores     [2]int64  // of the last even depth and the last odd one
	evaluation int64     // of the root itself
	effort     int64     // the nodes that it has taken

	varied      bool // it chooses among equal moves at random
	rng         *rand.Rand
	brief       bool // only the first move of the line is wanted
	hasBestPlay bool // its line is a proved one
	done        bool // no deeper search can change the answer
}

func newIteration[S, M comparable](r *root[S, M]) *iteration[S, M] {
	return &iteration[S, M]{root: r}
}

// shuffle puts the root's moves in a random order.
func (t *iteration[S, M]) shuffle() {
	for i := range t.moves {
		j := checked.IntN(t.rng, i+1)
		t.moves[i], t.moves[j] = t.moves[j], t.moves[i]
	}
}

// deepen improves some answers together until all are exact, or the given depth is finished.
// The depths that it takes differ from that by multiples of step. It reports each.
func deepen[S, M comparable](all []*iteration[S, M], limit, step int, report func()) {
	for finished, open := 0, true; open && finished < limit; {
		depth := finished + 1
		depth += (limit - depth) % step
		if finished >= maxDepth {
			depth = limit
		} else if depth > narrowDepth {
			depth = min(depth+depth/2, limit, maxDepth)
		}
		// The answers change together, so that they are always of one depth.
		answers := make([]Answer[M], len(all))
		for i, t := range all {
			answers[i] = t.iterate(depth)
		}
		open, finished = false, depth
		for i, t := range all {
			t.answer = answers[i]
			open = open || !t.answer.Exact && len(t.key.moves) > 0
		}
		for _, t := range all {
			t.conclude(depth)
		}
		if report != nil {
			report()
		}
	}
}

// iterate returns the answer of one depth.
func (t *iteration[S, M]) iterate(depth int) Answer[M] {
	if t.done || len(t.key.moves) == 0 {
		return t.answer
	}
	start := t.nodes
	defer func() { t.effort += t.nodes - start }()
	score, choice := t.answer.Score, t.choice
	if depth <= maxDepth {
		score, choice = t.heuristicScore(depth)
	} else if !t.proveMove(depth) { // past the depths of estimates, only a proof can follow
		return t.answer
	}
	if t.isDecided() && !t.solved() {
		// The table knows of a win or a loss that lies past the depth. Its distance may be cheap to find.
		t.within(spareNodes+t.nodes-start, func() { t.proveMove(unlimited) })
	}
	if t.move >= 0 && (t.solved() || t.keepProofs || t.lo > score || t.rules.clamp(score-1) == score) {
		choice = t.move // the estimates found none that is better than is proved
	}
	t.choice, t.scores[depth%2] = choice, score
	plies := depth
	if t.brief {
		plies = 1
	}
	answer := t.answerFor(score, t.expectedVariation(choice, plies))
	answer.Depth = min(depth, maxDepth)
	return answer
}

// isDecided reports whether a win or a loss is proved, in a game with distances.
func (r *root[S, M]) isDecided() bool {
	return r.rules.hasDistances && (r.lo > maxEstimate || r.hi < -maxEstimate)
}

// answerFor returns the answer with a line and an estimate, as far as nothing better is proved.
func (t *iteration[S, M]) answerFor(estimate int64, line []M) Answer[M] {
	switch {
	case t.solved() && (t.move >= 0 || len(line) == 0):
		return Answer[M]{Line: line, Score: t.lo, Exact: true, Outcome: t.outcome()}
	case t.isDecided() && t.hi < 0:
		return Answer[M]{Line: line, Score: t.hi, Outcome: cgt.Loss, Estimate: min(t.evaluation, 0)}
	case t.isDecided():
		return Answer[M]{Line: line, Score: t.lo, Outcome: cgt.Win, Estimate: max(t.evaluation, 0)}
	}
	estimate = t.rules.clamp(min(max(estimate, t.lo), t.hi))
	return Answer[M]{Line: line, Score: estimate, Estimate: estimate}
}

// conclude gives a new exact answer its choice among equal moves and its line of best play.
func (t *iteration[S, M]) conclude(depth int) {
	if t.done || !t.answer.Exact || len(t.key.moves) == 0 {
		return
	}
	t.done = true
	if t.varied {
		t.within(spareNodes+t.nodes/16, func() { t.decide(t.lo, max(depth, narrowDepth), -1) })
		t.answer.Line = t.expectedVariation(t.move, 1)
	}
	if !t.brief {
		if line, _ := t.provedVariation(depth); len(line) > 0 {
			t.answer.Line, t.hasBestPlay = line, true
		}
	}
}

// heuristicScore returns the score at a depth, and a move that is worth it.
func (t *iteration[S, M]) heuristicScore(depth int) (score int64, choice int) {
	start := t.nodes
	lo, hi := t.rules.clamp(t.lo), t.rules.clamp(t.hi)
	choice, first := t.move, t.choice
	if choice < 0 {
		choice = t.choice
		if !t.rules.hasDistances {
			lo-- // no move is known to be worth lo, so a search must find one
		}
	}
	repeats := false
	for m := (mtd{guess: t.scores[depth%2], short: shortEstimateSteps}); lo < hi; {
		beta := m.next(lo, hi)
		found, move := t.search(heuristicSearch, beta, depth, first)
		repeats = repeats || found.inexact&pathDependent != 0
		if found.value >= beta {
			lo, choice, first = found.value, move, move
		} else {
			hi = found.value
		}
	}
	score = t.rules.clamp(lo)
	mate := score == maxEstimate || score == -maxEstimate
	if t.varied && !mate && !t.solved() && int(t.moves[0]) != choice {
		// The moves are in a random order, so the first that is as good is a random one of those.
		t.within(spareNodes/16+(t.nodes-start)/16, func() {
			if found, move := t.search(heuristicSearch, score, depth, -1); found.value >= score {
				choice, repeats = move, repeats || found.inexact&pathDependent != 0
			}
		})
	}
	if t.rules.hasDistances && (repeats || mate || t.isDecided()) {
		choice = t.searchMates(depth, choice)
	}
	return score, choice
}

// searchMates proves the distance of a win or a loss within a depth, or that there is none. A repetition
// can hide either from a heuristic search. It returns choice, unless that loses and another move does not.
func (t *iteration[S, M]) searchMates(depth, choice int) int {
	farthest := int64(MaxScore - depth) // the score of a win that takes the whole depth
	if t.undecided(farthest) {
		t.decide(farthest, depth, choice)
	}
	if t.undecided(1 - farthest) {
		t.decide(1-farthest, depth, choice)
	}
	switch {
	case t.lo >= farthest || t.hi <= -farthest:
		t.proveMove(depth)
	case t.move >= 0 && t.move != choice && !t.isDecided():
		found, _ := t.nullWindow(&t.key, nullWindow{mode: mateSearch, beta: 1 - farthest, depth: unlimited, first: -1, moves: []int32{int32(choice)}})
		if found.value <= -farthest {
			return t.move
		}
	}
	return choice
}
