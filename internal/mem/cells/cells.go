// Package cells keeps one score for each number in as few bytes as it can.
//
// Scores get codes in the order in which they first appear. A page holds codes
// of one byte or of two, or whole scores, and widens only when it must.
package cells

import (
	"math"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	pageBits = 18
	pageSize = 1 << pageBits

	noCode = math.MaxUint16 + 1
	// Every play but the shortest has a shorter one inside it, so the codes run out before these ranks.
	codedRanks = 4 * noCode
	hints      = 1024
)

// An Array starts with every cell Unsolved. Many goroutines may read it while none writes.
type Array struct {
	len     int
	pages   []page
	palette []score.Score // by code
	codes   []uint16      // by rank; 0 if there is none
	bytes   int64

	narrowPalette [math.MaxUint8 + 1]score.Score // the start of palette, with no bound to check
	narrowCodes   [hints]uint8                   // a likely code, by the low bits of a score
}

// A page has at most one of its slices. With none, all its cells are Unsolved.
type page struct {
	narrow []uint8
	medium []uint16
	wide   []score.Score
}

// New returns an array of n cells. It ends the job if a byte for each would not fit.
func New(b *job.Budget, n int) *Array {
	b.Require(int64(n))
	a := &Array{len: n, palette: []score.Score{score.Unsolved}}
	count := (n-1)/pageSize + 1
	a.take(b, int64(count*raw.Size[page]()))
	a.pages = make([]page, count)
	return a
}

// Get returns cell i.
func (a *Array) Get(i int) score.Score {
	p, at := &a.pages[i>>pageBits], i&(pageSize-1)
	if at < len(p.narrow) {
		return a.narrowPalette[p.narrow[at]]
	}
	if at < len(p.wide) {
		return p.wide[at]
	}
	if at < len(p.medium) {
		return a.palette[p.medium[at]]
	}
	return score.Unsolved
}

// SetRun writes solved scores to the cells from first on.
func (a *Array) SetRun(b *job.Budget, first int, scores []score.Score) {
	for len(scores) > 0 {
		a.Set(b, first, scores[0])
		p, at, n := &a.pages[first>>pageBits], first&(pageSize-1), 1
		if p.narrow != nil {
			n = max(a.fillNarrow(p.narrow[at:], scores), 1)
		} else if p.wide != nil && a.len <= score.MaxPlies { // no play can be too long
			n = copy(p.wide[at:], scores)
		}
		first, scores = first+n, scores[n:]
	}
}

// fillNarrow writes codes for as long as it knows them at sight, and returns their count.
func (a *Array) fillNarrow(cells []uint8, scores []score.Score) int {
	scores = scores[:min(len(scores), len(cells))]
	cells = cells[:len(scores)]
	for i, s := range scores {
		code := a.narrowCodes[s%hints]
		if a.narrowPalette[code] != s {
			return i
		}
		cells[i] = code
	}
	return len(scores)
}

// Set writes a solved score to cell i.
func (a *Array) Set(b *job.Budget, i int, s score.Score) {
	p, at := &a.pages[i>>pageBits], i&(pageSize-1)
	if at < len(p.wide) {
		if s.TooLong() {
			job.Exceed("best play lasts more than %d plies", score.MaxPlies)
		}
		p.wide[at] = s
	} else if code := a.code(s); code < noCode && at < len(p.medium) {
		p.medium[at] = uint16(code)
	} else if code <= math.MaxUint8 && at < len(p.narrow) {
		p.narrow[at] = uint8(code)
	} else {
		a.Prepare(b, i, s)
		a.Set(b, i, s)
	}
}

// Prepare makes the page of cell i able to hold s.
func (a *Array) Prepare(b *job.Budget, i int, s score.Score) {
	p := &a.pages[i>>pageBits]
	if p.wide != nil {
		return
	}
	code := a.code(s)
	if code == noCode {
		code = a.newCode(b, s)
	}
	size, before := min(pageSize, a.len-i&^(pageSize-1)), int64(len(p.narrow)+2*len(p.medium))
	switch {
	case code == noCode:
		a.take(b, 4*int64(size))
		wide := make([]score.Score, size)
		for at := range len(p.narrow) + len(p.medium) {
			wide[at] = a.Get(i&^(pageSize-1) + at)
		}
		*p = page{wide: wide}
	case code > math.MaxUint8 && p.medium == nil:
		a.take(b, 2*int64(size))
		medium := make([]uint16, size)
		for at, code := range p.narrow {
			medium[at] = uint16(code)
		}
		*p = page{medium: medium}
	case before == 0:
		a.take(b, int64(size))
		p.narrow = make([]uint8, size)
	default:
		return
	}
	a.take(b, -before)
}

// SetAll writes s to cells of one prepared page. Goroutines may do so at once, to different cells.
func (a *Array) SetAll(cells []int, s score.Score) {
	switch p := &a.pages[cells[0]>>pageBits]; {
	case p.narrow != nil:
		fill(p.narrow, cells, uint8(a.code(s)))
	case p.medium != nil:
		fill(p.medium, cells, uint16(a.code(s)))
	default:
		fill(p.wide, cells, s)
	}
}

func fill[T uint8 | uint16 | score.Score](page []T, cells []int, v T) {
	for _, i := range cells {
		page[i&(pageSize-1)] = v
	}
}

// Release gives the memory back to the budget, after which the array may not be used.
func (a *Array) Release(b *job.Budget) {
	b.Adjust(-a.bytes)
	*a = Array{}
}

func (a *Array) code(s score.Score) int {
	if rank := s.Rank(); rank < uint32(len(a.codes)) && a.codes[rank] != 0 {
		return int(a.codes[rank])
	}
	return noCode
}

func (a *Array) newCode(b *job.Budget, s score.Score) int {
	code, rank := len(a.palette), s.Rank()
	if code == noCode || rank >= codedRanks {
		return noCode
	}
	before := 2*cap(a.codes) + 4*cap(a.palette)
	if missing := int(rank) + 1 - len(a.codes); missing > 0 {
		a.codes = append(a.codes, make([]uint16, missing)...)
	}
	a.codes[rank], a.palette = uint16(code), append(a.palette, s)
	if code <= math.MaxUint8 {
		a.narrowPalette[code], a.narrowCodes[s%hints] = s, uint8(code)
	}
	a.take(b, int64(2*cap(a.codes)+4*cap(a.palette)-before))
	return code
}

func (a *Array) take(b *job.Budget, bytes int64) {
	b.Take(bytes)
	a.bytes += bytes
}
