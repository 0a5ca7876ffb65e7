package evaluate

import (
	"context"
	"fmt"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
	"github.com/cgt/cgt/internal/mem/store"
)

// Rules are a user's game. Representative and AppendParts may be nil.
type Rules[S comparable] struct {
	AppendMoves    [2]func(dst []S, s S) []S // by side
	Representative func(S) S
	AppendParts    func(dst []S, s S) []S
	ErrorAt        func(s S, err error) error
}

// An Evaluator numbers the representatives of parts, and keeps their values.
type Evaluator[S comparable] struct {
	Rules[S]
	search
	layout    raw.Layout[S]
	positions *store.Store[S]
	settled   int // so many of the first positions are known to be solved
	busy      bool

	// These serve one batch at a time. The first two are lent to the rules, and stay empty.
	moves, parts, keys []S
}

// keptScratch is the most bytes of lists that an Evaluator keeps between calls.
const keptScratch = 4096

// New returns an Evaluator that knows no position.
func New[S comparable](u *conway.Universe, rules Rules[S]) *Evaluator[S] {
	e := &Evaluator[S]{
		Rules:     rules,
		search:    search{u: u, spare: spareListing, values: store.New[conway.Ref]()},
		layout:    raw.LayoutOf[S](),
		positions: store.New[S](),
	}
	e.lease = u.NewLease(func(j *job.Job) {
		if !e.busy {
			e.forgetUnsolved(j)
		}
	})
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
	if e.busy {
		panic("cgt: an Evaluator was called from its own rules")
	}
	e.busy = true
	defer func() { e.busy = false }()
	start := e.done
	return e.u.Run(ctx, e.lease, func() int { return e.done - start }, func(j *job.Job) {
		defer e.rest(j.Budget)
		e.forgetUnsolved(j)
		e.lease.Charge(j.Budget, func() {
			e.positions.Refresh(j)
			e.values.Refresh(j)
		})
		work(j)
		e.settled = e.positions.End()
	})
}

// rest frees what only a call needs.
func (e *Evaluator[S]) rest(b *job.Budget) {
	e.abandon(b)
	e.keys = e.keys[:0]
	if scratch := e.lease.Scratch(); scratch.Held() > keptScratch || !e.layout.Flat() {
		e.moves, e.parts, e.keys, e.sizes, e.nodes = nil, nil, nil, nil, nil
		scratch.Close(b)
	}
}

// forgetUnsolved frees the room of the positions that a failed call has left without a value.
func (e *Evaluator[S]) forgetUnsolved(j *job.Job) {
	if e.settled == e.positions.End() {
		return
	}
	e.lease.Charge(j.Budget, func() {
		solved := func(node int) bool { return node < e.states.Len() && *e.states.At(node) != unsolved }
		e.positions.Keep(j, e.settled, solved, func(to, from int) {
			*e.states.At(to) = *e.states.At(from)
			*e.states.At(from) = unsolved
		})
		e.settled = e.positions.End()
		e.states.Shrink(j.Budget, e.settled)
	})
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
		e.moves = reserve(j, e.lease, e.moves, len(moves))
		e.split(j, append(e.moves, moves...))
	}
	return counts[conway.Left], len(e.keys)
}

func (e *Evaluator[S]) cycle(node uint32) error {
	return e.ErrorAt(e.positions.Keys(node)[0], fmt.Errorf("%w: play can return to it, so it has no value", job.ErrCycle))
}

// split adds the parts of each move to the keys, and their count to the listing.
func (e *Evaluator[S]) split(j *job.Job, moves []S) {
	first := len(e.sizes)
	e.sizes = reserve(j, e.lease, e.sizes, len(moves))[:first+len(moves)]
	sizes, keys := e.sizes[first:], e.keys
	for i := range moves {
		j.Poll()
		parts := moves[i : i+1]
		if e.AppendParts != nil {
			parts = e.AppendParts(e.parts, moves[i])
			if len(parts) > cap(e.parts) {
				e.parts = enlarge(j, e.lease, e.parts, len(parts))
			}
		}
		if len(parts) > cap(keys)-len(keys) {
			keys = enlarge(j, e.lease, keys, len(parts))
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
	if e.Representative != nil {
		for i, key := range e.keys {
			j.Poll()
			e.keys[i] = e.Representative(key)
		}
	}
	if e.layout.MayBeNaN {
		for _, key := range e.keys {
			if same := key; key != same {
				job.Fail(e.ErrorAt(key, fmt.Errorf("%w: the position is not equal to itself; it must hold no NaN", job.ErrInvalidGame)))
			}
		}
	}
	first := len(e.nodes)
	e.nodes = reserve(j, e.lease, e.nodes, len(e.keys))[:first+len(e.keys)]
	e.lease.Charge(j.Budget, func() {
		e.positions.AddAll(j, e.nodes[first:], e.keys)
		e.states.Reserve(j, e.positions.End())
	})
	e.keys = e.keys[:0]
}

// reserve returns list with room for n more.
func reserve[T any](j *job.Job, l *conway.Lease, list []T, n int) []T {
	if cap(list)-len(list) >= n {
		return list
	}
	return enlarge(j, l, list, n)
}

func enlarge[T any](j *job.Job, l *conway.Lease, list []T, n int) []T {
	size := max(len(list)+n, cap(list)+cap(list)/2, 8)
	l.Scratch().Take(j.Budget, int64(size)*int64(raw.Size[T]()))
	l.Scratch().Give(j.Budget, int64(cap(list))*int64(raw.Size[T]()))
	return append(make([]T, 0, size), list...)
}
