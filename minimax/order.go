// Frames are of two kinds. A light frame tries its moves as they were listed, but for the one that
// was best before. A heavy frame fetches the shared table's entries for all its moves at once, closes
// if one of them is enough, sorts the moves if there are estimates to sort by, and shares them out
// among the workers. That repays its cost only where many positions lie below. A light frame
// whose first move fails will likely try them all, so it then fetches their entries at once too.

package minimax

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/mem/raw"
)

// sorts reports whether heavy frames sort their moves in this test.
func (w *worker[S]) sorts() bool { return w.mode == estimating && w.evaluate != nil }

// lookAhead makes the new top frame heavy. It returns as deliver does.
func (w *worker[S]) lookAhead(f *frame[S]) *frame[S] {
	if w.table.Shared {
		w.crew.claim(f.hash)
	}
	marks := w.makeHeavy(f)
	if w.sorts() {
		w.sortByEstimate(f, marks) // while the entries are on their way
	}
	at, r := w.bestKnown(f, marks)
	if at < 0 {
		f.at = marks[0].at
		return f
	}
	f.at = at
	w.follow(f, at)
	return w.deliver(f, r)
}

// makeHeavy gives each of f's moves its key and its mark, and starts to fetch their entries.
// The frame must still be at its first move.
func (w *worker[S]) makeHeavy(f *frame[S]) []mark {
	marks := w.marks[f.next:f.end]
	var lines [32]uintptr
	n := 0
	for i := range marks {
		at := f.next + int32(i)
		s := w.position(at)
		if w.needsKey {
			w.rekey(s)
		}
		hash := w.table.Hash(s)
		marks[i] = mark{hash: hash, at: at}
		if n < len(lines)-1 {
			lines[n], lines[n+1] = w.table.Addresses(hash)
			n += w.table.Lines()
		}
	}
	raw.Prefetch(lines[:n])
	promote(marks, int(f.first-f.next))
	f.heavy, f.first = true, f.end
	return marks
}

// sortByEstimate puts the moves that look best first, but after the one that was best before.
func (w *worker[S]) sortByEstimate(f *frame[S], marks []mark) {
	if f.known.Move() >= 0 {
		marks = marks[1:]
	}
	for i := range marks {
		w.job.Poll()
		s, _ := w.follow(f, marks[i].at)
		score, hi, over := w.glance(s)
		if !over || score != hi {
			score = w.estimate(s, score, hi)
		}
		marks[i].worth = int32(min(max(f.worth(score), -MaxScore), MaxScore))
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(b.worth, a.worth) })
}

// bestKnown returns the best of f's moves that the table shows to reach
// beta, with the result of the position after it; or -1 if there is none.
func (w *worker[S]) bestKnown(f *frame[S], marks []mark) (at int32, best result) {
	at = -1
	bestWorth, depth := int64(-infinity), w.depth-int(f.ply)
	for _, m := range marks {
		s := w.position(m.at)
		e := w.table.Find(m.hash, s)
		if e == 0 {
			continue
		}
		_, beta := w.follow(f, m.at)
		r, ok := w.read(e, beta, depth)
		if !ok || r.doubt != 0 && (w.mode == proving || w.repeats(m.hash, s)) {
			continue
		}
		// The move reaches f's beta if the same player reaches this one, or the other falls short of it.
		if worth := f.worth(r.value); (r.value >= beta) == (f.turn == 0) && worth > bestWorth {
			at, best, bestWorth = m.at, r, worth
		}
	}
	return at, best
}

// advance makes the next move of a heavy frame current, if there is one. It puts
// off to the end, once, each move that another worker is in.
func (w *worker[S]) advance(f *frame[S]) bool {
	f.next++
	rest := w.marks[f.next:f.end]
	if len(rest) == 0 {
		return false
	}
	for w.table.Shared && f.next < f.first-1 && w.crew.claimed(rest[0].hash) {
		busy := rest[0]
		copy(rest, rest[1:])
		rest[len(rest)-1] = busy
		f.first--
	}
	f.at = rest[0].at
	return true
}

// promote moves a mark to the front.
func promote(marks []mark, i int) {
	m := marks[i]
	for ; i > 0; i-- {
		marks[i] = marks[i-1]
	}
	marks[0] = m
}
