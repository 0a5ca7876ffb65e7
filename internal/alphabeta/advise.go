// Advice for a game that is under way: the best move, or every move with its score, within a limit.

package alphabeta

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/cgt/cgt"
	checked "github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/job"
)

// grace is how far past its time a call may go to look one move ahead.
const grace = 2 * time.Millisecond

// A Request asks for advice.
type Request[S, M comparable] struct {
	Position S
	// The limits are as in minimax.Limit.
	Time  time.Duration
	Depth int
	Nodes int64

	// History has at most MaxHistory earlier positions of the game, and
	// Drawn has those of them at which the game would now end in a draw.
	History, Drawn []S

	Rank     bool                 // give an answer for each distinct move, the best first
	Brief    bool                 // only the first move of a line is wanted
	Rand     *rand.Rand           // chooses among equal moves, under match rules
	Progress func(best Answer[M]) // gets each depth that is finished; may be nil
}

// Advise searches ever deeper until a limit is reached or the answers are exact. It returns those of the
// last depth that it finished. Unless the rules fail at once there is an answer, even with an error.
func (s *Search[S, M]) Advise(ctx context.Context, q Request[S, M]) ([]Answer[M], error) {
	limit := job.NewLimit(q.Time, q.Nodes)
	// This comes before the job, so that there is a move even if no time is left.
	var all []*iteration[S, M]
	if err := job.Catch(func() { all = s.begin(ctx, &q) }); err != nil {
		return nil, err
	}
	depth, step := min(cmp.Or(q.Depth, unlimited), unlimited), 1
	limited := q.Time != 0 || q.Nodes != 0
	if depth != unlimited && !limited && q.Progress == nil {
		step = 2 // nobody sees the depths between, and those of the last one's parity prepare it best
	}
	var report func()
	if q.Progress != nil && len(all[0].key.moves) > 0 {
		report = func() { q.Progress(s.answers(all, q.Rank)[0]) }
	}
	s.history = newGameHistory(q.History, &s.table.StableHasher)
	if len(q.History) > 0 {
		s.history.freshPlies = 2
		if s.cyclic {
			s.history.freshPlies = 4
		}
	}
	err := s.call(ctx, limit, nil, func() {
		deepen(all, depth, step, report)
		if len(q.Drawn) > 0 {
			s.avoidDraws(all, q.Drawn, depth)
		}
	})
	s.history = gameHistory[S]{}
	// Where time or nodes end the search, an endless game is no fault: memory is just one more limit.
	// Nor is a mate search that goes round a cycle as far as the memory lets it, for want of any limit.
	if errors.Is(err, job.ErrLimitReached) || (limited || s.cyclic && depth == unlimited) && errors.Is(err, errLongLine) {
		err = ctx.Err()
	}
	answers := s.answers(all, q.Rank)
	if t := all[0]; !q.Rank {
		proved := t.move >= 0 && (t.answer.Exact || t.keepProofs)
		if proved && err == nil && s.finisher != nil && !t.hasBestPlay {
			err = s.finishLate(ctx, t, &q)
			answers[0].Line = t.answer.Line
		}
		t.promise(proved)
	}
	return answers, err
}

// finishLate gives a scored game's finisher a little work past the limits, since without it the game might never end.
func (s *Search[S, M]) finishLate(ctx context.Context, t *iteration[S, M], q *Request[S, M]) error {
	var limit job.Limit
	if q.Time != 0 {
		limit = job.NewLimit(grace, 0)
	} else if q.Nodes != 0 {
		limit = job.NewLimit(0, 4*spareNodes)
	}
	if err := s.call(ctx, limit, nil, t.finish); !errors.Is(err, job.ErrLimitReached) {
		return err
	}
	return nil
}

// answers returns the answers so far, the best first.
func (s *Search[S, M]) answers(all []*iteration[S, M], rank bool) (answers []Answer[M]) {
	for _, t := range all {
		t.answer.Nodes = s.nodes
		if rank {
			t.answer.Nodes = t.effort
		}
		answers = append(answers, t.answer)
	}
	slices.SortStableFunc(answers, func(a, b Answer[M]) int { return cmp.Compare(b.Score, a.Score) })
	return answers
}

