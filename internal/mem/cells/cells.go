// Package cells keeps one score for each number in as few bytes as it can.
//
// A page of cells has a byte for each while it holds at most 255 distinct scores. Past
// that it has two bytes while plays are shorter than 32,766 plies, and otherwise four.
package cells

import (
	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// An Array starts with every cell Unsolved. Many goroutines may read it while none writes.
type Array struct {
	len    int
	pages  []page
	memory job.Account
}

// New returns an array of n cells. It ends the job if a byte for each would not fit.
func New(b *job.Budget, n int) *Array {
	b.Require(int64(n))
	a := &Array{len: n}
	count := (n-1)/PageSize + 1
	a.memory.Take(b, int64(count*raw.Size[page]()))
	a.pages = make([]page, count)
	return a
}

// Len returns the number of cells.
func (a *Array) Len() int { return a.len }

// Get returns cell i.
func (a *Array) Get(i int) score.Score { return a.pages[i>>pageBits].get(i & (PageSize - 1)) }

// GetAll sets scores[k] to cell cells[k].
func (a *Array) GetAll(scores []score.Score, cells []uint32) {
	scores, pages := scores[:len(cells)], a.pages
	for k, i := range cells {
		scores[k] = pages[i>>pageBits].get(int(i & (PageSize - 1)))
	}
}

// All yields the solved cells in order.
func (a *Array) All(yield func(i int, s score.Score) bool) {
	for i := range a.len {
		if s := a.Get(i); s.Solved() && !yield(i, s) {
			return
		}
	}
}

// Set writes a score to cell i.
func (a *Array) Set(b *job.Budget, i int, s score.Score) {
	if !a.TrySet(i, s) {
		a.Prepare(b, i, s)
		a.pages[i>>pageBits].put(i&(PageSize-1), s)
	}
}

// TrySet is the usual case of Set, which changes nothing but the cell. It reports false in any other.
func (a *Array) TrySet(i int, s score.Score) bool {
	p, at := &a.pages[i>>pageBits], i&(PageSize-1)
	if at < len(p.narrow) {
		if code, ok := p.palette.hinted(s); ok {
			p.narrow[at] = code
			return true
		}
	}
	return false
}

// Growth returns the bytes that must be free for cell i to be set to s.
func (a *Array) Growth(i int, s score.Score) int64 {
	return a.pages[i>>pageBits].widthFor(s).bytes(a.pageLen(i))
}

// pageLen returns the length of the page of cell i.
func (a *Array) pageLen(i int) int { return min(PageSize, a.len-i&^(PageSize-1)) }

// Clear makes the first n cells Unsolved.
func (a *Array) Clear(n int) {
	for i := 0; i < n; i += PageSize {
		p := &a.pages[i>>pageBits]
		clear(p.narrow[:min(len(p.narrow), n-i)])
		clear(p.medium[:min(len(p.medium), n-i)])
		clear(p.wide[:min(len(p.wide), n-i)])
	}
}

// SetRun writes scores to the cells from first on.
func (a *Array) SetRun(b *job.Budget, first int, scores []score.Score) {
	for len(scores) > 0 {
		a.Set(b, first, scores[0])
		p, at, n := &a.pages[first>>pageBits], first&(PageSize-1), 1
		if p.narrow != nil {
			n = p.palette.encode(p.narrow[at:], scores)
		} else if p.wide != nil && a.len <= score.MaxPlies { // no play can be too long
			n = copy(p.wide[at:], scores)
		}
		first += n
		scores = scores[n:]
	}
}

// encode writes codes for as long as they are hinted, and returns their count.
func (p *palette) encode(cells []uint8, scores []score.Score) int {
	scores = scores[:min(len(scores), len(cells))]
	cells = cells[:len(scores)]
	for i, s := range scores {
		code, ok := p.hinted(s)
		if !ok {
			return i
		}
		cells[i] = code
	}
	return len(scores)
}

// Prepare makes the page of cell i ready for SetAll of s.
func (a *Array) Prepare(b *job.Budget, i int, s score.Score) {
	if s.TooLong() {
		job.Exceed("best play lasts more than %d plies", score.MaxPlies)
	}
	p := &a.pages[i>>pageBits]
	for w := p.widthFor(s); w != 0; w = p.widthFor(s) {
		size := a.pageLen(i)
		a.memory.Take(b, w.bytes(size)) // both pages are live during the copy
		wider := newPage(w, size)
		if a.len > raw.LargeTable {
			raw.UseHugePages(wider.narrow)
		}
		for at := range len(p.narrow) + len(p.medium) {
			wider.put(at, p.get(at))
		}
		a.memory.Give(b, p.bytes())
		*p = wider
	}
}

// SetAll writes s to cells of one page, for which Prepare was last called with s.
// Goroutines may do so at once, to different cells.
func (a *Array) SetAll(cells []int, s score.Score) {
	switch p := &a.pages[cells[0]>>pageBits]; {
	case p.narrow != nil:
		fill(p.narrow, cells, p.palette.hints[s%hints])
	case p.medium != nil:
		fill(p.medium, cells, uint16(s.Rank()))
	default:
		fill(p.wide, cells, s)
	}
}

func fill[T uint8 | uint16 | score.Score](page []T, cells []int, v T) {
	for _, i := range cells {
		page[i&(PageSize-1)] = v
	}
}

// Release gives the memory back to the budget, after which the array may not be used.
func (a *Array) Release(b *job.Budget) {
	a.memory.Close(b)
	a.pages = nil
}
