package layered

// The log is a numbered file for each step, and the plan is what a process has read of it.
// When the last step is done, the summary takes the log's place.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/cgt/cgt/internal/layered/folder"
)

// A layer is what is known of the positions with one number.
type layer struct {
	Number    int   `json:"layer"`
	Splits    cuts  `json:"splits,omitempty"`
	Positions int64 `json:"positions"` // with those that are over
	Moves     int64 `json:"moves,omitempty"`
	Targets   []int `json:"targets,omitempty"` // the layers that its moves lead to, in order
}

// cuts has the first key of each shard but the first.
type cuts []uint64

func (c cuts) shards() int { return len(c) + 1 }

func (c cuts) shardOf(key uint64) int {
	return sort.Search(len(c), func(i int) bool { return c[i] > key })
}

// bounds returns the least and the greatest key that a shard may hold.
func (c cuts) bounds(shard int) (lo, hi uint64) {
	hi = math.MaxUint64
	if shard > 0 {
		lo = c[shard-1]
	}
	if shard < len(c) {
		hi = c[shard] - 1
	}
	return lo, hi
}

// layers is in the order of their numbers.
type layers []*layer

func (ls layers) index(number int) (int, bool) {
	return slices.BinarySearchFunc(ls, number, func(l *layer, n int) int { return cmp.Compare(l.Number, n) })
}

// get returns the layer with a number, or nil.
func (ls layers) get(number int) *layer {
	if i, ok := ls.index(number); ok {
		return ls[i]
	}
	return nil
}

// A summary is the layers of a solved game.
type summary struct {
	Positions int64  `json:"positions"`
	Layers    layers `json:"layers"`
}

// An entry of the log begins a step.
type entry struct {
	step
	Splits cuts   `json:"splits,omitempty"` // of a layer to be found
	Found  *layer `json:"found,omitempty"`  // by the step before
}

// A stage is the step in progress, with all that its tasks must know. What it refers to never changes.
type stage struct {
	step
	entries int    // in the log; with none, there is no step yet
	splits  cuts   // of the step's layer
	sources layers // those with moves into a layer to be found
	found   layers

	gathered bool // the step before has answered the moves of the layer to be scored
}

// tasks returns the number of tasks in the step.
func (s *stage) tasks() (n int) {
	switch {
	case s.entries == 0:
		return 0
	case s.Phase != answering:
		return s.splits.shards()
	}
	for _, target := range s.found.get(s.Layer).Targets {
		n = max(n, s.found.get(target).Splits.shards())
	}
	return n
}

// passed reports whether a step is over.
func (s *stage) passed(earlier step) bool { return s.entries > 0 && earlier.compare(s.step) < 0 }

func (s *stage) owner() string { return fmt.Sprintf(ownerName, s.entries) }

// A plan is the state that the entries of the log lead to.
type plan struct {
	stage
	waiting           map[int]layers // for each layer whose turn to be found has not come, its sources
	positions, scored int64
}

func newPlan(startLayers []int) plan {
	p := plan{waiting: map[int]layers{}}
	for _, number := range startLayers {
		p.waiting[number] = nil
	}
	return p
}

// follows reports whether an entry can come next, as far as the tasks rely on it.
func (p *plan) follows(e *entry) bool {
	if !slices.Contains(phases, e.Phase) || p.entries > 0 && e.compare(p.step) <= 0 || (e.Found != nil) != (p.Phase == finding) {
		return false
	}
	if e.Found != nil && (e.Found.Number != p.Layer || !slices.IsSorted(e.Found.Targets)) {
		return false
	}
	if next, ok := p.nextToFind(e.Found); ok {
		return e.step == step{finding, next}
	}
	return e.Phase != finding && (p.found.get(e.Layer) != nil || e.Found != nil && e.Found.Number == e.Layer)
}

// nextToFind returns the least layer that waits, or that a layer just found has moves into.
func (p *plan) nextToFind(found *layer) (number int, ok bool) {
	if found != nil && len(found.Targets) > 0 {
		number, ok = found.Targets[0], true
	}
	for waiting := range p.waiting {
		if !ok || waiting < number {
			number, ok = waiting, true
		}
	}
	return number, ok
}

func (p *plan) apply(e *entry) {
	if l := e.Found; l != nil {
		p.found = append(p.found, l)
		p.positions += l.Positions
		for _, target := range l.Targets {
			p.waiting[target] = append(p.waiting[target], l)
		}
	}
	if p.Phase == scoring {
		p.scored += p.found.get(p.Layer).Positions
	}
	p.gathered = p.Phase == answering
	p.step = e.step
	p.splits = e.Splits
	p.sources = p.waiting[e.Layer]
	delete(p.waiting, e.Layer)
	if e.Phase != finding {
		p.splits = p.found.get(e.Layer).Splits
	}
	p.entries++
}

// look returns the step that the folder has come to, or nil if it is solved.
func (db *DB) look() *stage {
	db.planning.Lock()
	defer db.planning.Unlock()
	return db.readLog()
}

// readLog is look for a caller that holds db.planning.
func (db *DB) readLog() *stage {
	p := &db.plan
	for db.summary.Load() == nil {
		name := fmt.Sprintf(entryName, p.entries)
		e := folder.ReadNote[entry](db.folder, name)
		if e == nil {
			break
		}
		if !p.follows(e) {
			db.folder.Reject(name, "is damaged")
		}
		p.apply(e)
		db.meter.begin(p)
	}
	// The log is removed only after the summary is written, so the summary is looked for last.
	scoredWithoutLog := p.entries == 0 && db.summary.Load() == nil && db.hasScores()
	if db.solved() != nil {
		return nil
	}
	if scoredWithoutLog && !db.folder.Has(fmt.Sprintf(entryName, 0)) && db.solved() == nil {
		db.folder.Reject(summaryName, "is missing")
	}
	now := p.stage
	return &now
}

func (db *DB) hasScores() bool {
	return slices.ContainsFunc(db.folder.List("."), func(name string) bool {
		_, ok := scoresFile.layerOf(name)
		return ok
	})
}

// solved returns the summary, or nil if there is none yet.
func (db *DB) solved() *summary {
	if db.summary.Load() == nil {
		db.summary.CompareAndSwap(nil, db.readSummary())
	}
	return db.summary.Load()
}

func (db *DB) readSummary() *summary {
	s := folder.ReadNote[summary](db.folder, summaryName)
	if s != nil && slices.Contains(s.Layers, nil) {
		db.folder.Reject(summaryName, "is damaged")
	}
	return s
}
