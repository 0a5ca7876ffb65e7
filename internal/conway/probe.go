package conway

import "slices"

// Games whose stops tie differ by infinitesimals, so the bounds say little about their order. For them
// each shape also records which of a few up-stars, the probes, lie over it at its left stop and
// under it at its right. That settles most of such comparisons with no search.

// probes has the options of each before it.
var probes = [probeCount]UpStar{
	{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {2, 0}, {-2, 0}, {2, 1}, {-2, 1}, {1, 2}, {-1, 2},
}

const (
	probeCount = 14
	allProbes  = 1<<probeCount - 1
)

// A probeSet has bit i for probes[i].
type probeSet uint32

// probeOptions has the options of each probe, by side.
var probeOptions = func() (sets [probeCount][2]probeSet) {
	for i, p := range probes {
		for side := range sets[i] {
			for _, o := range p.options(Side(side)) {
				sets[i][side] |= 1 << slices.Index(probes[:i], o)
			}
		}
	}
	return sets
}()

// over returns the probes p for which g <= p + its left stop.
func (g Ref) over() probeSet { return probeSet(g.traits) & allProbes }

// under returns the probes p for which g >= p + its right stop.
func (g Ref) under() probeSet { return probeSet(g.traits) >> probeCount & allProbes }

func withProbes(over, under probeSet) traits { return traits(over | under<<probeCount) }

// probeUpStar returns the probes over and under an up-star.
func probeUpStar(s UpStar) traits {
	var over, under probeSet
	for i, p := range probes {
		if p.plus(s.Neg()).atLeastZero() {
			over |= 1 << i
		}
		if s.plus(p.Neg()).atLeastZero() {
			under |= 1 << i
		}
	}
	return withProbes(over, under)
}

// probeTepid narrows the probes that no option rules out, for a game whose two stops are equal.
// Then a move in the probe can matter too.
func probeTepid(over, under probeSet) traits {
	for i, options := range &probeOptions {
		if under&options[Right] != 0 {
			over &^= 1 << i
		}
		if over&options[Left] != 0 {
			under &^= 1 << i
		}
	}
	return withProbes(over, under)
}
