package main

import "github.com/cgt/cgt/minimax"

const maxPits = 6

// A board has the mover's pits and the other's, each in the order of sowing.
type board struct{ mine, theirs [maxPits]uint8 }

// kalah is the game with so many pits a side, as a minimax.Scored: seeds in a store are
// gains and leave the position, and a move that ends there earns another.
type kalah struct{ pits int }

func (g kalah) start(seeds uint8) (b board) {
	for pit := range g.pits {
		b.mine[pit], b.theirs[pit] = seeds, seeds
	}
	return b
}

func (b *board) count() (mine, theirs int) {
	for pit := range maxPits {
		mine += int(b.mine[pit])
		theirs += int(b.theirs[pit])
	}
	return mine, theirs
}

// Over ends the game when a side is empty. The other side's seeds go to its owner.
func (kalah) Over(b board) (score int, over bool) {
	mine, theirs := b.count()
	return mine - theirs, mine == 0 || theirs == 0
}

// AppendMoves lists the likeliest moves first: extra turns, then by gain, then nearest the store.
func (g kalah) AppendMoves(dst []minimax.Move[board], b board) []minimax.Move[board] {
	for pit := g.pits - 1; pit >= 0; pit-- {
		if b.mine[pit] == 0 {
			continue
		}
		dst = append(dst, g.sow(b, pit))
		for i := len(dst) - 1; i > 0 && promise(&dst[i]) > promise(&dst[i-1]); i-- {
			dst[i], dst[i-1] = dst[i-1], dst[i]
		}
	}
	return dst
}

func promise(m *minimax.Move[board]) int32 {
	if m.Again {
		return minimax.MaxScore
	}
	return m.Gain
}

// sow deals out a pit's seeds, round the mover's pits, the mover's store and the other's pits.
func (g kalah) sow(b board, pit int) minimax.Move[board] {
	var gain int32
	store, seeds := g.pits, b.mine[pit]
	b.mine[pit] = 0
	for range seeds {
		pit++
		switch {
		case pit == store:
			gain++
		case pit < store:
			b.mine[pit]++
		case pit <= store+g.pits:
			b.theirs[pit-store-1]++
		default:
			pit = 0
			b.mine[pit]++
		}
	}
	if pit == store {
		return minimax.Move[board]{To: b, Gain: gain, Again: true}
	}
	// A last seed in an empty pit of the mover's is stored, with any that face it.
	if pit < store && b.mine[pit] == 1 {
		facing := &b.theirs[g.pits-1-pit]
		gain += 1 + int32(*facing)
		b.mine[pit], *facing = 0, 0
	}
	return minimax.Move[board]{To: board{mine: b.theirs, theirs: b.mine}, Gain: gain}
}

// bounds says that a player can gain no more than the seeds in play.
func bounds(b board) (lo, hi int) {
	mine, theirs := b.count()
	return -mine - theirs, mine + theirs
}
