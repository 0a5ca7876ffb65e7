package alphabeta

// A node is a position, with the move that led to it and the moves from it.
type node[S, M comparable] struct {
	position S
	moves    []M   // once they are listed; the node owns the array
	gain     int32 // the points that the move scored
	flip     int8  // -1 if the move passed the turn, and 0 for an extra turn
	player   int8  // who is to move, under match rules
	measured bool  // its heap has been counted, and has not changed since
}

// worth returns what the move to n is worth to the player who made it, given the score of n.
// It leaves out the mate-distance adjustment.
func (n *node[S, M]) worth(score int64) int64 {
	return int64(n.gain) + (score ^ int64(n.flip)) - int64(n.flip)
}

// betaFor returns the beta at n that tells whether the move to n is worth beta. It leaves out the same.
func (n *node[S, M]) betaFor(beta int64) int64 {
	return ((beta - int64(n.gain)) ^ int64(n.flip)) - 2*int64(n.flip)
}

// own makes a list the moves of n. The rules may have outgrown its array, or returned one of their own.
func (n *node[S, M]) own(listed []M) {
	if len(listed) > cap(n.moves) {
		n.moves, n.measured = append(n.moves[:0], listed...), false
		return
	}
	n.moves = n.moves[:len(listed)]
	if len(listed) > 0 && &listed[0] != &n.moves[0] {
		copy(n.moves, listed)
	}
}
