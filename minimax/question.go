package minimax

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/transposition"
)

const (
	unlimited = math.MaxInt   // plies
	noBudget  = math.MaxInt64 // nodes

	firstBudget   = 1 << 10 // the nodes that a proof gets before the first look at the extremes
	extremesShare = 64      // they get this fraction of what the proof has just had
	maxReach      = 32      // the most steps that are taken in from them
)

// A question is a position that was asked about, and what tests have proved of it so far.
type question[S comparable] struct {
	*rules[S]
	crew     *crew[S]
	position S // as it was spelt
	root     S // its key
	moves    []Move[S]

	lo, hi int64               // the score is proved to be from lo to hi
	move   int                 // the index among root's moves of one that is proved worth lo, or -1
	doubt  transposition.Doubt // of the proofs that failed

	// The range that the rules gave, the size of a step in from its ends, and the steps taken.
	bottom, top, span, reach int64
}

func (e *Engine[S]) ask(s S) *question[S] {
	q := &question[S]{rules: &e.rules, crew: e.crew, position: s, root: e.rules.key(s), move: -1}
	var over bool
	q.lo, q.hi, over = q.glance(&q.position)
	q.bottom, q.top = q.lo, q.hi
	if q.scored == nil {
		q.span = 2
	} else if q.bounds != nil {
		q.span = (q.hi-q.lo)/(2*maxReach) + 1
	}
	if !over {
		q.moves = q.list(s)
	}
	if !over && len(q.moves) == 0 {
		q.lo, q.hi = q.stuck(), q.stuck()
	} else if over && q.lo != q.hi {
		q.doubt = unfinished
	}
	return q
}

// prove runs work on a question about s, with no limit.
func (e *Engine[S]) prove(ctx context.Context, s S, work func(*question[S])) error {
	var progress func(done, total int64)
	if e.progress != nil {
		progress = func(done, _ int64) { e.progress(Answer[S]{Nodes: done}) }
	}
	return e.crew.call(ctx, time.Time{}, noBudget, progress, func() { work(e.ask(s)) })
}

func (q *question[S]) outcome() cgt.Outcome { return outcomeOf(q.lo, q.hi) }
func (q *question[S]) solved() bool         { return q.lo >= q.hi }

// mustHave ends the job with the reason why a proof failed, unless it did not.
func (q *question[S]) mustHave(proved bool) {
	const advice = "use Think for an estimate, or cgt.Solve to solve the whole game"
	switch {
	case proved:
	case q.doubt&repeated != 0:
		job.Fail(errorAt(q.position, cgt.ErrCycle, "play from here can go round, and no proof was found; "+advice))
	case q.doubt != 0:
		job.Fail(errorAt(q.position, cgt.ErrNotSolved, "the answer depends on what lies past a horizon; "+advice))
	default:
		job.Fail(errorAt(q.position, cgt.ErrInvalidGame, "no line of play attains the score; check the rules and the options with package cgttest"))
	}
}

// test runs a test of the root, and keeps whatever it proves.
func (q *question[S]) test(t test, budget int64) (r result, move int, done bool) {
	w := q.crew.test(q.root, t, budget)
	if w == nil {
		return result{}, -1, false
	}
	switch r = w.result; {
	case r.doubt != 0:
	case r.value < t.beta:
		q.hi = min(q.hi, r.value)
	case r.value >= q.lo:
		q.lo, q.move = r.value, w.move
	}
	return r, w.move, true
}

// decide tries to prove which side of beta the score is on, within so many plies. It
// reports whether its test was finished within a budget of nodes, with a proof or without.
func (q *question[S]) decide(beta int64, depth int, budget int64) (done bool) {
	t := test{mode: proving, beta: beta, depth: depth}
	if q.scored == nil && (beta > maxEstimate || beta <= -maxEstimate) {
		t.mode, t.depth = racing, unlimited
	}
	r, _, done := q.test(t, budget)
	q.doubt |= r.doubt
	return done
}

// settle tries to prove which side of beta the score is on. Depth first, that can take for ever on
// a first move while the second wins at once. So a share of the nodes goes to looking for such wins.
func (q *question[S]) settle(beta int64, depth int) (settled bool) {
	open := func() bool { return q.lo < beta && beta <= q.hi }
	for budget := int64(firstBudget); open(); budget += min(7*budget, noBudget-budget) {
		if !q.hasExtremes(depth) {
			budget = noBudget // a test that starts again has lost what the table forgot
		}
		if q.decide(beta, depth, budget) && open() {
			q.tryExtremes(depth, maxWasted) // they need no end of the cycles
			break
		}
		if open() {
			q.tryExtremes(depth, budget/extremesShare)
		}
	}
	return !open()
}

