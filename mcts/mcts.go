package mcts

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/engine/referee"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/montecarlo"
	"github.com/cgt/cgt/match"
)

// Options changes how a [Bot] searches. The zero value is the defaults, which need no tuning.
type Options[S any, M comparable] struct {
	// Evaluate, if set, stands in for playouts. It returns a player's chance of winning, from 0 to 1,
	// and is asked only where a player has a move: the bot plays the moves of chance first.
	Evaluate func(s *S, player int) float64

	// Playout, if set, chooses each player's move in a playout, from the moves of s.
	// It may reorder them, but may keep neither them nor s. If it is nil, the bot
	// plays at random with a liking for the moves that have won before.
	Playout func(s *S, moves []M, rng *rand.Rand) M

	// Exploration weighs a move's lack of visits against its score, as the constant of UCB1 does.
	// More makes the search wider and shallower. With 0 the bot chooses it,
	// from 0.25 to about 1, by what it learns of the game.
	Exploration float64

	// Rand is the source of every random choice; nil is the global source. With a seeded one,
	// one worker and no Limit.Time, the same calls give the same answers.
	Rand *rand.Rand

	// Workers is how many goroutines search the one tree. Above 1, the rules,
	// Evaluate and Playout are called from that many at once, each with a position of its own.
	Workers int

	// MaxMemory is the most bytes that the bot may hold. 0 is 256 MiB, and negative is no limit.
	// A bot starts small. Once full, it forgets its least visited positions and goes on.
	MaxMemory int64

	// Progress, if set, is given the best move so far about ten times a second, never twice at once.
	Progress func(best match.Advice[M])
}

// A Limit ends a search at whichever of its fields is reached first. If both are zero, the
// search makes 100,000 simulations. A negative one has been reached already.
type Limit struct {
	Time        time.Duration
	Simulations int64
}

const defaultSimulations = 100_000

// A Bot chooses moves in any match of its rules. It keeps the tree under the moves that are
// played, and what it has learnt of moves, for its next call. It is for one goroutine at a
// time, and panics at an overlapping call.
type Bot[S any, M comparable] struct {
	guard  job.Guard
	search *montecarlo.Search[S, M]
}

// New returns a bot for the rules. A nil opts is the defaults.
func New[S any, M comparable](r match.Rules[S, M], opts *Options[S, M]) *Bot[S, M] {
	var o Options[S, M]
	if opts != nil {
		o = *opts
	}
	if !(o.Exploration >= 0) || math.IsInf(o.Exploration, 1) {
		panic("cgt: Options.Exploration must be finite and not negative")
	}
	c := montecarlo.Config[S, M]{
		Evaluate: o.Evaluate, Playout: o.Playout, Exploration: o.Exploration,
		Rand: o.Rand, Workers: o.Workers, MaxMemory: o.MaxMemory,
	}
	if o.Progress != nil {
		c.Progress = func(best montecarlo.Ranked[M]) { o.Progress(advice(best)) }
	}
	return &Bot[S, M]{search: montecarlo.New(referee.NewRules[S, M](r), c)}
}

// Think returns the best move that it finds within the limit, or sooner once it has proved the
// position. The move is legal however short the limit, and the match is left as it was.
//
// The advice's Score is the mover's share of wins, from 0 to 1. A draw is shared among the
// players. Its Effort counts the simulations of the move, those kept from earlier calls included.
//
// If the context ends, Think returns the best move so far with the context's error. It returns
// [cgt.ErrGameOver] at an end, and [cgt.ErrIllegalMove] where chance is to move.
func (b *Bot[S, M]) Think(ctx context.Context, m *match.Match[S, M], limit Limit) (match.Advice[M], error) {
	ranked, err := b.run(ctx, m, limit, false)
	if len(ranked) == 0 {
		return match.Advice[M]{}, err
	}
	return ranked[0], err
}

// Rank is like [Bot.Think], but returns every move, the best first, and stops early only once it
// has proved them all. Unproved moves are in order of their Effort, and none is given a higher Score
// than the one before it: the score of a move that was seldom tried is mostly luck.
func (b *Bot[S, M]) Rank(ctx context.Context, m *match.Match[S, M], limit Limit) ([]match.Advice[M], error) {
	return b.run(ctx, m, limit, true)
}

// Player returns a player that thinks within the limit at each turn, and makes an only move at once.
func (b *Bot[S, M]) Player(limit Limit) match.Player[S, M] {
	return func(ctx context.Context, m *match.Match[S, M]) (M, error) {
		if move, ok := (*referee.Match[S, M])(m).OnlyMove(); ok {
			return move, ctx.Err()
		}
		best, err := b.Think(ctx, m, limit)
		return best.Move, err
	}
}

func (b *Bot[S, M]) run(ctx context.Context, m *match.Match[S, M], limit Limit, everyMove bool) ([]match.Advice[M], error) {
	if b.guard.Enter("Bot") {
		panic("cgt: overlapping calls; a Bot may not be called from its own rules or options")
	}
	defer b.guard.Leave(false)
	if limit == (Limit{}) {
		limit.Simulations = defaultSimulations
	}
	request := montecarlo.Request{Time: limit.Time, Simulations: limit.Simulations, EveryMove: everyMove}
	ranked, err := b.search.Run(ctx, (*referee.Match[S, M])(m), request)
	var all []match.Advice[M]
	for _, r := range ranked {
		all = append(all, advice(r))
	}
	return all, err
}

func advice[M comparable](r montecarlo.Ranked[M]) match.Advice[M] {
	return match.Advice[M]{Move: r.Line[0], Line: r.Line, Score: r.Score, Outcome: cgt.Outcome(r.Outcome), Effort: r.Effort}
}
