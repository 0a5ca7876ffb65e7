package conway

// Sums with large nimbers.
//
// The game g + *n has n options on each side before it is simplified, and so has each of those. To
// compare them pair by pair would take time in n^3 or more. But each is a core plus a nimber, with
// few distinct cores, and how two stand depends only on their cores and the XOR of their nimbers.
// So one search for each pair of cores (nimberset.go) settles every reversal and domination.

import (
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// largeNimber is the least for which this is faster than the general sum.
const largeNimber = 8

// A starred is a game as a core plus a nimber.
type starred struct {
	core   Ref
	nimber int32
}

// splitNimber takes from g the nimber that it is known to have.
func (u *Universe) splitNimber(g Ref) starred {
	if g.is(nus) {
		s := u.upStar(g)
		return starred{u.NUS(g.leftStop(), UpStar{Ups: s.Ups}), s.Star}
	}
	s := starred{core: g}
	for part, found := u.nimberParts.get(g.shape); found; part, found = u.nimberParts.get(s.core.shape) {
		s = starred{part.core.plus(s.core.above), s.nimber ^ part.nimber}
	}
	return s
}

// hasLargeNimber reports whether g is known to be a core plus a large nimber.
func (u *Universe) hasLargeNimber(g Ref) bool {
	if g.is(nus) {
		return u.upStar(g).Star >= largeNimber
	}
	return len(u.nimberParts.shards) > 0 && u.splitNimber(g).nimber >= largeNimber
}

func (u *Universe) join(s starred) Ref { return u.sum(s.core, u.NUS(0, UpStar{Star: s.nimber})) }

// sumStarred adds two games, of which one has a large nimber and one is no number-up-star.
func (u *Universe) sumStarred(g, h Ref) Ref {
	a, b := u.splitNimber(g), u.splitNimber(h)
	if a.core.shape == numberShape {
		a, b = b, a
	}
	if b.core.shape == numberShape && a.nimber == 0 && b.nimber >= largeNimber {
		return u.simplifyStarred(starred{a.core, b.nimber}).plus(b.core.above)
	}
	total := u.splitNimber(u.sum(a.core, b.core))
	total.nimber ^= a.nimber ^ b.nimber
	return u.join(total)
}

// simplifyStarred returns the canonical form of a game whose core is no number-up-star.
func (u *Universe) simplifyStarred(g starred) Ref {
	marks := [2]int{u.pushStarredOptions(g, Left), u.pushStarredOptions(g, Right)}
	sum := u.buildCanonical(marks[Left], marks[Right])
	// A core is simpler than its sum, so that splitting ends.
	if _, found := u.nimberParts.get(sum.shape); !found && u.simpler(g.core, sum) {
		u.nimberParts.put(u.budget, sum.shape, starred{g.core.plus(-sum.above), g.nimber})
	}
	return sum
}

// simpler reports whether g is lower than h or, if neither is, has fewer options and smaller nimbers among them.
func (u *Universe) simpler(g, h Ref) bool {
	width := func(s *shape) (sum int64) {
		for _, o := range s.list[:cap(s.list)] {
			sum++
			if o.is(nus) {
				sum += int64(u.upStar(o).Star)
			}
		}
		return sum
	}
	a, b := u.shapes.of(g), u.shapes.of(h)
	return a.height < b.height || a.height == b.height && width(a) < width(b)
}

// pushStarredOptions pushes a side's canonical options, and returns the mark below them.
func (u *Universe) pushStarredOptions(g starred, side Side) int {
	s := &starredSide{u: u, game: g, side: side, byCore: map[Ref]*family{}}
	defer s.scratch.Close(u.budget)
	s.bypass()
	s.dropDominated()
	// Only the options that are kept need room while the recursion goes on.
	s.byCore = nil
	var bytes int64
	for _, f := range s.families {
		f.seen = nil
		bytes += familyBytes + bytesOf[int32](cap(f.kept))
	}
	s.scratch.Resize(u.budget, bytes)
	mark := u.Mark()
	for _, f := range s.families {
		for _, n := range f.kept {
			u.Poll()
			u.Push(u.join(starred{f.core, n}))
		}
	}
	return mark
}

// A starredSide is one side's options in a starred game.
type starredSide struct {
	u        *Universe
	game     starred
	side     Side
	scratch  job.Account
	families []*family
	byCore   map[Ref]*family
}

// A family is the options that have one core.
type family struct {
	core      Ref
	seen      []optionState // by nimber
	seenBelow int32         // every nimber below this has been added
	pending   []int32
	kept      []int32
}

type optionState uint8

const (
	unseen optionState = iota
	kept
	dropped
)

// The bytes of a family, and of an option in its two lists, with what those have to spare.
const familyBytes, optionBytes = 256, 12

// addOptions adds the side's options in a game.
func (s *starredSide) addOptions(g starred) {
	for _, o := range s.u.shape(g.core).options(s.side) {
		option := s.u.splitNimber(o.plus(g.core.above))
		s.add(s.family(option.core), option.nimber^g.nimber)
	}
	for f := s.family(g.core); f.seenBelow < g.nimber; f.seenBelow++ {
		s.add(f, f.seenBelow)
	}
}

func (s *starredSide) family(core Ref) *family {
	f := s.byCore[core]
	if f == nil {
		s.scratch.Take(s.u.budget, familyBytes)
		f = &family{core: core}
		s.byCore[core] = f
		s.families = append(s.families, f)
	}
	return f
}

func (s *starredSide) add(f *family, n int32) {
	s.u.Poll()
	if g := s.game.core; s.side == Left && f.core.leftStop() < g.leftStop() || s.side == Right && f.core.rightStop() > g.rightStop() {
		return // the option that gives the game its stop dominates it
	}
	if more := int(n) + 1 - len(f.seen); more > 0 {
		more += len(f.seen)
		s.scratch.Take(s.u.budget, int64(more))
		f.seen = append(f.seen, make([]optionState, more)...)
	}
	if f.seen[n] == unseen {
		s.scratch.Take(s.u.budget, optionBytes)
		f.seen[n] = dropped
		f.pending = append(f.pending, n)
	}
}

// bypass keeps the options that no reply reverses. Any other gives way to the side's options from that reply.
func (s *starredSide) bypass() {
	s.addOptions(s.game)
	for again := true; again; {
		again = false
		for i := 0; i < len(s.families); i++ {
			if f := s.families[i]; len(f.pending) > 0 {
				s.bypassFamily(f)
				again = true
			}
		}
	}
}

func (s *starredSide) bypassFamily(f *family) {
	u, options := s.u, f.pending
	f.pending = nil
	// A reply in the nimber is best to the least one that reverses, since that brings the fewest options.
	least := u.nimbersNoBetter(s.side, f.core, s.game.core).least(s.game.nimber)
	if slices.Max(options) > least {
		s.addOptions(starred{f.core, least})
		options = slices.DeleteFunc(options, func(n int32) bool { return n > least })
	}
	replies := u.shape(f.core).options(1 - s.side)
	for i := 0; i < len(replies) && len(options) > 0; i++ {
		reply := u.splitNimber(replies[i].plus(f.core.above))
		reversing := u.nimbersNoBetter(s.side, reply.core, s.game.core)
		options = slices.DeleteFunc(options, func(n int32) bool {
			u.Poll()
			reverses := reversing.has(n ^ reply.nimber ^ s.game.nimber)
			if reverses {
				s.addOptions(starred{reply.core, n ^ reply.nimber})
			}
			return reverses
		})
	}
	for _, n := range options {
		f.seen[n] = kept
	}
	f.kept = append(f.kept, options...)
}

// dropDominated leaves the options than which no other is better, each family's in ascending order.
func (s *starredSide) dropDominated() {
	s.families = slices.DeleteFunc(s.families, func(f *family) bool { return len(f.kept) == 0 })
	for _, f := range s.families {
		for _, other := range s.families {
			if other == f || len(f.kept) == 0 || len(other.kept) == 0 {
				continue
			}
			better := s.u.nimbersNoBetter(s.side, f.core, other.core)
			f.kept = slices.DeleteFunc(f.kept, func(n int32) bool {
				s.u.Poll()
				if other.meets(better, n) {
					f.seen[n] = dropped
				}
				return f.seen[n] == dropped
			})
		}
		slices.Sort(f.kept) // so each sum finds those below it made
	}
}

// meets reports whether a set has the XOR of n and some option. Its time follows the set's exceptions.
func (f *family) meets(set nimberSet, n int32) bool {
	if set.cofinite {
		return slices.ContainsFunc(f.kept, func(m int32) bool { return set.has(m ^ n) })
	}
	return slices.ContainsFunc(set.exceptions, func(m int32) bool { return int(m^n) < len(f.seen) && f.seen[m^n] == kept })
}