// hasExtremes reports whether tryExtremes has any test left to make.
func (q *question[S]) hasExtremes(depth int) bool {
	return q.span > 0 && q.lo < 0 && q.hi > 0 && q.reach <= int64(min(depth, maxReach))
}

// tryExtremes tests whether the score is near one end of its range, and then ever less near, within
// a budget of nodes. Such a test is short: the rules' bounds cut off all but the quickest wins.
func (q *question[S]) tryExtremes(depth int, budget int64) {
	end := q.crew.nodes() + budget
	for q.hasExtremes(depth) {
		for _, beta := range [...]int64{q.top - q.reach*q.span, q.bottom + 1 + q.reach*q.span} {
			if q.lo < beta && beta <= q.hi && !q.decide(beta, depth, end-q.crew.nodes()) {
				return
			}
		}
		q.reach++
	}
}

// proveOutcome tries to prove the sign of the score.
func (q *question[S]) proveOutcome(depth int) {
	if len(q.moves) > 0 && q.settle(1, depth) {
		q.settle(0, depth)
	}
}

// proveScore tries to prove the score.
func (q *question[S]) proveScore(depth int) {
	q.proveOutcome(depth)
	if q.outcome() == cgt.Unknown {
		return
	}
	for a := (aim{short: shortProofSteps}); !q.solved(); {
		if !q.settle(a.next(q.lo, q.hi), depth) {
			return
		}
	}
}

// An aim makes so many tests before its steps grow. A proof that overshoots the score costs
// about as much as the last one, and one that falls short far less. Estimates are finer and cheaper.
const shortProofSteps, shortEstimateSteps = 32, 6

// An aim picks the betas that close in on a score. It starts at a guess and steps away from it,
// as MTD(f) does (Plaat and others, 1996), since a test near the last finds most of its work in
// the table. Its steps then grow, so that a score far from the guess takes few tests.
type aim struct {
	guess int64
	short int // the steps that are left before they grow, or how many have since, negated
}

// next returns a beta that is above lo and at most hi.
func (a *aim) next(lo, hi int64) int64 {
	step := int64(1) << min(max(-a.short, 0), 32)
	step = min(step, (hi-lo+1)/2)
	a.short--
	switch {
	case a.guess <= lo:
		return lo + step
	case a.guess > hi:
		return hi + 1 - step
	}
	return a.guess
}

// spell returns the move from s that is equivalent to the move of its key with the given index.
func (r *rules[S]) spell(s S, moves []Move[S], index int) Move[S] {
	key := r.key(s)
	if key == s && index < len(moves) {
		return moves[index]
	}
	if keyMoves := r.moves(key); index < len(keyMoves) {
		want := keyMoves[index]
		want.To = r.key(want.To)
		for _, m := range moves {
			if (Move[S]{r.key(m.To), m.Gain, m.Again}) == want {
				return m
			}
		}
	}
	job.Fail(errorAt(s, cgt.ErrInvalidGame, "its moves are not those of its Representative; check that with package cgttest"))
	return Move[S]{}
}

// bestPlay returns a line that attains the score, which is proved. It reports whether the
// line is complete: it reaches an end, or is a draw that reaches a position for the second time.
func (q *question[S]) bestPlay(depth int) (line []S, complete bool) {
	at := *q
	seen := map[S]bool{}
	for len(at.moves) > 0 {
		if at.scored != nil || at.lo == 0 { // a won line cannot go round, as its plies fall
			if seen[at.position] {
				q.doubt |= repeated
				return line, at.lo == 0
			}
			seen[at.position] = true
		}
		score := at.lo
		if at.move < 0 {
			at.decide(score, depth, noBudget)
		}
		if at.move < 0 || at.lo != score {
			q.doubt |= at.doubt
			return line, false
		}
		m := at.spell(at.position, at.moves, at.move)
		line = append(line, m.To)
		at.position, at.root, at.moves = m.To, at.key(m.To), at.rules.moves(m.To)
		at.lo, at.move = at.after(m, score), -1
	}
	return slices.Clip(line), true
}
