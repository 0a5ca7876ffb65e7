package montecarlo

import "github.com/cgt/cgt/internal/engine/referee"

// backUp gives each move of the path its player's reward, and passes the leaf's
// proof up as far as it goes. So many plies of the trace are of the path.
func (w *worker[S, M]) backUp(winner int, below proof, traced int) {
	p, share, repeats := &w.policy, w.drawShare(), false
	if winner != estimated {
		p.learn(winner, share)
	}
	p.markFirstMoves(traced)
	for i := len(w.path) - 1; i >= 0; i-- {
		s := &w.path[i]
		n, e := s.node, s.edge
		reward := s.reward(winner, share)
		if repeats {
			// A position that comes twice is halfway to a draw: a bot that is ahead shuns it.
			reward = (reward + share) / 2
		}
		w.tree.lock(n)
		if n.turn != referee.Chance {
			w.adaptBias(&e.tally, float32(reward))
			p.usages[e.slot].firstBy = 0 // the edge has this visit as a real one
			n.updateAMAF(p.usages, float32(reward))
			p.usages[e.slot].firstBy = uint8(n.turn + 1)
			e.wins += reward
		}
		below = n.learnProof(e, below)
		w.tree.unlock(n)
		repeats = repeats || n.repeated
		if s.drawIsBetter {
			winner = referee.Draw
		}
	}
	w.path = w.path[:0]
}

// reward returns what the mover gets.
func (s *step[M]) reward(winner int, drawShare float64) float64 {
	switch winner {
	case estimated:
		return s.estimate
	case referee.Draw:
		return drawShare
	}
	return float64(oneIf(winner == s.node.turn)) / one
}

// updateAMAF gives the reward to each move that the node's player was the first to make later on.
func (n *node[M]) updateAMAF(usages []usage, reward float32) {
	mover, gains := uint8(n.turn+1), [2]amafTally{1: {1, reward}}
	for i := range n.edges {
		e := &n.edges[i]
		var made uint8 // an index, since a branch here would be a coin toss
		if usages[e.slot].firstBy == mover {
			made = 1
		}
		e.amaf.visits += gains[made&1].visits
		e.amaf.wins += gains[made&1].wins
	}
}

// adaptBias takes a step of gradient descent on the error with which an edge's value foretold
// a reward. So AMAF is trusted where it predicts, as in Hex, and ignored where it misleads, as in Kalah.
func (w *worker[S, M]) adaptBias(t *tally, reward float32) {
	before := tally{t.visits - 1, t.wins, t.amaf} // without the virtual loss
	value, weight := before.blend(w.bias)
	visits := float32(before.visits)
	slope := (value*visits - float32(t.wins)) * (weight - 1) / (visits*weight + t.amaf.visits)
	w.bias = min(max(w.bias*(1-biasRate*(reward-value)*slope), minBias), maxBias)
}
