package conway

// Comparing forms without a Universe's help, and without a copy of them.

import (
	"cmp"
	"slices"

	"github.com/cgt/cgt/internal/conway/dyadic"
)

// Equal reports whether v and w are the same game, whichever Universes they are of.
func (v Value) Equal(w Value) bool {
	if v.home == w.home || v.home == nil || w.home == nil {
		return v == w
	}
	m := Matcher{mine: v.home, theirs: w.home}
	return v.stop == w.stop && m.match(v.id(), w.id())
}

// A Matcher pairs the subpositions of two forms, by their fingerprints. It remembers
// its work, so all the Values that it is asked about must be of one Universe.
type Matcher struct {
	mine, theirs *shapes
	negated      bool                  // my forms are taken with the sides swapped
	fingerprints table[uint32, uint64] // that the negatives of my shapes have
	paired       table[uint32, uint32]
	unproved     bool // the match in progress has added to paired
	todo         [][2]uint32
	keys         [2][]optionKey
}

// An optionKey is what an option adds to the fingerprint of a shape.
type optionKey struct {
	fingerprint uint64
	above       dyadic.Number
	shape       uint32 // or 0 for a number-up-star, whose fingerprint says all
}

// IsOwnNegative reports whether v + v is 0. It must be no number-up-star.
func (m *Matcher) IsOwnNegative(v Value) bool {
	// Whoever starts wins such a game, and its stops lie evenly around 0.
	g, s := v.bounds(), v.shape()
	if g.above != -g.below || g.above+s.least != -(g.above+s.most) || g.Wins(Left) {
		return false
	}
	m.mine, m.theirs, m.negated = v.home, v.home, true
	return m.match(v.id(), v.id())
}

// match reports whether my shape and theirs are one form.
func (m *Matcher) match(mine, theirs uint32) bool {
	m.todo = append(m.todo[:0], [2]uint32{mine, theirs})
	m.unproved = false
	for len(m.todo) > 0 {
		ids := m.todo[len(m.todo)-1]
		m.todo = m.todo[:len(m.todo)-1]
		// If Left's options are the negatives of Right's, the reverse holds too.
		if !m.matchOptions(ids, Left) || (!m.negated || ids[0] != ids[1]) && !m.matchOptions(ids, Right) {
			if m.unproved {
				m.paired.release(nil)
			}
			return false
		}
	}
	return true
}

// matchOptions compares a side's options in two shapes, and adds the pairs that are new to todo.
func (m *Matcher) matchOptions(ids [2]uint32, side Side) bool {
	mine, theirs := m.keys[0][:0], m.keys[1][:0]
	s := m.mine.At(int(ids[0]))
	for _, o := range s.options(side) {
		if m.negated {
			m.fingerprintNegatives(o)
			mine = append(mine, m.negatedKey(s, o))
		} else {
			mine = append(mine, m.mine.key(o))
		}
	}
	if m.negated {
		side = 1 - side
	}
	for _, o := range m.theirs.At(int(ids[1])).options(side) {
		theirs = append(theirs, m.theirs.key(o))
	}
	m.keys = [2][]optionKey{mine, theirs}
	slices.SortFunc(mine, optionKey.compare)
	slices.SortFunc(theirs, optionKey.compare)
	if slices.CompareFunc(mine, theirs, optionKey.compare) != 0 {
		return false
	}
	for i, key := range mine {
		if key.shape == 0 {
			continue
		}
		if partner, found := m.paired.get(key.shape); !found {
			m.paired.put(nil, key.shape, theirs[i].shape)
			m.todo = append(m.todo, [2]uint32{key.shape, theirs[i].shape})
			m.unproved = true
		} else if partner != theirs[i].shape {
			return false
		}
	}
	return true
}

func (k optionKey) compare(other optionKey) int {
	return cmp.Or(cmp.Compare(k.fingerprint, other.fingerprint), cmp.Compare(k.above, other.above), cmp.Compare(min(k.shape, 1), min(other.shape, 1)))
}

func (s *shapes) key(o Ref) optionKey {
	key := optionKey{s.of(o).fingerprint, o.above, o.shape}
	if o.is(nus) {
		key.shape = 0
	}
	return key
}

// negatedKey returns the key that the negative of an option has in the negative of its shape.
func (m *Matcher) negatedKey(parent *shape, o Ref) optionKey {
	key := optionKey{above: parent.below - o.below}
	if o.is(nus) {
		key.fingerprint = m.mine.of(o).upStar().Neg().packed()
	} else {
		key.fingerprint, _ = m.fingerprints.get(o.shape)
		key.shape = o.shape
	}
	return key
}

// fingerprintNegatives enters the fingerprint of -g, and those of its subpositions.
func (m *Matcher) fingerprintNegatives(g Ref) {
	postorder(m.mine, g, &m.fingerprints, func(s *shape) (fingerprint uint64) {
		for side, options := range s.sides() {
			for _, o := range options {
				key := m.negatedKey(s, o)
				fingerprint += optionHash(key.fingerprint, key.above, Right-Side(side))
			}
		}
		return fingerprint
	})
}

// postorder enters in a table what find returns for each shape inside g that it lacks, options
// first. It leaves out number-up-stars, and writes to no shape.
func postorder[V any](s *shapes, g Ref, t *table[uint32, V], find func(*shape) V) {
	type frame struct{ shape, next uint32 }
	var path []frame
	enter := func(g Ref) {
		if !g.is(nus) {
			if _, found := t.get(g.shape); !found {
				path = append(path, frame{shape: g.shape})
			}
		}
	}
	for enter(g); len(path) > 0; {
		top := &path[len(path)-1]
		shape := s.At(int(top.shape))
		if options := shape.list[:cap(shape.list)]; int(top.next) < len(options) {
			top.next++
			enter(options[top.next-1])
			continue
		}
		t.put(nil, top.shape, find(shape))
		path = path[:len(path)-1]
	}
}
