package montecarlo

// What a worker learns of moves, wherever they are played, to guide its playouts:
//
//   - MAST (Finnsson and Björnsson), each move's recent average reward;
//   - the last good reply to each move, with forgetting (Baier and Drake).
//
// Both go by a key, made of the move, its player, and how often the move has been made before in the
// game. That count tells the cells of a column apart, in a game where a move names only the column.
//
// Such knowledge is worthless where a move's worth depends on when it is played, and it is not free.
// So some playouts are trials, in which one player is guided and the rest are not. Unless that player
// gains enough, the other playouts are uniform and keep no trace.

import "github.com/cgt/cgt/internal/engine/referee"

const (
	one = 1 << 24 // a reward of 1, as a value

	// The guided player of a playout that is no trial.
	everyone = -1
	nobody   = -2

	// Odd steps that keep the keys of one move apart.
	countStep, playerStep = 397, 1103

	// trialMemory is about how many trials are remembered. They come more often until half as many are done.
	trialMemory = 256

	// maxTrace is the most plies of a playout that are guided and learnt from.
	maxTrace = 1024

	// A playout is cut off after minCutoff plies more than cutoffFactor times the usual length.
	// One in longEvery may be that many times longer, so that long games are found out.
	minCutoff, cutoffFactor, longEvery, maxCutoff = 200, 4, 32, 1 << 18
)

// A ply is a player's move in a simulation.
type ply struct {
	slot, key uint16
	player    int32
}

// A usage is what the game and the present simulation have done with a move.
type usage struct {
	times   uint8
	firstBy uint8 // during a back-up, the player plus 1 who made it first after the node at hand
}

// A lesson is what has been learnt of a key.
type lesson struct {
	value int32  // the reward, less the player's mean
	reply uint32 // the last that won: its player plus 1 above 16 bits of slot, or 0
}

type policy struct {
	trace   []ply
	usages  []usage  // by slot
	lessons []lesson // by key
	means   [8]int32 // each player's recent reward; further players share them

	guided              int     // a player, everyone or nobody
	advantage, variance float32 // sums over recent trials, which start as if guidance had won some

	playouts, trials uint32
	length           int // of recent playouts that ended
}

func newPolicy(slots int) policy {
	p := policy{usages: make([]usage, slots), lessons: make([]lesson, slots), advantage: 8, variance: 8}
	for i := range p.means {
		p.means[i] = one / 2
	}
	return p
}

// start sets how often each move has been made up to the root.
func (p *policy) start(played []usage) {
	copy(p.usages, played)
	p.trace = p.trace[:0]
}

// rewind goes back to the root.
func (p *policy) rewind() {
	for _, t := range p.trace {
		u := &p.usages[t.slot]
		*u = usage{times: u.times - 1}
	}
	p.trace, p.guided = p.trace[:0], nobody
}

// key returns the key of a move that a player makes next.
func (w *worker[S, M]) key(slot uint16, player int) uint16 {
	p := &w.policy
	return (slot + uint16(p.usages[slot].times)*countStep + uint16(player)*playerStep) & uint16(len(p.lessons)-1)
}

// record adds a move to the trace.
func (w *worker[S, M]) record(slot uint16, player int) {
	p := &w.policy
	p.trace = append(p.trace, ply{slot, w.key(slot, player), int32(player)})
	p.usages[slot].times++
}

// beginPlayout chooses who is guided, and returns the most plies that the playout may have.
func (p *policy) beginPlayout(players int) (cutoff int) {
	p.playouts++
	if p.playouts%trialEvery == 0 || p.trials < trialMemory/2 && p.playouts%4 == 0 {
		p.guided = int(p.trials % uint32(players))
		p.trials++
	} else if p.pays() {
		p.guided = everyone
	}
	cutoff = minCutoff + cutoffFactor*p.length
	if p.playouts%longEvery == 1 {
		cutoff *= longEvery
	}
	return min(cutoff, maxCutoff)
}

// pays reports whether guiding playouts is worth its time.
func (p *policy) pays() bool { return p.advantage >= minAdvantage*p.variance }

// ended takes note of a playout that reached an end.
func (p *policy) ended(plies int) { p.length += (plies - p.length) / 8 }

// learn takes the result of the simulation in the trace.
func (p *policy) learn(winner int, drawShare float64) {
	var gains [len(p.means)]int32 // of a player who has not won
	for player := range p.means {
		var reward int32
		if winner == referee.Draw {
			reward = int32(drawShare * one)
		}
		gains[player] = reward - p.means[player]
		p.means[player] += gains[player] >> 6
	}
	if winner >= 0 {
		p.means[winner%len(p.means)] += one >> 6
	}
	if p.guided == nobody {
		return
	}
	if p.guided != everyone {
		gain := float32(gains[p.guided%len(gains)]+oneIf(p.guided == winner)) / one
		p.advantage += gain - p.advantage/trialMemory
		p.variance += gain*gain - p.variance/trialMemory
	}
	before := new(lesson)
	for _, t := range p.trace {
		l, won := &p.lessons[t.key], int(t.player) == winner
		l.value += (gains[t.player&7] + oneIf(won) - l.value) >> valueShift
		// A reply is kept when it wins and forgotten when it fails. These compile to no branch.
		reply, made := before.reply, uint32(t.player+1)<<16|uint32(t.slot)
		if reply == made {
			reply = 0
		}
		if won {
			reply = made
		}
		before.reply = reply
		before = l
	}
	if n := len(p.trace); n >= 2 && int(p.trace[n-1].player) == winner {
		p.rewardFinish(p.trace[n-1], p.trace[n-2].player)
	}
}

// rewardFinish favours the move that won a game, both for its player and for the one who could have made it before.
func (p *policy) rewardFinish(last ply, previous int32) {
	blocking := (last.key + uint16(previous-last.player)*playerStep) & uint16(len(p.lessons)-1)
	p.lessons[last.key].value += fixed(finishBonus) >> valueShift
	// This lesson fades only when the move is made, so it needs a ceiling.
	p.lessons[blocking].value = min(p.lessons[blocking].value+fixed(blockBonus)>>valueShift, 2*one)
}

func fixed(reward float64) int32 { return int32(reward * one) }

func oneIf(won bool) (reward int32) {
	if won {
		reward = one
	}
	return reward
}

// markFirstMoves marks who made each move first, going back from the end of the trace to a ply.
func (p *policy) markFirstMoves(from int) {
	for i := len(p.trace) - 1; i >= from; i-- {
		p.usages[p.trace[i].slot].firstBy = uint8(p.trace[i].player + 1)
	}
}
