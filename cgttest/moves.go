package cgttest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/engine/referee"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
	"github.com/cgt/cgt/internal/text/plain"
	"github.com/cgt/cgt/match"
)

// TestRules ends at either of these.
const (
	rulesGames = 1000
	rulesWork  = 2_000_000 // values and moves looked at
)

// TestRules checks rules that are told as moves:
//
//   - they answer the same twice, and the same move always leads to the same position;
//   - only Play changes a position;
//   - a copy equals its original, and shares nothing with it that Play changes;
//   - turns and winners are players, counted from 0.
//
// It plays up to 1,000 random games from start, fewer if they are long or the positions large, and gives
// one up where the rules refuse a position with [cgt.ErrLimit]. Its error names the moves that lead to
// the first position at fault.
func TestRules[S any, M comparable](r match.Rules[S, M], start S) error {
	c := &rulesChecker[S, M]{Rules: referee.NewRules[S, M](r), rng: rand.New(rand.NewPCG(1, 1)), lastPlayer: 1}
	if err := c.Err(); err != nil {
		return err
	}
	for game := 0; game < rulesGames && c.work < rulesWork; game++ {
		c.played = nil
		if err := passLimit(job.Catch(func() { c.playGame(&start) })); err != nil {
			return c.locate(err)
		}
	}
	// In very short games a player may win without having had a turn.
	if c.highestWinner > c.lastPlayer && c.longestGame > 2*min(c.highestWinner, 4) {
		return c.highestWinnerFault
	}
	return nil
}

type rulesChecker[S any, M comparable] struct {
	*referee.Rules[S, M]
	rng    *rand.Rand
	work   int
	played []M // in this game

	now, reused S // reused is an earlier copy
	before      S // now, as it was when its checks began
	snapshot    raw.Snapshot

	lastPlayer, longestGame, highestWinner int
	highestWinnerFault                     error
}

// A verdict is what the rules say of a position.
type verdict[M comparable] struct {
	moves  []M
	player int // to move if there are moves, and else the winner
}

// locate adds the moves of this game to an error.
func (c *rulesChecker[S, M]) locate(err error) error {
	place := "at the start"
	if len(c.played) > 0 {
		place = "after the moves " + plain.Line(fmt.Sprint(c.played))
	}
	if blamed, ok := errors.AsType[*cgt.PositionError](err); ok {
		return &cgt.PositionError{Position: blamed.Position, Err: fmt.Errorf("%w, %s", blamed.Err, place)}
	}
	return fmt.Errorf("%w, %s", err, place)
}

func (c *rulesChecker[S, M]) playGame(start *S) {
	c.snapshot = c.take(start)
	c.now = c.Clone(start)
	c.mustHold(start, start, c.snapshot, "Copy must not change src, but it changed %s")
	c.mustHold(start, &c.now, c.snapshot, "Copy must make dst equal to src, but %s differs")
	for len(c.played) < stepsPerGame && c.work < rulesWork {
		c.snapshot = c.take(&c.now)
		c.before = c.Clone(&c.now)
		c.mustBeUnchanged("Copy")
		first := c.ask(0)
		c.askAgain(first)
		if len(first.moves) == 0 {
			c.noteWinner(first.player)
			return
		}
		c.lastPlayer = max(c.lastPlayer, first.player)
		c.played = append(c.played, c.checkPlay(first))
		c.longestGame = max(c.longestGame, len(c.played))
	}
}

func (c *rulesChecker[S, M]) noteWinner(winner int) {
	if winner > c.highestWinner {
		c.highestWinner = winner
		c.highestWinnerFault = c.locate(c.Blame(&c.now, cgt.ErrInvalidGame,
			fmt.Sprintf("Winner must give a player, counted from 0 as by Turn, but it gave %d, who never has a turn", winner)))
	}
}

// ask puts the position to the rules, with so much used room for its moves.
func (c *rulesChecker[S, M]) ask(room int) (v verdict[M]) {
	dst := make([]M, room)
	if room > 0 && len(c.played) > 0 {
		dst = slices.Repeat(c.played[:1], room)
	}
	v.moves = slices.Clone(c.Game.AppendMoves(dst[:0], &c.now))
	clear(dst)
	c.work += len(v.moves)
	c.mustBeUnchanged("AppendMoves")
	c.MustEqualThemselves(&c.now, v.moves)
	if len(v.moves) > 0 {
		v.player = c.Turn(&c.now)
		c.mustBeUnchanged("Turn")
	} else {
		v.player = c.Winner(&c.now)
		c.mustBeUnchanged("Winner")
	}
	return v
}

func (c *rulesChecker[S, M]) askAgain(first verdict[M]) {
	switch again := c.ask(len(first.moves) + 1); {
	case !slices.Equal(again.moves, first.moves):
		c.Invalid(&c.before, "AppendMoves must answer the same twice, but gave %s and then %s", show(first.moves), show(again.moves))
	case again.player == first.player:
	case len(first.moves) > 0:
		c.Invalid(&c.before, "Turn must answer the same twice, but gave %d and then %d", first.player, again.player)
	default:
		c.Invalid(&c.before, "Winner must answer the same twice, but gave %s and then %s", winnerName(first.player), winnerName(again.player))
	}
}

func winnerName(winner int) string {
	if winner < 0 {
		return "a draw"
	}
	return fmt.Sprint("player ", winner)
}

// checkPlay makes one move in two copies, and then another in the position itself, which it returns.
// Two different moves show slices that append to one array.
func (c *rulesChecker[S, M]) checkPlay(v verdict[M]) (own M) {
	move, own := v.moves[c.rng.IntN(len(v.moves))], v.moves[c.rng.IntN(len(v.moves))]
	var fresh S
	var results []raw.Snapshot
	for _, dst := range []*S{&fresh, &c.reused} {
		c.Copy(dst, &c.now)
		c.mustHold(&c.before, dst, c.snapshot, "Copy must make dst equal to src, whatever it held before, but %s differs")
		c.Game.Play(dst, move)
		c.mustNotShare(&c.now, c.snapshot, move)
		results = append(results, c.take(dst))
	}
	if part := results[0].Difference(results[1]); part != "" {
		c.Invalid(&c.before, "Play must do the same twice, and leave dice to match.Chance, but after the move %s %s differs", show(move), part)
	}
	c.askAgain(v) // in case the rules keep part of the position in themselves
	c.Game.Play(&c.now, own)
	c.mustNotShare(&fresh, results[0], own)
	c.mustNotShare(&c.reused, results[1], own)
	return own
}

func (c *rulesChecker[S, M]) take(s *S) raw.Snapshot {
	snapshot := raw.TakeSnapshot(s)
	c.work += snapshot.Work + 10
	return snapshot
}

// mustHold ends the job, and blames a position, unless s holds what it should. The law has a %s for the part that differs.
func (c *rulesChecker[S, M]) mustHold(blamed, s *S, want raw.Snapshot, law string) {
	if part := c.take(s).Difference(want); part != "" {
		c.Invalid(blamed, law, part)
	}
}

func (c *rulesChecker[S, M]) mustBeUnchanged(method string) {
	c.mustHold(&c.before, &c.now, c.snapshot, "only Play may change a position, but "+method+" changed %s")
}

// mustNotShare ends the job if a move in another copy has changed s.
func (c *rulesChecker[S, M]) mustNotShare(s *S, want raw.Snapshot, move M) {
	if part := c.take(s).Difference(want); part != "" {
		c.Invalid(&c.before, "a copy must share nothing that Play changes, but the move %s in one copy changed %s in another", show(move), part)
	}
}
