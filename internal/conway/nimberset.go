package conway

import (
	"math"
	"slices"
)

// A nimberSet holds a few nimbers, or all but a few. The zero nimberSet is empty.
type nimberSet struct {
	cofinite   bool
	exceptions []int32 // ascending: the members or, if the set is cofinite, the others
}

var allNimbers = nimberSet{cofinite: true}

const noNimber = math.MaxInt32

func (s nimberSet) empty() bool { return !s.cofinite && len(s.exceptions) == 0 }

func (s nimberSet) has(n int32) bool {
	_, found := slices.BinarySearch(s.exceptions, n)
	return found != s.cofinite
}

// least returns the least n for which the set has n XOR shift, or noNimber.
func (s nimberSet) least(shift int32) (n int32) {
	if s.cofinite {
		for !s.has(n ^ shift) {
			n++
		}
		return n
	}
	n = noNimber
	for _, member := range s.exceptions {
		n = min(n, member^shift)
	}
	return n
}

// without returns s less each n for which t has n XOR shift.
func (s nimberSet) without(t nimberSet, shift int32) nimberSet {
	if t.empty() {
		return s
	}
	rest := nimberSet{s.cofinite && !t.cofinite, slices.Clone(s.exceptions)}
	for _, n := range t.exceptions {
		rest.exceptions = append(rest.exceptions, n^shift)
	}
	slices.Sort(rest.exceptions)
	rest.exceptions = slices.DeleteFunc(slices.Compact(rest.exceptions), func(n int32) bool {
		return (s.has(n) && !t.has(n^shift)) == rest.cofinite
	})
	return rest
}

// A difference is a pair of games, wherever it stands.
type difference struct {
	shapes uint64
	lead   int64
}

// nimbersNoBetter returns the n for which a side likes h + *n at least as well as g.
func (u *Universe) nimbersNoBetter(side Side, g, h Ref) nimberSet {
	if side == Right {
		g, h = h, g
	}
	return u.nimbersLeq(g, h)
}

// nimbersLeq returns the n for which g <= h + *n. Both games are the cores of starred ones.
func (u *Universe) nimbersLeq(g, h Ref) nimberSet {
	switch {
	case g.leftStop() > h.leftStop() || g.rightStop() > h.rightStop():
		return nimberSet{}
	case g == h:
		return nimberSet{exceptions: []int32{0}}
	case g.leftStop() < h.rightStop() || g.shape == h.shape:
		return allNimbers
	case g.is(nus) && h.is(nus):
		ups := u.upStar(h).Ups - u.upStar(g).Ups
		if ups == 1 {
			return nimberSet{true, []int32{1}} // up is confused with star
		}
		return nimberSet{cofinite: ups > 1}
	}
	key := difference{pair(g.shape, h.shape), int64(h.above - g.above)}
	set, found := u.nimberOrder.known[key]
	if !found {
		set = descend(u, func() nimberSet { return u.searchNimbers(g, h) })
		u.nimberOrder.account.Take(u.budget, bytesOf[int32](cap(set.exceptions)))
		u.nimberOrder.put(u.budget, key, set)
	}
	return set
}

// searchNimbers plays h - g + *n for every n at once. Right has a winning move in the nimber if some
// smaller one leaves a game that is at most 0. As in the mex rule, only the first such matters.
func (u *Universe) searchNimbers(g, h Ref) nimberSet {
	set := u.unrefuted(g, h)
	if set.empty() || g.leftStop() != h.leftStop() || g.rightStop() != h.rightStop() {
		return set
	}
	switch first, theirs := set.least(0), u.unrefuted(h, g).least(0); {
	case theirs < first:
		return nimberSet{}
	case theirs == first:
		return nimberSet{exceptions: []int32{first}}
	}
	return set
}

// unrefuted returns the n for which Right has no winning move in h - g + *n outside the nimber.
func (u *Universe) unrefuted(g, h Ref) nimberSet {
	set := allNimbers
	games := [2]Ref{g, h}
	for side, game := range games {
		for _, o := range u.shape(game).options(Side(side)) {
			if set.empty() {
				return set
			}
			u.Poll()
			option := u.splitNimber(o.plus(game.above))
			set = set.without(u.nimbersNoBetter(Side(side), games[1-side], option.core), option.nimber)
		}
	}
	return set
}
