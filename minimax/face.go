package minimax

import (
	"context"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/alphabeta"
)

// An engineSearch is a search whose moves, of whatever type, are told as the positions that they lead to.
type engineSearch[S comparable] interface {
	Outcome(ctx context.Context, s S) (cgt.Outcome, error)
	Solve(ctx context.Context, s S) (Answer[S], error)
	Think(ctx context.Context, s S, limit Limit, history []S) (Answer[S], error)
	Successors(s S) []S
	Reset()
}

// A face is the engineSearch for moves of type M.
type face[S, M comparable] struct {
	search   *alphabeta.Search[S, M]
	to       func(M) S
	hasPlies bool
	progress func(Answer[S])
}

func newFace[S, M comparable](search *alphabeta.Search[S, M], opts *Options[S], hasPlies bool, to func(M) S) *face[S, M] {
	f := &face[S, M]{search: search, to: to, hasPlies: hasPlies}
	if opts != nil {
		f.progress = opts.Progress
	}
	return f
}

func searchOptions[S, M comparable](o *Options[S]) alphabeta.Options[S, M] {
	if o == nil {
		return alphabeta.Options[S, M]{}
	}
	return alphabeta.Options[S, M]{Evaluate: o.Evaluate, Bounds: o.Bounds, Representative: o.Representative, Workers: o.Workers, MaxMemory: o.MaxMemory}
}

func (f *face[S, M]) Outcome(ctx context.Context, s S) (cgt.Outcome, error) {
	return f.search.Outcome(ctx, s, f.reportNodes())
}

func (f *face[S, M]) Solve(ctx context.Context, s S) (Answer[S], error) {
	answer, err := f.search.Solve(ctx, s, f.reportNodes())
	return f.answer(answer), err
}

func (f *face[S, M]) Think(ctx context.Context, s S, limit Limit, history []S) (Answer[S], error) {
	request := alphabeta.Request[S, M]{Position: s, Time: limit.Time, Depth: limit.Depth, Nodes: limit.Nodes, History: history}
	if f.progress != nil {
		request.Progress = func(a alphabeta.Answer[M]) { f.progress(f.answer(a)) }
	}
	answers, err := f.search.Advise(ctx, request)
	if len(answers) == 0 {
		return Answer[S]{}, err
	}
	return f.answer(answers[0]), err
}

func (f *face[S, M]) Successors(s S) []S { return f.positions(f.search.Moves(s)) }

func (f *face[S, M]) Reset() { f.search.Reset() }

func (f *face[S, M]) reportNodes() func(nodes, _ int64) {
	if f.progress == nil {
		return nil
	}
	return func(nodes, _ int64) { f.progress(Answer[S]{Nodes: nodes}) }
}

func (f *face[S, M]) positions(moves []M) (positions []S) {
	for _, move := range moves {
		positions = append(positions, f.to(move))
	}
	return positions
}

func (f *face[S, M]) answer(a alphabeta.Answer[M]) Answer[S] {
	answer := Answer[S]{Line: f.positions(a.Line), Score: int(a.Estimate), Exact: a.Exact, Depth: a.Depth, Nodes: a.Nodes}
	if a.Exact {
		answer.Score, answer.Outcome = int(a.Score), a.Outcome
		if f.hasPlies && a.Score != 0 {
			answer.Plies = alphabeta.Plies(a.Score)
		}
	}
	return answer
}
