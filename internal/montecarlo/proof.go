package montecarlo

// Proofs, after Winands, Björnsson and Saito's MCTS-Solver, for any number of players and for
// chance. What is proved of a position is the set of ways in which best play from it can end.
// The set names the winners themselves, so no value is ever negated, and an extra turn is no special case.

import (
	"math/bits"

	"github.com/cgt/cgt/internal/engine/referee"
)

// endings is a set of ways in which a game can end. Bit p is a win of player p.
type endings uint32

const (
	provablePlayers = 30

	drawn endings = 1 << provablePlayers
	// calledDrawn is a draw by repetition or at a horizon. It ends the match, but proves nothing about the position.
	calledDrawn = drawn << 1
	anyDraw     = drawn | calledDrawn
	unknown     = ^endings(0)
)

// winOf returns the set of a player's win alone. It is empty for chance and for a player with no bit.
func winOf(player int) endings {
	if uint(player) >= provablePlayers {
		return 0
	}
	return 1 << player
}

// endingOf returns the set for an end, given what referee says of its winner.
func endingOf(winner int) endings {
	switch {
	case winner == referee.Draw:
		return drawn
	case winner == referee.Horizon:
		return calledDrawn
	case winner >= provablePlayers:
		return unknown
	}
	return winOf(winner)
}

func (e endings) within(others endings) bool { return e&^others == 0 }

// settled reports whether every player's reward is known.
func (e endings) settled() bool { return e&(e-1) == 0 || e == anyDraw }

// lostBy reports whether another player is sure to win.
func (e endings) lostBy(player int) bool { return e&(winOf(player)|anyDraw) == 0 }

// openTo reports whether a player who can move here has anything left to find out.
func (e endings) openTo(player int) bool { return !e.settled() && !e.lostBy(player) }

// winner returns the winner of a settled position, or referee.Draw.
func (e endings) winner() int {
	if e.within(anyDraw) {
		return referee.Draw
	}
	return bits.TrailingZeros32(uint32(e))
}

// A proof is what is known of a position.
type proof struct {
	endings endings
	// plies is the length of the proof. It falls with each best move, so a player who follows it finishes the game.
	plies uint16
}

// learnProof records what is known of the position that e leads to. It returns what is then known of n.
func (n *node[M]) learnProof(e *edge[M], p proof) proof {
	if p.endings.within(e.endings) && (p.endings != e.endings || p.plies < e.plies) {
		e.proof = p
		n.prove()
	}
	return n.proof
}

// prove derives what is known of n from its edges.
func (n *node[M]) prove() {
	win := winOf(n.turn)
	var all, unlost endings
	var canAvoidLoss bool
	var longest uint16
	quickest := ^uint16(0)
	for i := range n.edges {
		e := &n.edges[i]
		if e.endings == win {
			quickest = min(quickest, e.plies)
		}
		all |= e.endings
		if !e.endings.lostBy(n.turn) {
			unlost |= e.endings
		}
		canAvoidLoss = canAvoidLoss || e.endings.within(win|anyDraw)
		longest = max(longest, e.plies)
	}
	switch {
	case quickest <= longest:
		n.endings, n.plies = win, quickest+1
	case canAvoidLoss && n.turn != referee.Chance:
		n.endings, n.plies = unlost, longest+1
	default:
		n.endings, n.plies = all, longest+1
	}
}
