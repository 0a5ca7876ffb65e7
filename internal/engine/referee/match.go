package referee

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/cgt/cgt/internal/engine/rules"
	"github.com/cgt/cgt/internal/job"
)

// Laws are the two rules that a match adds to those of its game.
type Laws struct {
	DrawAt   int // a position that comes so many times ends the match in a draw
	MaxMoves int
}

// DrawAt is the Laws.DrawAt of every match.Match.
const DrawAt = 3

// A Match is a game in progress. A call that fails or panics leaves it as it was.
// Its slices and positions are only for reading, and only until it next changes.
type Match[S any, M comparable] struct {
	history[S, M]
	laws      Laws
	now, next *state[S, M] // a change is made in next, and then the two are swapped

	guard    job.Guard
	changing atomic.Bool
}

// A state is a position with what the rules say of it.
type state[S any, M comparable] struct {
	position S
	listed   []M
	turn     int // 0 at an end
	winner   int // Draw unless there is one
}

// New returns a match that stands at a copy of start.
func New[S any, M comparable](r *Rules[S, M], start *S, laws Laws) (*Match[S, M], error) {
	if err := r.Err(); err != nil {
		return nil, err
	}
	m := &Match[S, M]{history: newHistory(r), laws: laws, now: new(state[S, M]), next: new(state[S, M])}
	if err := job.Catch(func() {
		r.Copy(&m.now.position, start)
		m.examine(m.now)
		m.push(&m.now.position, m.now.turn)
	}); err != nil {
		return nil, err
	}
	return m, nil
}

// Clone returns a match that has come the same way, and goes on apart.
func (m *Match[S, M]) Clone() *Match[S, M] {
	now := *m.now
	now.position, now.listed = m.rules.Clone(&m.now.position), slices.Clone(now.listed)
	return &Match[S, M]{history: m.clone(), laws: m.laws, now: &now, next: new(state[S, M])}
}

// examine fills in what the rules say of a position.
func (m *Match[S, M]) examine(s *state[S, M]) {
	s.listed = m.rules.List(s.listed, &s.position)
	m.rules.MustEqualThemselves(&s.position, s.listed)
	if len(s.listed) > 0 {
		s.turn, s.winner = m.rules.Turn(&s.position), Draw
	} else {
		s.turn, s.winner = 0, m.rules.Winner(&s.position)
	}
}

// Checked returns m. It panics if New did not make m, or if another goroutine is changing it.
func (m *Match[S, M]) Checked() *Match[S, M] {
	if m == nil || m.rules == nil {
		panic("cgt: a Match must come from match.New")
	}
	if m.changing.Load() {
		m.guard.Leave(m.guard.Enter("Match"))
	}
	return m
}

// Guard returns what a call that changes the match must hold.
func (m *Match[S, M]) Guard() *job.Guard { return &m.Checked().guard }

// Rules returns the rules that the match was made with.
func (m *Match[S, M]) Rules() *Rules[S, M] { return m.rules }

// Now returns the present position.
func (m *Match[S, M]) Now() *S { return &m.now.position }

// Listed returns the moves as the rules list them, repeats included. There is none once the match is over.
func (m *Match[S, M]) Listed() []M { return m.now.listed }

// Distinct returns the moves without repeats, in a slice of the caller's.
func (m *Match[S, M]) Distinct() []M { return rules.Distinct(m.now.listed) }

// Over reports whether the match has ended.
func (m *Match[S, M]) Over() bool { return len(m.now.listed) == 0 }

// Turn returns the player to move, or Chance. It is 0 once the match is over.
func (m *Match[S, M]) Turn() int { return m.now.turn }

// Winner returns the winner or Horizon, and otherwise Draw.
func (m *Match[S, M]) Winner() int { return m.now.winner }

// Play makes a move.
func (m *Match[S, M]) Play(move M) error {
	if err := m.canGoOn(); err != nil {
		return err
	}
	if !slices.Contains(m.now.listed, move) {
		return m.rules.Blame(m.Now(), job.ErrIllegalMove, "the rules do not list the move "+Name(move))
	}
	m.changing.Store(true)
	defer m.changing.Store(false)
	return job.Catch(func() {
		next := m.next
		m.rules.Copy(&next.position, m.Now())
		m.rules.Game.Play(&next.position, move)
		m.examine(next)
		m.push(&next.position, next.turn)
		m.moves = append(m.moves, move)
		if int(m.last().times) >= m.laws.DrawAt {
			next.listed, next.turn = next.listed[:0], 0
		}
		m.now, m.next = next, m.now
	})
}

// Undo takes back the last move, if there is one.
func (m *Match[S, M]) Undo() bool {
	if len(m.moves) == 0 {
		return false
	}
	m.changing.Store(true)
	defer m.changing.Store(false)
	m.restore(&m.next.position, len(m.moves)-1)
	m.examine(m.next)
	m.pop()
	m.now, m.next = m.next, m.now
	return true
}

func (m *Match[S, M]) canGoOn() error {
	if !m.Over() && len(m.moves) >= m.laws.MaxMoves {
		return fmt.Errorf("%w: the match has not ended after %d moves; have the rules end a game that goes on so long", job.ErrLimit, len(m.moves))
	}
	return m.NotOver()
}

// NotOver returns ErrGameOver if the match has ended.
func (m *Match[S, M]) NotOver() error {
	if m.Checked().Over() {
		return m.rules.Blame(m.Now(), job.ErrGameOver, "there is no move to make")
	}
	return nil
}

// PlayerToMove returns the error for a player who is asked to move at an end or in place of chance.
func (m *Match[S, M]) PlayerToMove() error {
	if m.Checked().Turn() == Chance {
		return m.rules.Blame(m.Now(), job.ErrIllegalMove, "the next move is chance's, not a player's; Match.Run and match.RandomPlayer draw it")
	}
	return m.NotOver()
}

// OnlyMove returns the move of a player who has no choice.
func (m *Match[S, M]) OnlyMove() (move M, ok bool) {
	listed := m.Checked().Listed()
	if m.Over() || m.Turn() == Chance || slices.ContainsFunc(listed, func(other M) bool { return other != listed[0] }) {
		return move, false
	}
	return listed[0], true
}

// Name returns a move as text for a message.
func Name[M comparable](move M) string { return rules.Brief(move) }
