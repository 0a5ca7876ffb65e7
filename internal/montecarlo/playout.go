package montecarlo

import (
	"math"
	"slices"

	"github.com/cgt/cgt/internal/engine/referee"
)

// estimated stands for the winner of a simulation that Evaluate has ended.
const estimated = referee.Draw - 1

// playOut plays on from the end of the path, and returns the winner, referee.Draw or estimated.
// If the game is over there already, it says so in leaf.
func (w *worker[S, M]) playOut(leaf *proof) (winner int) {
	game, s, p := w.rules.Game, &w.position, &w.policy
	cutoff := p.beginPlayout(int(w.players.Load()))
	if w.Playout != nil {
		p.guided = everyone // so it is traced for AMAF
	}
	uniform := p.guided == nobody && w.Evaluate == nil && !w.sawRepeats
	for ply := range cutoff {
		w.poll(ply)
		moves := game.AppendMoves(w.moves[:0], s)
		if len(moves) == 0 {
			winner = w.rules.Winner(s)
			if ply == 0 {
				*leaf = proof{endings: endingOf(winner)}
			}
			p.ended(ply)
			return max(winner, referee.Draw) // a horizon is a draw
		}
		if len(moves) > cap(w.moves) {
			w.moves = make([]M, 0, 2*len(moves))
		}
		if uniform { // so it does not matter whose turn it is
			game.Play(s, moves[w.below(len(moves))])
			continue
		}
		turn := game.Turn(s)
		if w.sawRepeats && turn != referee.Chance {
			moves = w.distinct(moves)
		}
		switch {
		case turn < referee.Chance:
			w.rules.FailTurn(s, turn)
		case turn != referee.Chance && w.Evaluate != nil:
			w.evaluate()
			return estimated
		case turn != referee.Chance && w.Playout != nil:
			game.Play(s, w.askPlayout(moves, turn))
		case turn == referee.Chance || p.guided == nobody || len(p.trace) >= maxTrace:
			game.Play(s, moves[w.below(len(moves))])
		default:
			i, slot := w.choose(moves, turn)
			w.record(slot, turn)
			game.Play(s, moves[i])
		}
	}
	return referee.Draw
}

// choose returns the place and the slot of a player's move: the last good reply, or
// else the best by MAST of a few that are drawn at random, which is cheaper than weighing them all.
func (w *worker[S, M]) choose(moves []M, turn int) (int, uint16) {
	p, lot := &w.policy, w.Uint64()
	entrants := minEntrants + len(moves)/movesPerEntrant
	if len(moves) == 1 || p.guided != everyone && p.guided != turn {
		entrants = 1
	} else if reply := p.lessons[p.trace[len(p.trace)-1].key].reply; int(reply>>16) == turn+1 && int(lot&255) < replyChance {
		if i := w.slots.find(moves, uint16(reply)); i >= 0 {
			return i, uint16(reply)
		}
	}
	// The value, the place and the slot share a word, so that finding the best takes no branch.
	best := int64(math.MinInt64)
	for range entrants {
		i := lot >> 32 * uint64(len(moves)) >> 32
		lot *= golden
		var slot uint16
		if w.slots.isWord {
			slot = w.slots.ofHash(hashWord(&moves[i])) // spares a call
		} else {
			slot = w.slots.of(&moves[i])
		}
		best = max(best, int64(p.lessons[w.key(slot, turn)].value>>12)<<48|int64(i)<<16|int64(slot))
	}
	return int(uint32(best >> 16)), uint16(best)
}

// distinct returns the moves without repeats, in w.moves.
func (w *worker[S, M]) distinct(moves []M) []M {
	w.listEdges(moves)
	w.moves = w.moves[:0]
	for i := range w.edges {
		w.moves = append(w.moves, w.edges[i].move)
	}
	return w.moves
}

// askPlayout returns the move that the user's Playout chooses.
func (w *worker[S, M]) askPlayout(moves []M, turn int) M {
	// The list may be the game's own, and Playout may both call the game and reorder what it is given.
	w.moves = append(w.moves[:0], moves...)
	w.offered = append(w.offered[:0], moves...)
	move := w.Playout(&w.position, w.offered, w.rng)
	i := slices.Index(w.moves, move)
	if i < 0 {
		w.rules.Invalid(&w.position, "Playout chose %s, which is not one of the moves", referee.Name(move))
	}
	if len(w.policy.trace) < maxTrace {
		w.record(w.slots.of(&w.moves[i]), turn)
	}
	return move
}

// evaluate asks the user's Evaluate about each player who has moved on the path.
func (w *worker[S, M]) evaluate() {
	for i := range w.path {
		s := &w.path[i]
		player := s.node.turn
		if player == referee.Chance {
			continue
		}
		if earlier := w.lastStepOf(player, i); earlier != nil {
			s.estimate = earlier.estimate
			continue
		}
		s.estimate = w.Evaluate(&w.position, player)
		if !(s.estimate >= 0 && s.estimate <= 1) {
			w.rules.Invalid(&w.position, "Evaluate gave %v for player %d, which is not a chance from 0 to 1", s.estimate, player)
		}
	}
}
