package heapseq

import (
	"math"

	"github.com/cgt/cgt/internal/job"
)

// A periodSearch looks for a period, by the theorem of Guy and Smith. With k the largest
// take and n0 = max(start, 1), the values repeat for good once G(n+p) = G(n) for all
// n0 <= n < 2·n0 + p + k. If no take splits a heap, k matches from n0 + 1 on suffice.
//
// Either way the last values occur earlier too, so finding a period is a search
// for a string, in linear time.
type periodSearch struct {
	start, period int // the period is 0 until it is proved
	provedBy      int // the least length of the sequence that proves it

	largestTake int
	splits      bool
	noProofTo   int // no sequence up to this length proves a period
	due         int // the length at which to search next, unless the sequence is to end sooner
}

func newPeriodSearch(g *Game) periodSearch {
	if g.NewMoves != nil || g.Unequal { // no theorem applies
		return periodSearch{noProofTo: math.MaxInt, due: math.MaxInt}
	}
	p := periodSearch{largestTake: 1, splits: g.splitTakes() != nil, noProofTo: 1, due: 4}
	if len(g.Takes) > 0 {
		p.largestTake = g.Takes[len(g.Takes)-1].Tokens
	}
	return p
}

// run searches the values as they are. It changes p only after its last poll.
func (p *periodSearch) run(j *job.Job, v values) {
	n, k := v.Len(), p.largestTake
	length := k
	if p.splits {
		length = n / 4 // a proof needs twice that, but a failure then says more
	}
	for from := 1; ; {
		shift, matches := v.earlierMatch(j, length, from)
		if shift == 0 {
			break
		}
		start := n - shift - matches
		if spare := p.spare(n, start, shift); spare >= 0 {
			p.start, p.period = start, shift
			p.provedBy = n - spare
			return
		}
		// A larger shift can do better only by matching more.
		length = matches + 1
		from = shift + 1
	}
	if p.splits {
		// No last stretch of this length repeats, so n0 + p is above n - length.
		p.due = max(2*min(n-length, math.MaxInt/4)+k, n+1)
		p.noProofTo = p.due - 1
	} else {
		// The very next heap may complete a proof. Searching at each doubling keeps the time linear.
		p.due = 2 * min(n, math.MaxInt/2)
		p.noProofTo = n
	}
}

// spare returns how many more values n is than the proof of a period needs.
func (p *periodSearch) spare(n, start, period int) int {
	rest, first := n-p.largestTake, max(start, 1)+period
	if p.splits {
		return rest - first - first
	}
	return rest - first - 1
}

// earlierMatch returns the least shift, not below from, at which the last length values occur
// earlier, and how many of the last values match there. The shift is 0 if there is none.
// It is the search of Rabin and Karp, from the end backwards.
func (a *array[T]) earlierMatch(j *job.Job, length, from int) (shift, matches int) {
	const base = 0x9e3779b97f4a7c15
	g := a.g
	if length >= len(g) {
		return 0, 0
	}
	sought, power := uint64(0), uint64(1)
	for i := len(g) - 1; i >= len(g)-length; i-- {
		pollAt(j, i)
		sought = sought*base + uint64(g[i])
		power *= base
	}
	hash := sought
	for first := len(g) - length - 1; first >= 0; first-- {
		pollAt(j, first)
		// The window gains g[first] and loses its last value.
		hash = hash*base + (uint64(g[first]) - power*uint64(g[first+length]))
		shift := len(g) - length - first
		if hash != sought || shift < from {
			continue
		}
		// Equal hashes prove nothing, so the values are compared.
		if matches := a.matchesAt(j, shift); matches >= length {
			return shift, matches
		}
	}
	return 0, 0
}

// matchesAt returns how many of the last values equal the one a shift before.
func (a *array[T]) matchesAt(j *job.Job, shift int) int {
	i := len(a.g) - 1
	for ; i >= shift && a.g[i] == a.g[i-shift]; i-- {
		pollAt(j, i)
	}
	return len(a.g) - 1 - i
}

// pollAt polls at some of the steps of a loop.
func pollAt(j *job.Job, step int) {
	if step&(pollEvery-1) == 0 {
		j.Poll()
	}
}
