// A position that is already in the line of play, or that the game has had before, is estimated
// at 0. No proof rests on that, since the position could be reached in another way.

package alphabeta

import (
	"math/bits"

	"github.com/cgt/cgt/internal/mem/raw"
)

// MaxHistory is how many of a game's latest positions a search looks out for.
const MaxHistory = 1024

// A gameHistory is the earlier positions of a game, as a hash set.
type gameHistory[S comparable] struct {
	keys  []S
	slots []uint16 // by hash, 1 + the index of a key, or 0; a power of two of them, and never full
	// drawn says that the game ends at these positions, so that a win or a loss must avoid them too.
	drawn bool
	// freshPlies is the plies at which no estimate is taken from the table, where it may be older than the history.
	freshPlies int32
}

// newGameHistory returns the set of at most MaxHistory keys.
func newGameHistory[S comparable](keys []S, hasher *raw.StableHasher[S]) gameHistory[S] {
	h := gameHistory[S]{keys: keys, slots: make([]uint16, 1<<bits.Len(uint(8*len(keys))))}
	for i := range keys {
		*h.find(hasher.Hash(&keys[i]), &keys[i]) = uint16(i + 1)
	}
	return h
}

// find returns the slot that has a key, or else the empty one that would.
func (h *gameHistory[S]) find(hash uint64, key *S) *uint16 {
	for at := int(hash >> 48); ; at++ {
		if slot := &h.slots[at&(len(h.slots)-1)]; *slot == 0 || h.keys[*slot-1] == *key {
			return slot
		}
	}
}

// mayRepeat is a quick test, which is true of every repetition and of few other positions.
func (w *worker[S, M]) mayRepeat(hash uint64) bool {
	earlier := w.search.history.slots
	return *w.slot(hash) != nil || len(earlier) > 1 && earlier[int(hash>>48)&(len(earlier)-1)] != 0
}

// repetition returns the result of a node whose score is at most hi, if it is a repetition that the search must heed.
func (w *worker[S, M]) repetition(f *frame[S, M], hi int64) (_ result, repeats bool) {
	if h := &w.search.history; len(h.keys) > 0 && *h.find(f.hash, &f.position) != 0 {
		if h.drawn && w.mode == mateSearch {
			return result{}, true
		} else if h.drawn {
			return result{inexact: heuristic}, true
		}
		repeats = w.mode == heuristicSearch
	}
	for below := *w.slot(f.hash); below != nil && !repeats && w.mode != mateSearch; below = below.sameSlot {
		repeats = below.hash == f.hash && below.position == f.position
	}
	if repeats {
		w.cyclic, w.tracksAll = true, true
		w.unstored++
	}
	return result{min(max(0, f.best), hi), pathDependent}, repeats
}
