package cells

import (
	"iter"
	"slices"
	"sort"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// listLength is the most cells in one list.
const listLength = 1024

// Packed is cells that are written once, page by page. A page with few solved cells
// is kept as a list of those. So it is charged no more than an Array with the same
// cells, and no more than 12 bytes a solved cell. The zero Packed is empty.
type Packed struct {
	stretches []stretch // ascending
	solved    int
	memory    job.Account
}

// A stretch is the cells from first on: a page, or else a list.
type stretch struct {
	first   int
	page    *page
	numbers []int // ascending
	scores  []score.Score
}

// Len returns the count of solved cells.
func (p *Packed) Len() int { return p.solved }

// AddPage adds size cells from first on, which lie after all earlier ones.
// It ranges twice over the solved ones, which come by ascending offset.
func (p *Packed) AddPage(b *job.Budget, first, size int, solved iter.Seq2[int, score.Score]) {
	var seen palette
	count, w := 0, narrow
	for _, s := range solved {
		count++
		if w != narrow || !seen.admit(s) {
			seen.highest = max(seen.highest, s.Rank())
			w = widthPastNarrow(seen.highest)
		}
	}
	p.solved += count
	pageBytes := w.bytes(size) + int64(raw.Size[page]())
	if listBytes := int64(count) * int64(raw.Size[int]()+raw.Size[score.Score]()); listBytes < pageBytes {
		p.memory.Take(b, listBytes)
		for at, s := range solved {
			p.list(first+at, s)
		}
		return
	}
	p.memory.Take(b, pageBytes)
	filled := newPage(w, size)
	for at, s := range solved {
		filled.widthFor(s) // the width is right, but a palette must learn s
		filled.put(at, s)
	}
	p.stretches = append(p.stretches, stretch{first: first, page: &filled})
}

func (p *Packed) list(number int, s score.Score) {
	if n := len(p.stretches); n == 0 || p.stretches[n-1].page != nil || len(p.stretches[n-1].numbers) == listLength {
		p.stretches = append(p.stretches, stretch{first: number})
	}
	last := &p.stretches[len(p.stretches)-1]
	last.numbers = append(last.numbers, number)
	last.scores = append(last.scores, s)
	if len(last.numbers) == listLength { // growth has left room that no cell will use
		last.numbers, last.scores = slices.Clone(last.numbers), slices.Clone(last.scores)
	}
}

// Get returns cell i.
func (p *Packed) Get(i int) score.Score {
	after := sort.Search(len(p.stretches), func(k int) bool { return p.stretches[k].first > i })
	if after == 0 {
		return score.Unsolved
	}
	s := &p.stretches[after-1]
	if s.page != nil {
		return s.page.get(i - s.first)
	}
	if k, ok := slices.BinarySearch(s.numbers, i); ok {
		return s.scores[k]
	}
	return score.Unsolved
}

// All yields the solved cells in order.
func (p *Packed) All(yield func(i int, s score.Score) bool) {
	for _, s := range p.stretches {
		for k, number := range s.numbers {
			if !yield(number, s.scores[k]) {
				return
			}
		}
		for at := 0; s.page != nil && at < PageSize; at++ {
			if known := s.page.get(at); known.Solved() && !yield(s.first+at, known) {
				return
			}
		}
	}
}
