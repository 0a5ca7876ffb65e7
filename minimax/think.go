package minimax

import (
	"context"
	"errors"
	"time"

	"github.com/cgt/cgt/internal/job"
)

const (
	// maxDepth is the greatest depth that an entry can hold an estimate of.
	maxDepth = pastHorizon - 1
	// narrowDepth is a depth that only narrow games reach. From there each step adds half.
	narrowDepth = 64
)

// A thought is a question that is answered ever more deeply.
type thought[S comparable] struct {
	*question[S]
	answer Answer[S] // of the last depth that was finished
	choice int       // the index of its move among root's
	step   int       // the plies from one depth to the next
	scores [2]int64  // of the last even depth and the last odd one
}

func (e *Engine[S]) think(ctx context.Context, s S, limit Limit) (Answer[S], error) {
	timed, deadline := ctx, time.Time{}
	if limit.Time != 0 {
		var cancel context.CancelFunc
		deadline = time.Now().Add(limit.Time)
		timed, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	if limit.Depth == 0 {
		limit.Depth = unlimited
	}
	if limit.Nodes == 0 {
		limit.Nodes = noBudget
	}
	t := thought[S]{step: 1}
	if limit.Depth != unlimited && limit.Time == 0 && limit.Nodes == noBudget && e.progress == nil {
		t.step = 2 // nobody sees the depths between, and those of the last one's parity prepare it best
	}
	// This comes before the job, so that there is a move even if no time is left.
	if err := job.Catch(func() { t.begin(e.ask(s)) }); err != nil {
		return Answer[S]{}, err
	}
	err := e.crew.call(timed, deadline, limit.Nodes, nil, func() { t.deepen(limit.Depth, e.progress) })
	t.answer.Nodes = e.crew.nodes()
	// Where time or nodes end the search, an endless game is no fault: memory is just one more limit.
	limited := limit.Time != 0 || limit.Nodes != noBudget
	if err != nil && (errors.Is(err, errLimitReached) || errors.Is(err, timed.Err()) || limited && errors.Is(err, errLongLine)) {
		err = ctx.Err()
	}
	return t.answer, err
}

// begin sets the answer of depth 0.
func (t *thought[S]) begin(q *question[S]) {
	t.question = q
	if len(q.moves) == 0 && q.solved() {
		t.answer = q.exact(q.lo, nil)
		return
	}
	t.answer.Score = int(q.estimate(&q.position, q.lo, q.hi))
	t.scores = [2]int64{int64(t.answer.Score), int64(t.answer.Score)}
	if len(q.moves) > 0 {
		t.answer.Line = []S{q.moves[0].To}
	}
}

// deepen improves the answer until it is exact, or the given depth is finished.
func (t *thought[S]) deepen(limit int, progress func(Answer[S])) {
	for len(t.moves) > 0 && !t.answer.Exact && t.answer.Depth < limit {
		depth := t.answer.Depth + 1
		depth += (limit - depth) % t.step
		if depth > narrowDepth {
			depth = min(depth+depth/2, limit, maxDepth)
		}
		switch {
		case t.answer.Depth < maxDepth:
			t.search(depth)
		case t.proveMove(limit): // past the depths of estimates, only a proof can follow
			depth = limit
			t.answer = t.exact(t.lo, t.expectedPlay(t.move, 1))
			t.answer.Depth = maxDepth
		default:
			return
		}
		if t.answer.Exact {
			t.answer.Line, _ = t.bestPlay(depth)
		}
		if progress != nil {
			t.answer.Nodes = t.crew.nodes()
			progress(t.answer)
		}
	}
}

// search finds the answer of one depth.
func (t *thought[S]) search(depth int) {
	score, choice, doubtful := t.estimateAt(depth)
	if t.scored == nil && (doubtful || drift(t.lo) > 0 || drift(t.hi) < 0) {
		t.race(depth)
	}
	if t.move >= 0 && (t.solved() || t.lo > score || t.clamp(score-1) == score) {
		choice = t.move // the estimates found none that is better than is proved
	}
	score = min(max(score, t.lo), t.hi)
	line := t.expectedPlay(choice, depth)
	t.choice, t.scores[depth%2] = choice, score
	if t.solved() && t.move >= 0 {
		t.answer = t.exact(score, line)
	} else {
		t.answer = Answer[S]{Line: line, Score: int(t.clamp(score))}
	}
	t.answer.Depth = depth
}

// estimateAt returns the score at a depth, and the index of a move that is worth it. For a plain
// game it stops at the first sign of a win or a loss, and says whether it may have missed one.
func (t *thought[S]) estimateAt(depth int) (score int64, choice int, doubtful bool) {
	lo, hi := t.clamp(t.lo), t.clamp(t.hi)
	choice = t.move
	if choice < 0 {
		choice = t.choice
		if t.scored != nil {
			lo-- // no move is known to be worth lo, so a test must find one
		}
	}
	for a := (aim{guess: t.scores[depth%2], short: shortEstimateSteps}); lo < hi; {
		beta := a.next(lo, hi)
		r, move, _ := t.test(test{mode: estimating, beta: beta, depth: depth}, noBudget)
		doubtful = doubtful || r.doubt&repeated != 0
		if r.value >= beta {
			lo, choice = r.value, move
		} else {
			hi = r.value
		}
	}
	score = t.clamp(lo)
	return score, choice, doubtful || score == maxEstimate || score == -maxEstimate
}

// race proves the plies of a win or a loss within a depth, or that there is none.
func (t *thought[S]) race(depth int) {
	nearest := int64(MaxScore - depth) // the score of a win that takes the whole depth
	if t.lo < nearest && nearest <= t.hi {
		t.decide(nearest, depth, noBudget)
	}
	if t.lo <= -nearest && -nearest < t.hi {
		t.decide(1-nearest, depth, noBudget)
	}
	if t.lo >= nearest || t.hi <= -nearest {
		t.proveMove(depth)
	}
}

// proveMove tries to prove the score and a move that attains it, within a depth.
func (t *thought[S]) proveMove(depth int) (proved bool) {
	t.proveScore(depth)
	if t.solved() && t.move < 0 {
		t.decide(t.lo, depth, noBudget)
	}
	return t.solved() && t.move >= 0
}

// expectedPlay returns a line of at most so many plies: a move of the root, and then those that the table names.
func (q *question[S]) expectedPlay(index, plies int) (line []S) {
	w := q.crew.workers[0]
	seen := map[S]bool{q.position: true}
	for s, moves := q.position, q.moves; index >= 0 && index < len(moves) && len(line) < plies; {
		s = q.spell(s, moves, index).To
		line = append(line, s)
		if seen[s] {
			break
		}
		seen[s] = true
		q.crew.poll()
		key := q.key(s)
		index, moves = w.find(w.table.Hash(&key), &key).Move(), q.rules.moves(s)
		if len(moves) == 1 {
			index = 0
		}
	}
	return line
}
