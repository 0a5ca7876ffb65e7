// A player who has proved a score must not trade it for an estimate on a later move. But the table also holds
// bounds that were proved in passing and say little, such as that some move loses no more than all there is.
// So a call keeps to a bound only if it wins, or if it is what the last call's proof has left to be gained.

package alphabeta

// maxReplies is the most moves of the other player that are followed in search of the next position.
const maxReplies = 1 << 12

// A promise is a move that was proved to be worth at least some score.
type promise[S, M comparable] struct {
	from  node[S, M]
	move  int32
	score int64
}

// promise takes note of what has been proved of the root, if the next call should keep to that.
func (r *root[S, M]) promise(keep bool) {
	r.promised = nil
	if keep && r.move >= 0 && r.whole() && r.lo == r.rules.clamp(r.lo) { // a mate score speaks for itself
		r.promised = &promise[S, M]{r.key, int32(r.move), r.lo}
	}
}

// keepsPromise reports whether the root follows from the promised move by the other player's
// moves alone, or is where that was made, and has a move that is proved to gain what is left.
func (r *root[S, M]) keepsPromise(inTime func() bool) bool {
	p := r.promised
	if p == nil || r.move < 0 {
		return false
	}
	if p.from.position == r.key.position {
		return r.lo >= p.score
	}
	queue, left := []promise[S, M]{*p}, maxReplies
	for mine := true; len(queue) > 0 && inTime(); queue, mine = queue[1:], false {
		var n node[S, M]
		_, _, over := r.rules.play(&queue[0].from, queue[0].move, &n)
		score := r.rules.scoreAfter(&n, queue[0].score)
		if mine == (n.flip == 0) { // it is the promiser's turn
			if r.rules.key(n.position) == r.key.position && r.lo >= score {
				return true
			}
			continue
		}
		if !over {
			r.rules.list(&n)
		}
		for i := 0; i < len(n.moves) && left > 0; i, left = i+1, left-1 {
			queue = append(queue, promise[S, M]{n, int32(i), score})
		}
	}
	return false
}
