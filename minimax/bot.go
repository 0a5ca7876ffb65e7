package minimax

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/alphabeta"
	"github.com/cgt/cgt/internal/engine/referee"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/match"
)

// BotOptions tune a [Bot]. The zero value is ready to use.
type BotOptions[S, M comparable] struct {
	// Evaluate estimates the score of s, for the player to move, where the search stops; nil
	// estimates 0. It is asked only where there is a move, and must not change or keep s.
	Evaluate func(s *S) int

	// Noisy reports whether a move, such as a capture, changes the estimate too much to stop before it.
	// Past its depth the search goes on with such moves, and the mover may also stand pat on the estimate.
	Noisy func(s *S, m M) bool

	// Rand chooses among equal moves, so that games differ. Nil means the global source.
	// With a seeded one, one worker and no Limit.Time, the same calls give the same answers.
	Rand *rand.Rand

	// Workers and MaxMemory are as in [Options].
	Workers   int
	MaxMemory int64

	// Progress gets the best move at each depth that is finished. It must not use the Bot.
	Progress func(best match.Advice[M])
}

// A Bot chooses moves in matches of one game, by the search that an [Engine] uses. It is for two players,
// no chance and positions that need no Copy. For any other rules its calls return [cgt.ErrInvalidGame].
//
// It keeps its table between calls, and is right on any match of its rules: after an undo, in a new
// game, or after an error. It knows the history of the match, so it does not repeat a position when it
// is ahead. It is for one goroutine at a time, and panics at an overlapping call.
type Bot[S, M comparable] struct {
	rules   *referee.Rules[S, M]
	search  *alphabeta.Search[S, M]
	options BotOptions[S, M]
	guard   job.Guard
}

// NewBot returns a bot for the rules. Nil options are the defaults.
func NewBot[S, M comparable](r match.Rules[S, M], opts *BotOptions[S, M]) *Bot[S, M] {
	b := &Bot[S, M]{rules: referee.NewRules[S, M](r)}
	if opts != nil {
		b.options = *opts
	}
	o := &b.options
	b.search = alphabeta.NewMatch(b.rules, alphabeta.Options[S, M]{EvaluateAt: o.Evaluate, Noisy: o.Noisy, Workers: o.Workers, MaxMemory: o.MaxMemory})
	return b
}

// Think returns the best move that it finds within the limit, and leaves the match as it was. With no limit
// it searches until it has a proof. The Score of a proved win is [MaxScore] less the moves to it, that of a
// proved loss is the negative of that, and an estimate is within ±MaxScore/2. Effort is the nodes of the call.
//
// It gives a legal move however short the limit, and returns within about 5 ms of Limit.Time. If the context
// ends first, it returns the best move so far with the context's error. At an end it returns
// [cgt.ErrGameOver], and where chance is to move, [cgt.ErrIllegalMove].
func (b *Bot[S, M]) Think(ctx context.Context, m *match.Match[S, M], limit Limit) (match.Advice[M], error) {
	return best(b.advise(ctx, m, limit, alphabeta.Request[S, M]{}))
}

// Rank is Think for every distinct move, the best first. Each has its true score at one depth,
// not a bound, and so Rank takes longer than Think to reach that depth.
func (b *Bot[S, M]) Rank(ctx context.Context, m *match.Match[S, M], limit Limit) ([]match.Advice[M], error) {
	return b.advise(ctx, m, limit, alphabeta.Request[S, M]{Rank: true})
}

// Player returns a player that makes the move that Think gives, or an only move at once.
func (b *Bot[S, M]) Player(limit Limit) match.Player[S, M] {
	return func(ctx context.Context, m *match.Match[S, M]) (M, error) {
		state := (*referee.Match[S, M])(m)
		if move, ok := state.OnlyMove(); ok && b.check(state) == nil {
			return move, ctx.Err()
		}
		advice, err := best(b.advise(ctx, m, limit, alphabeta.Request[S, M]{Brief: b.options.Progress == nil}))
		return advice.Move, err
	}
}

// check returns why the bot cannot move in a match.
func (b *Bot[S, M]) check(state *referee.Match[S, M]) error {
	if b == nil || b.search == nil {
		panic("cgt: a Bot must come from minimax.NewBot")
	}
	if b.rules.NeedsCopy {
		return fmt.Errorf("%w: %s; %s", cgt.ErrInvalidGame, b.rules.WhyCopy(), alphabeta.MatchAdvice)
	}
	if turn := state.Checked().Turn(); turn > 1 {
		return b.rules.Blame(state.Now(), cgt.ErrInvalidGame, fmt.Sprintf("Turn gave %d; %s", turn, alphabeta.MatchAdvice))
	}
	return state.PlayerToMove()
}

func (b *Bot[S, M]) advise(ctx context.Context, m *match.Match[S, M], limit Limit, request alphabeta.Request[S, M]) ([]match.Advice[M], error) {
	state := (*referee.Match[S, M])(m)
	if err := b.check(state); err != nil {
		return nil, err
	}
	defer enter(&b.guard, "Bot")()
	request.Position, request.Rand = *state.Now(), b.options.Rand
	request.Time, request.Depth, request.Nodes = limit.Time, limit.Depth, limit.Nodes
	for position, times := range state.Seen() {
		request.History = append(request.History, *position)
		if times == referee.DrawAt-1 {
			request.Drawn = append(request.Drawn, *position)
		}
		if len(request.History) == alphabeta.MaxHistory {
			break
		}
	}
	if progress := b.options.Progress; progress != nil {
		request.Progress = func(a alphabeta.Answer[M]) { progress(adviceOf(a)) }
	}
	answers, err := b.search.Advise(ctx, request)
	var advice []match.Advice[M]
	for _, a := range answers {
		advice = append(advice, adviceOf(a))
	}
	return advice, err
}

func adviceOf[M comparable](a alphabeta.Answer[M]) match.Advice[M] {
	return match.Advice[M]{Move: a.Line[0], Line: a.Line, Score: float64(a.Score), Outcome: a.Outcome, Effort: a.Nodes}
}

func best[M comparable](advice []match.Advice[M], err error) (match.Advice[M], error) {
	if len(advice) == 0 {
		return match.Advice[M]{}, err
	}
	return advice[0], err
}
