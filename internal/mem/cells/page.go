package cells

import (
	"math"
	"slices"
	"sync"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	pageBits = 18
	// PageSize is the number of cells in each page but the last.
	PageSize = 1 << pageBits

	hints = 1024
)

// A page has at most one of its slices. With none, all its cells are Unsolved.
// Its width follows from the set of scores in it, whatever order they came in.
type page struct {
	narrow  []uint8  // codes of the palette
	medium  []uint16 // ranks
	wide    []score.Score
	palette *palette
}

// ofRank has the score of each rank that fits a medium cell. fillRanks must come first.
var ofRank [math.MaxUint16 + 1]score.Score

var fillRanks = sync.OnceFunc(func() {
	for rank := range ofRank {
		ofRank[rank] = score.OfRank(uint32(rank))
	}
})

// A palette gives codes to up to 255 scores. Code 0 is Unsolved.
type palette struct {
	scores  [math.MaxUint8 + 1]score.Score
	hints   [hints]uint8 // a likely code, by the low bits of a score
	last    uint8
	highest uint32 // of the ranks
}

// hinted returns the code of s if its hint has it.
func (p *palette) hinted(s score.Score) (uint8, bool) {
	code := p.hints[s%hints]
	return code, p.scores[code] == s
}

// admit makes s hinted, unless it is new and the palette is full.
func (p *palette) admit(s score.Score) bool {
	if _, ok := p.hinted(s); ok {
		return true
	}
	p.highest = max(p.highest, s.Rank())
	code := slices.Index(p.scores[:int(p.last)+1], s)
	if code < 0 {
		if p.last == math.MaxUint8 {
			return false
		}
		p.last++
		code = int(p.last)
		p.scores[code] = s
	}
	p.hints[s%hints] = uint8(code)
	return true
}

// A width is the bytes of a cell.
type width int

const narrow, medium, wide width = 1, 2, 4

// widthPastNarrow returns the width of a page with too many scores for a palette.
func widthPastNarrow(highestRank uint32) width {
	if highestRank <= math.MaxUint16 {
		return medium
	}
	return wide
}

// bytes returns the memory of so many cells.
func (w width) bytes(cells int) int64 {
	if w == narrow {
		return int64(cells + raw.Size[palette]())
	}
	return int64(w) * int64(cells)
}

func newPage(w width, cells int) page {
	switch w {
	case narrow:
		return page{narrow: make([]uint8, cells), palette: new(palette)}
	case medium:
		fillRanks()
		return page{medium: make([]uint16, cells)}
	}
	return page{wide: make([]score.Score, cells)}
}

func (p *page) bytes() int64 {
	if p.narrow != nil {
		return narrow.bytes(len(p.narrow))
	}
	return medium.bytes(len(p.medium)) + wide.bytes(len(p.wide))
}

func (p *page) get(at int) score.Score {
	if at < len(p.narrow) {
		return p.palette.scores[p.narrow[at]]
	}
	if at < len(p.wide) {
		return p.wide[at]
	}
	if at < len(p.medium) {
		return ofRank[p.medium[at]]
	}
	return score.Unsolved
}

// widthFor returns the width to which the page must grow to hold s, or 0 if put can write s now.
func (p *page) widthFor(s score.Score) width {
	switch {
	case p.wide != nil:
		return 0
	case p.medium != nil && s.Rank() > math.MaxUint16:
		return wide
	case p.medium != nil:
		return 0
	case p.narrow == nil:
		return narrow
	case p.palette.admit(s):
		return 0
	}
	return widthPastNarrow(p.palette.highest)
}

// put writes s, which must be the last score for which widthFor gave 0. It changes only that cell.
func (p *page) put(at int, s score.Score) {
	switch {
	case p.narrow != nil:
		p.narrow[at] = p.palette.hints[s%hints]
	case p.medium != nil:
		p.medium[at] = uint16(s.Rank())
	default:
		p.wide[at] = s
	}
}
