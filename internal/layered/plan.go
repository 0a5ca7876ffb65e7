package layered

import (
	"cmp"
	"slices"
)

// A plan is the state that the entries of the log lead to.
type plan struct {
	stage
	sourcesOf map[int]layers // for each layer that is known to be there, those with moves into it
	unfound   []int          // the layers whose turn to be found has not come, in order
	unscored  map[int]int    // for each layer, how many of its targets are not scored
}

// newPlan returns the plan of an empty log, given the layers of the starts in order.
func newPlan(startLayers []int) plan {
	p := plan{sourcesOf: map[int]layers{}, unfound: startLayers, unscored: map[int]int{}}
	p.setPending()
	return p
}

// follows reports whether an entry can come next, as far as the tasks rely on it.
func (p *plan) follows(e *entry) bool {
	if e.Phase == closing {
		return p.step == step{finding, e.Layer} && e.Found == nil
	}
	if (e.Found != nil) != p.Phase.ascends() || e.Found != nil && !p.hasFound(e.Found) {
		return false
	}
	if next := p.nextToFind(e.Found); next != nil {
		return e.step == step{finding, next.number}
	}
	ready, numbers := p.nextToScore(e.Found), e.layers()
	if !ascending(numbers) || slices.ContainsFunc(numbers, func(n int) bool { return ready.get(n) == nil }) {
		return false
	}
	keepsLayers := !slices.ContainsFunc(p.layers, func(l *layer) bool {
		_, kept := slices.BinarySearch(numbers, l.Number)
		return !kept
	})
	switch p.Phase {
	case asking:
		return e.Phase == answering && keepsLayers && len(numbers) == len(p.layers)
	case answering:
		return e.Phase == scoring && keepsLayers
	}
	return e.Phase == asking || e.Phase == scoring
}

// hasFound reports whether the current step can have found a layer.
func (p *plan) hasFound(l *layer) bool {
	if p.Phase == closing && (l.Closed != p.splits.shards() || len(l.Splits) > 0) || p.Phase == finding && l.Closed != 0 {
		return false
	}
	return l.Number == p.Layer && ascending(append([]int{l.Number}, l.Targets...))
}

func ascending(numbers []int) bool {
	return slices.IsSorted(numbers) && len(slices.Compact(slices.Clone(numbers))) == len(numbers)
}

// layers returns the numbers of all the layers of the entry's step.
func (e *entry) layers() []int { return append([]int{e.Layer}, e.With...) }

// apply begins the step of an entry that follows.
func (p *plan) apply(e *entry) {
	p.finishStep(e)
	p.step = e.step
	p.entries++
	switch e.Phase {
	case finding:
		p.splits, p.sources, p.unfound = e.Splits, p.sourcesOf[e.Layer], p.unfound[1:]
		p.setPending()
	case closing:
	default:
		p.layers = nil
		for _, number := range e.layers() {
			p.layers = append(p.layers, p.found.get(number))
		}
		if e.Phase == scoring {
			p.beginScoring()
		}
	}
}

// finishStep records what the current step has done, of which the next entry may tell.
func (p *plan) finishStep(next *entry) {
	p.closed, p.gathered, p.spent = nil, nil, nil
	switch {
	case next.Found != nil:
		if !next.Phase.ascends() {
			p.ready = p.nextToScore(next.Found)
		}
		p.addLayer(next.Found)
	case p.Phase == answering:
		p.gathered = p.layers
	case p.Phase == scoring:
		p.spent = p.layers
		for _, l := range p.layers {
			p.scored += l.Positions
		}
	}
}

func (p *plan) addLayer(l *layer) {
	p.found = append(p.found, l)
	p.positions += l.Positions
	p.unscored[l.Number] = len(l.Targets)
	if l.cyclic() {
		p.closed = l
	}
	for _, target := range l.Targets {
		p.sourcesOf[target] = append(p.sourcesOf[target], l)
		if at, known := slices.BinarySearch(p.unfound, target); !known {
			p.unfound = slices.Insert(p.unfound, at, target)
		}
	}
}

func (p *plan) setPending() {
	p.pending = nil
	if len(p.unfound) > 0 {
		p.pending = &pending{p.unfound[0], p.sourcesOf[p.unfound[0]]}
	}
}

// beginScoring works out which layers will be ready once those of the step are scored.
func (p *plan) beginScoring() {
	ready := p.ready.filter(func(l *layer) bool { return p.layers.get(l.Number) == nil })
	for _, l := range p.layers {
		l.scoredAt.Store(int64(p.entries))
		for _, source := range p.sourcesOf[l.Number] {
			p.unscored[source.Number]--
			if p.unscored[source.Number] == 0 {
				ready = append(ready, source)
			}
		}
	}
	slices.SortFunc(ready, func(a, b *layer) int { return cmp.Compare(a.Number, b.Number) })
	p.ready = ready
}
