package evaluate

import (
	"context"
	"errors"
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
	lease     *conway.Lease // for the positions and their values
	busy      bool

	// These serve one listing at a time.
	offered [2][]S // to the rules, for moves and for parts
	moves   []S
	keys    []S
	numbers []uint32
	listing []uint32
}

// New returns an Evaluator that knows no position.
func New[S comparable](u *conway.Universe, rules Rules[S]) *Evaluator[S] {
	return &Evaluator[S]{Rules: rules, search: search{u: u}, layout: raw.LayoutOf[S](), positions: store.New[S](), lease: u.NewLease()}
}

// Value returns the value of s.
func (e *Evaluator[S]) Value(ctx context.Context, s S) (v conway.Value, err error) {
	err = e.run(ctx, func(j *job.Job) { v = e.u.Value(e.valueOf(j, s)) })
	return v, err
}

// WinningMoves returns the distinct moves from s with which a side wins.
func (e *Evaluator[S]) WinningMoves(ctx context.Context, s S, mover conway.Side) (wins []S, err error) {
	err = e.run(ctx, func(j *job.Job) {
		wins = nil
		seen := map[S]bool{}
		for _, move := range append([]S(nil), e.AppendMoves[mover](nil, s)...) {
			if e.valueOf(j, move).Wins(mover) && !seen[move] {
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
	start := e.solved
	var budget *job.Budget
	err := e.u.Run(ctx, func() int { return e.solved - start }, func(j *job.Job) {
		budget = j.Budget
		defer e.rest(budget)
		e.lease.Charge(budget, func() {
			e.positions.Refresh(j)
			e.values.Reserve(j, e.positions.End())
		})
		work(j)
	})
	if errors.Is(err, job.ErrLimit) && budget != nil {
		e.lease.Charge(budget, func() { e.forgetUnsolved(budget) })
	}
	return err
}

// rest frees what only a call needs.
func (e *Evaluator[S]) rest(b *job.Budget) {
	e.abandon(b)
	e.offered = [2][]S{}
	e.moves, e.keys, e.numbers, e.listing = nil, nil, nil, nil
}

// forgetUnsolved makes room for later calls.
func (e *Evaluator[S]) forgetUnsolved(b *job.Budget) {
	end := min(e.positions.End(), e.values.Len())
	solved := func(node int) bool { return node < end && e.values.At(node).IsGame() }
	e.positions.Keep(&job.Job{Config: job.Config{Budget: b}}, 0, solved, func(to, from int) { *e.values.At(to) = *e.values.At(from) })
	e.values.Clear(e.positions.End(), end)
}

// valueOf returns the sum of the values of the parts of s.
func (e *Evaluator[S]) valueOf(j *job.Job, s S) conway.Ref {
	e.keys, e.listing = e.keys[:0], e.listing[:0]
	e.split(j, []S{s})
	nodes := e.number(j)
	total := conway.Number(0)
	for _, node := range append([]uint32(nil), nodes[:len(nodes)-1]...) {
		total = e.u.Add(total, e.value(j, e, node))
	}
	return total
}

func (e *Evaluator[S]) list(j *job.Job, node uint32) []uint32 {
	s := e.positions.Keys(node)[0]
	e.keys, e.listing = e.keys[:0], e.listing[:0]
	for side, appendMoves := range e.AppendMoves {
		// The rules may write to a slice of their own again when they are next called.
		moves := appendMoves(e.offered[0], s)
		e.offered[0] = reserve(j, &e.held, e.offered[0], len(moves))
		e.split(j, append(e.offered[0], moves...))
		if side == int(conway.Left) {
			e.listing = append(reserve(j, &e.held, e.listing, 1), endOfLeft)
		}
	}
	return e.number(j)
}

func (e *Evaluator[S]) cycle(node uint32) error {
	return e.ErrorAt(e.positions.Keys(node)[0], fmt.Errorf("%w: play can return to it, so it has no value", job.ErrCycle))
}

// split adds the parts of each move to the keys, and a place for each to the listing.
func (e *Evaluator[S]) split(j *job.Job, moves []S) {
	for i := range moves {
		j.Poll()
		parts := moves[i : i+1]
		if e.AppendParts != nil {
			parts = e.AppendParts(e.offered[1], moves[i])
			e.offered[1] = reserve(j, &e.held, e.offered[1], len(parts))
		}
		e.keys = reserve(j, &e.held, e.keys, len(parts))
		e.listing = reserve(j, &e.held, e.listing, len(parts)+1)
		for _, part := range parts {
			e.keys = append(e.keys, part)
			e.listing = append(e.listing, 0)
		}
		e.listing = append(e.listing, endOfMove)
	}
}

// number fills the places in the listing with the nodes of the keys.
func (e *Evaluator[S]) number(j *job.Job) []uint32 {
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
	e.numbers = reserve(j, &e.held, e.numbers, len(e.keys))
	numbers := e.numbers[:len(e.keys)]
	e.lease.Charge(j.Budget, func() {
		e.positions.AddAll(j, numbers, e.keys)
		e.values.Reserve(j, e.positions.End())
	})
	for i, place := range e.listing {
		if place == 0 {
			e.listing[i] = numbers[0]
			numbers = numbers[1:]
		}
	}
	return e.listing
}

// reserve returns list with room for n more, for which it charges an account.
func reserve[T any](j *job.Job, a *job.Account, list []T, n int) []T {
	if cap(list)-len(list) >= n {
		return list
	}
	return enlarge(j, a, list, n)
}

func enlarge[T any](j *job.Job, a *job.Account, list []T, n int) []T {
	size := max(len(list)+n, cap(list)+cap(list)/2, 16)
	a.Take(j.Budget, int64(size)*int64(raw.Size[T]()))
	a.Give(j.Budget, int64(cap(list))*int64(raw.Size[T]()))
	return append(make([]T, 0, size), list...)
}