// begin returns what a request must deepen, with the answers of depth 0: all that the table and a look at each move show.
func (s *Search[S, M]) begin(ctx context.Context, q *Request[S, M]) []*iteration[S, M] {
	if s.rules.Representative != nil {
		q.History = slices.Clone(q.History)
		s.rules.keys.ToKeys(new(job.Job), q.History)
	}
	start := time.Now()
	inTime := func() bool {
		if ctx.Err() != nil {
			return s.rules.isMatch() && time.Since(start) < grace // a bot takes a win in one even so
		}
		return q.Time == 0 || time.Since(start)-grace < max(q.Time, 0)
	}

	t := newIteration(s.newRoot(s.rules.newNode(q.Position)))
	t.brief, t.rng = q.Brief, q.Rand
	if s.rules.isMatch() {
		t.moves = checked.DistinctIndexes(t.key.moves)
		t.shuffle()
		t.choice, t.varied = int(t.moves[0]), len(t.moves) > 1 && !q.Rank
	}
	var estimate int64
	if len(t.key.moves) > 0 || !t.solved() {
		estimate = s.rules.estimate(&t.spelt, t.lo, t.hi)
	}
	if !q.Rank {
		t.recall()
		recalledLead := t.move >= 0 && t.lo > 0 && s.proves
		t.scan(inTime)
		t.keepProofs = recalledLead || t.move >= 0 && t.lo > 0 && s.rules.hasDistances || t.keepsPromise(inTime)
		t.start(estimate)
		return []*iteration[S, M]{t}
	}
	var all []*iteration[S, M]
	for i, index := range t.moves {
		one := *t.root
		one.moves = t.moves[i : i+1]
		each := newIteration(&one)
		each.choice = int(index)
		each.start(each.scanOne(estimate, inTime))
		all = append(all, each)
	}
	return all
}

// start sets the answer of depth 0.
func (t *iteration[S, M]) start(estimate int64) {
	if t.move >= 0 && (t.keepProofs || t.solved() || t.lo >= t.rules.clamp(t.lo)) {
		t.choice = t.move
	}
	var line []M
	if len(t.key.moves) > 0 {
		line = []M{t.spelt.moves[t.spell(t.choice)]}
	}
	t.evaluation = estimate
	t.answer, t.scores = t.answerFor(estimate, line), [2]int64{estimate, estimate}
}

// scan raises the lower bound to the best that the rules and the table prove of any one move.
func (r *root[S, M]) scan(inTime func() bool) {
	var child node[S, M]
	for i := range r.key.moves {
		if r.moves != nil && i >= len(r.moves) || !inTime() {
			return
		}
		if r.moves != nil {
			i = int(r.moves[i])
		}
		if lo, _ := r.boundsOfMove(i, &child); inRange(lo) && (lo > r.lo || lo == r.lo && r.move < 0) {
			r.lo, r.move = lo, i
		}
	}
}

// scanOne is scan for a root of one move. It returns the move's estimate, or the given one if there is no time.
func (r *root[S, M]) scanOne(estimate int64, inTime func() bool) int64 {
	if !inTime() {
		return estimate
	}
	var child node[S, M]
	r.move = int(r.moves[0])
	lo, hi := r.boundsOfMove(r.move, &child)
	r.lo, r.hi = max(r.lo, lo), min(r.hi, hi)
	return child.worth(r.rules.estimate(&child, -maxEstimate, maxEstimate))
}

// boundsOfMove plays a move into child, and returns the bounds that the rules and the table put on its worth.
func (r *root[S, M]) boundsOfMove(index int, child *node[S, M]) (lo, hi int64) {
	lo, hi, over := r.rules.play(&r.key, int32(index), child)
	if over && lo != hi {
		return -infinity, infinity // a horizon
	}
	if !over {
		key := r.rules.key(child.position)
		if e := r.entry(&key); e != 0 && e.Inexact() == 0 {
			provedLo, provedHi := e.Bounds()
			lo, hi = max(lo, provedLo), min(hi, provedHi)
		}
	}
	lo, hi = r.rules.worth(child, lo), r.rules.worth(child, hi)
	return min(lo, hi), max(lo, hi)
}

// avoidDraws searches the wins and losses among some answers again, in the game as it now stands: one
// that ends in a draw at certain positions. Proofs in that game hold for this call only, so it has a table of its own.
func (s *Search[S, M]) avoidDraws(all []*iteration[S, M], drawn []S, depth int) {
	decided := slices.DeleteFunc(slices.Clone(all), func(t *iteration[S, M]) bool { return !t.isDecided() })
	if len(decided) == 0 {
		return
	}
	aux := auxiliary(s, s.rules)
	defer closeAuxiliary(s, aux)
	aux.history = newGameHistory(drawn, &aux.table.StableHasher)
	aux.history.drawn = true
	again := make([]*iteration[S, M], len(decided))
	for i, t := range decided {
		again[i] = newIteration(aux.newRoot(t.spelt, t.staticLo, t.staticHi))
		again[i].moves, again[i].choice, again[i].brief = t.moves, t.choice, t.brief
		depth = max(depth, Plies(t.answer.Score))
	}
	defer func() { // also when a limit ends the job
		for i, t := range decided {
			if found := again[i].answer; found.Outcome != cgt.Unknown || found.Depth >= Plies(t.answer.Score) {
				t.answer = found
			}
		}
	}()
	aux.try(max(auxiliaryNodes, 4*s.nodes), func() { deepen(again, depth, 1, nil) })
}
