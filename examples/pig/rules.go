package main

import "github.com/cgt/cgt/match"

const maxPlayers = 4

// pig is a race to a target. A player rolls a die as often as it likes and adds up the throws.
// To hold banks that sum and ends the turn. A throw of 1 ends the turn with nothing.
type pig struct{ players, target int }

type table struct {
	banked  [maxPlayers]int
	atStake int
	player  int
	rolling bool // the die is in the air
}

// A move is a player's choice or a face of the die, 1 to 6.
type move int

const (
	hold move = iota - 1
	roll
)

func (pig) Turn(t *table) int {
	if t.rolling {
		return match.Chance
	}
	return t.player
}

func (g pig) AppendMoves(dst []move, t *table) []move {
	switch {
	case t.rolling:
		return append(dst, 1, 2, 3, 4, 5, 6)
	case t.banked[t.player]+t.atStake >= g.target:
		return dst
	case t.atStake == 0:
		return append(dst, roll)
	}
	return append(dst, roll, hold)
}

func (g pig) Play(t *table, m move) {
	t.rolling = m == roll
	if m == hold {
		t.banked[t.player] += t.atStake
	}
	if m == hold || m == 1 {
		t.atStake, t.player = 0, (t.player+1)%g.players
	} else {
		t.atStake += int(m)
	}
}

func (pig) Winner(t *table) (int, bool) { return t.player, true }
