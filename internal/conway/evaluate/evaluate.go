package evaluate

import (
	"context"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
	"github.com/cgt/cgt/internal/mem/store"
)

// Rules are a user's game. Representative and AppendParts may be nil.
type Rules[S comparable] struct {
	AppendMoves    [2]func(dst []S, s S) []S // by side
	Representative func(S) S
	AppendParts    func(dst []S, s S) []S
}

// An Evaluator numbers the representatives of parts, and keeps their values.
type Evaluator[S comparable] struct {
	Rules[S]
	search
	keyRules  rules.Keys[S]
	positions *store.Store[S]
	settled   int // so many of the first positions are known to be solved
	// So many of the first positions, and of the first values, are from before any failed call.
	// The rest are forgotten when another call needs their room.
	lasting, lastingValues int
	busy                   bool

	// These serve one batch at a time. The first two are lent to the rules, and stay empty.
	moves, parts, keys []S
}

// keptScratch is the most bytes of lists that an Evaluator keeps between calls.
const keptScratch = 4096

// New returns an Evaluator that knows no position.
func New[S comparable](u *conway.Universe, r Rules[S]) *Evaluator[S] {
	e := &Evaluator[S]{
		Rules:     r,
		search:    search{u: u, spare: spareListing, values: store.New[conway.Ref]()},
		keyRules:  rules.NewKeys(r.Representative),
		positions: store.New[S](),
	}
	e.share = u.NewShare(e.shrink)
	return e
}

// Value returns the value of s.
func (e *Evaluator[S]) Value(ctx context.Context, s S) (v conway.Value, err error) {
	err = e.run(ctx, func(j *job.Job) { v = e.u.Value(e.sumOfParts(j, s)) })
	return v, err
}

