package montecarlo

import "github.com/cgt/cgt/internal/engine/referee"

// backUp gives each move of the path its player's reward, and passes the leaf's
// proof up as far as it goes. So many plies of the trace are of the path.
func (w *worker[S, M]) backUp(winner int, below proof, traced int) {
	share, repeats := w.drawShare(), false
	if winner != estimated {
		w.policy.learn(winner, share)
	}
	w.policy.markFirstMoves(traced)
	w.stem.simulations++
	isSample, keepStem := w.below(sampleEvery) == 0, w.stem.simulations < burst
	for i := len(w.path) - 1; i >= 0; i-- {
		s := &w.path[i]
		reward := s.reward(winner, share)
		if repeats {
			// A position that comes twice is halfway to a draw: a bot that is ahead shuns it.
			reward = (reward + share) / 2
		}
		repeats = repeats || s.node.repeated
		s.wins += reward
		if i == w.stem.length-1 && below.endings != unknown {
			keepStem = false
		}
		switch {
		case i >= w.stem.length:
			below = w.update(s, reward, 0, isSample, below)
		case !keepStem:
			below = w.update(s, reward, float64(burst-w.stem.simulations), true, below)
		}
		if s.canDraw && float64(s.value) < share {
			// The mover would take the draw, and tried this move only to learn more.
			winner = referee.Draw
		}
	}
	if !keepStem || w.stem.length == 0 {
		w.stem = stem{}
	}
	w.path = w.path[:w.stem.length]
}

// update gives an edge its step's rewards, of which the last is given, and takes back the visits that
// the step did not use. It returns what is known of the step's node, given what is known below it.
func (w *worker[S, M]) update(s *step[M], reward, unused float64, isSample bool, below proof) proof {
	n, e, usages := s.node, s.edge, w.policy.usages
	w.tree.lock(n)
	if n.turn != referee.Chance {
		if isSample && e.visits < stemVisits {
			w.bias = min(max(w.bias*(1-biasRate*e.biasGradient(w.bias, float32(reward))), minBias), maxBias)
		}
		if w.policy.guided != nobody && (isSample || n.visits < amafVisits) {
			usages[e.slot].firstBy = 0 // the edge has this visit as a real one
			n.updateAMAF(usages, float32(reward))
		}
		usages[e.slot].firstBy = uint8(n.turn + 1)
	}
	n.visits -= unused
	e.visits -= unused
	e.wins += s.wins
	known := n.learnProof(e, below)
	w.tree.unlock(n)
	return known
}

// reward returns what the mover gets.
func (s *step[M]) reward(winner int, drawShare float64) float64 {
	switch winner {
	case estimated:
		return s.estimate
	case referee.Draw:
		return drawShare
	case s.node.turn:
		return 1
	}
	return 0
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

// biasGradient returns how half the squared error with which a move's value foretold a reward grows with the
// logarithm of the bias. By descending it, AMAF is trusted where it predicts and ignored where it misleads.
func (e *edge[M]) biasGradient(bias, reward float32) float32 {
	before := edge[M]{tally: tally{e.visits - 1, e.wins, e.amaf}} // without the virtual loss
	value, weight := before.blend(bias)
	visits := float32(before.visits)
	slope := (value*visits - float32(e.wins)) * (weight - 1) / (visits*weight + e.amaf.visits)
	return (reward - value) * slope
}
