package referee

// Who would move next at an end. A cgt.Game gives its outcome for that player, but rules that are told
// as moves need not say: many leave the turn with the winner.
//
// Ends are sorted into kinds by what Turn and Winner give. The first end of each kind settles who is next
// at all of them, and each move to an end is checked against that. So a solver gets the right value or an
// error. That check must list the moves of every successor, to see whether it is an end. It is dropped once
// Turn has been right for long enough: every kind is then settled as Turn says, and Turn alone is checked.

import "sync/atomic"

// noTurn stands for any answer of Turn but 0 and 1.
const noTurn = 2

// Turn is trusted after about 250,000 moves, or some dozens of ends.
const (
	enoughEvidence = 1 << 18
	endEvidence    = 1 << 11
)

type endTurns struct {
	kinds    [noTurn + 1][2]atomic.Int32 // by turn and winner: 1 + the next player, or 0 if that is not settled
	evidence atomic.Int32
	trusted  atomic.Bool
}

// next returns who is next at an end. If that is not yet settled for its kind, it is presumed from now on.
func (e *endTurns) next(turn, winner, presumed int) int {
	next := e.settle(turn, winner, presumed)
	e.study(endEvidence)
	return next
}

func (e *endTurns) settle(turn, winner, presumed int) int {
	kind := &e.kinds[turn][winner]
	if kind.Load() == 0 {
		kind.CompareAndSwap(0, int32(1+presumed))
	}
	return int(kind.Load() - 1)
}

// study adds evidence. With enough, it trusts Turn unless some end has shown it wrong.
func (e *endTurns) study(evidence int32) {
	if e.evidence.Load() >= enoughEvidence || e.evidence.Add(evidence) < enoughEvidence {
		return
	}
	for turn := range e.kinds {
		for winner := range 2 {
			if next := int(e.kinds[turn][winner].Load() - 1); next >= 0 && next != turn {
				return
			}
		}
	}
	// Another goroutine may be settling a kind meanwhile, so each is looked at again.
	e.trusted.Store(e.settle(0, 0, 0) == 0 && e.settle(0, 1, 0) == 0 && e.settle(1, 0, 1) == 1 && e.settle(1, 1, 1) == 1)
}
