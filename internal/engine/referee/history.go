package referee

// The history of a match. It keeps every move, but only one position in every few, and gets
// the others by playing the moves again: a million large positions would not fit in memory.
//
// To count repetitions, the plies whose positions have one hash are chained, latest first.

import (
	"iter"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	// PlyBytes is about what a ply takes, beside its move and its position.
	PlyBytes = 100
	// keptBytes is about what the kept positions may take for each ply.
	keptBytes = 64
	maxStride = 64
)

// A ply is what a match knows of one of its positions. The start is ply 0.
type ply struct {
	serial     uint64 // which only copies of this ply share
	hash       uint64
	turn       int
	sameHash   int32 // the latest earlier ply with this hash, or -1
	lastChance int32 // the latest earlier ply that chance moved from, or -1
	times      int32 // how often the position has come since then, this time included
}

var serials atomic.Uint64

type history[S any, M comparable] struct {
	rules  *Rules[S, M]
	plies  []ply
	moves  []M // moves[i] was made at plies[i]
	kept   []S // the position of every stride-th ply
	stride int
	latest map[uint64]int32 // the latest ply with each hash; empty if positions need Copy
}

func newHistory[S any, M comparable](r *Rules[S, M]) history[S, M] {
	stride := maxStride
	if !r.NeedsCopy {
		stride = min(max(raw.Size[S]()/keptBytes, 1), maxStride)
	}
	return history[S, M]{rules: r, stride: stride, latest: map[uint64]int32{}}
}

func (h *history[S, M]) clone() history[S, M] {
	// The kept positions never change, so the two may share what those refer to.
	return history[S, M]{h.rules, slices.Clone(h.plies), slices.Clone(h.moves), slices.Clone(h.kept), h.stride, maps.Clone(h.latest)}
}

// push adds a ply at s. It changes nothing if the rules panic.
func (h *history[S, M]) push(s *S, turn int) {
	at := len(h.plies)
	p := ply{serial: serials.Add(1), turn: turn, sameHash: -1, lastChance: -1, times: 1}
	if at > 0 {
		p.lastChance = h.plies[at-1].lastChance
		if h.plies[at-1].turn == Chance {
			p.lastChance = int32(at - 1)
		}
	}
	if !h.rules.NeedsCopy {
		p.hash = h.rules.Content.Hash(s)
		p.sameHash = h.latestWith(p.hash)
		p.times += h.count(s, p.sameHash, p.lastChance)
		h.latest[p.hash] = int32(at)
	}
	if at%h.stride == 0 {
		h.kept = append(h.kept, h.rules.Clone(s))
	}
	h.plies = append(h.plies, p)
}

// pop takes back the last ply and the move to it.
func (h *history[S, M]) pop() {
	at := len(h.moves)
	if p := h.plies[at]; p.sameHash >= 0 {
		h.latest[p.hash] = p.sameHash
	} else {
		delete(h.latest, p.hash)
	}
	h.plies, h.moves, h.kept = h.plies[:at], h.moves[:at-1], h.kept[:(at-1)/h.stride+1]
}

func (h *history[S, M]) last() *ply { return &h.plies[len(h.plies)-1] }

func (h *history[S, M]) latestWith(hash uint64) int32 {
	if at, ok := h.latest[hash]; ok {
		return at
	}
	return -1
}

// restore makes *dst the position of a ply.
func (h *history[S, M]) restore(dst *S, at int) {
	h.rules.Copy(dst, &h.kept[at/h.stride])
	for _, move := range h.moves[at-at%h.stride : at] {
		h.rules.Game.Play(dst, move)
	}
}

// count returns how often s has come after the ply lastChance, given the latest ply with its hash.
func (h *history[S, M]) count(s *S, at, lastChance int32) int32 {
	for ; at > lastChance; at = h.plies[at].sameHash {
		earlier := &h.kept[int(at)/h.stride]
		if int(at)%h.stride != 0 {
			earlier = new(S)
			h.restore(earlier, int(at))
		}
		if h.rules.Content.Equal(s, earlier) {
			return h.plies[at].times
		}
	}
	return 0
}

// Times returns how often s has come in the match since the last chance move, the present position
// included. It is 0 if positions need Copy. It takes constant time, and many goroutines may call it.
func (h *history[S, M]) Times(s *S) int {
	if h.rules.NeedsCopy {
		return 0
	}
	return int(h.count(s, h.latestWith(h.rules.Content.Hash(s)), h.last().lastChance))
}

// Seen yields the positions that Times counts, each once and with its count, the latest first.
// A position is only for reading, and only until the next.
func (h *history[S, M]) Seen() iter.Seq2[*S, int] {
	return func(yield func(*S, int) bool) {
		s := new(S)
		for at := len(h.moves); !h.rules.NeedsCopy && at > int(h.last().lastChance); at-- {
			h.restore(s, at)
			if times := h.Times(s); times == int(h.plies[at].times) && !yield(s, times) {
				return
			}
		}
	}
}

// Played returns the moves so far, for reading until the match next changes.
func (h *history[S, M]) Played() []M { return h.moves }

// Mover returns who made the i-th of the moves so far: a player or Chance.
func (h *history[S, M]) Mover(i int) int { return h.plies[i].turn }

// A Mark is a moment of a match. The zero Mark is of none.
type Mark struct {
	at     int
	serial uint64
}

// Mark returns the present moment.
func (h *history[S, M]) Mark() Mark { return Mark{len(h.moves), h.last().serial} }

// Since returns the moves that have been played since a moment, for reading. It says false if the
// moment is of another match or has been undone. It takes constant time.
func (h *history[S, M]) Since(mark Mark) (moves []M, ok bool) {
	if mark.at > len(h.moves) || h.plies[mark.at].serial != mark.serial {
		return nil, false
	}
	return h.moves[mark.at:], true
}