// WinningMoves returns the distinct moves from s with which a side wins.
func (e *Evaluator[S]) WinningMoves(ctx context.Context, s S, mover conway.Side) (wins []S, err error) {
	err = e.run(ctx, func(j *job.Job) {
		wins = nil
		seen := map[S]bool{}
		for _, move := range append([]S(nil), e.AppendMoves[mover](nil, s)...) {
			if e.sumOfParts(j, move).Wins(mover) && !seen[move] {
				seen[move] = true
				wins = append(wins, move)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return wins, nil
}

func (e *Evaluator[S]) run(ctx context.Context, work func(*job.Job)) error {
	defer e.u.Leave(e.u.Enter())
	if e.busy {
		panic("cgt: an Evaluator was called from its own rules")
	}
	e.busy = true
	defer func() { e.busy = false }()
	return e.u.Evaluate(ctx, func(j *job.Job) {
		defer e.rest(j.Budget)
		e.forgetUnsolved(j)
		e.share.Charge(j.Budget, func() {
			e.positions.Refresh(j)
			e.values.Refresh(j)
		})
		neverFailed := e.lasting == e.positions.End()
		work(j)
		e.settled = e.positions.End()
		if neverFailed {
			e.lasting = e.positions.End()
			e.lastingValues = e.values.End()
		}
	})
}

// rest frees what only a call needs.
func (e *Evaluator[S]) rest(b *job.Budget) {
	e.abandon(b)
	e.keys = e.keys[:0]
	if scratch := e.share.Scratch(); scratch.Held() > keptScratch || !e.keyRules.Layout.Flat() {
		e.moves, e.parts, e.keys, e.sizes, e.nodes = nil, nil, nil, nil, nil
		scratch.Close(b)
	}
}

// forgetUnsolved frees the room of the positions that a failed call has left without a value.
func (e *Evaluator[S]) forgetUnsolved(j *job.Job) {
	if e.settled == e.positions.End() {
		return
	}
	e.share.Charge(j.Budget, func() {
		solved := func(node int) bool { return node < e.states.Len() && *e.states.At(node) != unsolved }
		e.positions.Keep(j, e.settled, solved, func(to, from int) {
			*e.states.At(to) = *e.states.At(from)
			*e.states.At(from) = unsolved
		})
		e.settled = e.positions.End()
		e.states.Shrink(j.Budget, e.settled)
	})
}

// shrink forgets all that is not lasting, and calls keep for each value that is left.
func (e *Evaluator[S]) shrink(j *job.Job, keep func(conway.Ref)) {
	e.settled = e.lasting
	e.share.Charge(j.Budget, func() {
		e.states.Shrink(j.Budget, e.lasting)
		truncate(j, e.positions, e.lasting)
		truncate(j, e.values, e.lastingValues)
	})
	for number := range e.values.End() {
		keep(e.values.Keys(uint32(number))[0])
	}
}

func truncate[K comparable](j *job.Job, s *store.Store[K], size int) {
	if s.End() > size {
		s.Keep(j, size, func(int) bool { return false }, nil)
	}
}

func (e *Evaluator[S]) sumOfParts(j *job.Job, s S) conway.Ref {
	e.split(j, []S{s})
	e.number(j)
	var few [8]uint32
	nodes := append(few[:0], e.nodes...)
	e.cut(place{})
	total := conway.Number(0)
	for _, node := range nodes {
		total = e.u.Add(total, e.value(j, e, node))
	}
	return total
}

func (e *Evaluator[S]) expand(j *job.Job, node uint32) (lefts, parts int) {
	s := e.positions.Keys(node)[0]
	var counts [2]int
	for side, appendMoves := range e.AppendMoves {
		moves := appendMoves(e.moves, s)
		counts[side] = len(moves)
		// If the slice is the rules' own, they may write to it when they are next called.
		e.moves = reserve(j, e.share, e.moves, len(moves))
		e.split(j, append(e.moves, moves...))
	}
	return counts[conway.Left], len(e.keys)
}

func (e *Evaluator[S]) cycle(node uint32) error {
	return job.Blame(e.positions.Keys(node)[0], job.ErrCycle, "play can return to it, so it has no value")
}

// split adds the parts of each move to the keys, and their count to the listing.
func (e *Evaluator[S]) split(j *job.Job, moves []S) {
	first := len(e.sizes)
	e.sizes = reserve(j, e.share, e.sizes, len(moves))[:first+len(moves)]
	sizes, keys := e.sizes[first:], e.keys
	for i := range moves {
		j.Poll()
		parts := moves[i : i+1]
		if e.AppendParts != nil {
			parts = e.AppendParts(e.parts, moves[i])
			if len(parts) > cap(e.parts) {
				e.parts = enlarge(j, e.share, e.parts, len(parts))
			}
		}
		if len(parts) > cap(keys)-len(keys) {
			keys = enlarge(j, e.share, keys, len(parts))
			e.keys = keys
		}
		for _, part := range parts { //nolint:staticcheck // for a part or two, a loop is faster than a call of memmove
			keys = append(keys, part)
		}
		sizes[i] = uint32(len(parts))
	}
	e.keys = keys
}

func (e *Evaluator[S]) number(j *job.Job) {
	e.keyRules.ToKeys(j, e.keys)
	first := len(e.nodes)
	e.nodes = reserve(j, e.share, e.nodes, len(e.keys))[:first+len(e.keys)]
	known := e.positions.End()
	e.share.Charge(j.Budget, func() {
		e.positions.AddAll(j, e.nodes[first:], e.keys)
		e.states.Reserve(j, e.positions.End())
	})
	e.u.CountPositions(e.positions.End() - known)
	e.keys = e.keys[:0]
}

// reserve returns list with room for n more.
func reserve[T any](j *job.Job, share *conway.Share, list []T, n int) []T {
	if cap(list)-len(list) >= n {
		return list
	}
	return enlarge(j, share, list, n)
}

func enlarge[T any](j *job.Job, share *conway.Share, list []T, n int) []T {
	size := max(len(list)+n, cap(list)+cap(list)/2, 8)
	share.Scratch().Take(j.Budget, int64(size)*int64(raw.Size[T]()))
	share.Scratch().Give(j.Budget, int64(cap(list))*int64(raw.Size[T]()))
	return append(make([]T, 0, size), list...)
}
