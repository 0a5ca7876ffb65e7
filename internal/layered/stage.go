package layered

import (
	"fmt"
	"slices"
)

// A stage is the step in progress, with all that its tasks and the next entry
// of the log depend on. What it refers to never changes.
type stage struct {
	step        // with several layers, of the least
	entries int // in the log; with none, there is no step yet
	found   layers

	positions, scored int64

	// On the way up, a step has one layer.
	splits  cuts
	sources layers   // those with moves into it
	pending *pending // the least of the other layers that are known to be there, or nil
	closed  *layer   // by the step before, or nil

	// On the way down, a step has any layers that cannot reach each other.
	layers   layers
	gathered layers // those whose moves the step before has answered
	spent    layers // those that the step before has scored
	ready    layers // those that can be scored after this step
}

// A pending layer is one whose turn to be found has not come.
type pending struct {
	number  int
	sources layers
}

// tasks returns the tasks of the step.
func (s *stage) tasks() (tasks []Task) {
	add := func(number int) {
		for shard := range s.taskCount(number) {
			tasks = append(tasks, Task{step{s.Phase, number}, shard})
		}
	}
	if s.Phase.ascends() {
		add(s.Layer)
	}
	for _, l := range s.layers {
		add(l.Number)
	}
	return tasks
}

// taskCount returns how many of the step's tasks are of a layer.
func (s *stage) taskCount(number int) (n int) {
	l := s.layers.get(number)
	switch {
	case s.step == step{finding, number}:
		return s.splits.shards()
	case s.step == step{closing, number}:
		return 1
	case l == nil:
		return 0
	case s.Phase != answering:
		return l.Splits.shards()
	}
	for _, target := range l.Targets {
		n = max(n, s.found.get(target).Splits.shards())
	}
	return n
}

// has reports whether a task is of this step.
func (s *stage) has(t Task) bool { return t.Phase == s.Phase && t.shard < s.taskCount(t.Layer) }

// outputs returns the files whose presence says that a task of this step is done.
func (s *stage) outputs(t Task) (names []string) {
	for _, k := range outputs[t.Phase] {
		names = append(names, k.name(t.Layer, s.outputShard(t)))
	}
	return names
}

// outputShard returns the shard in the names of a task's files.
func (s *stage) outputShard(t Task) int {
	if t.Phase == closing {
		return s.splits.shards()
	}
	return t.shard
}

// takesWholeLayer reports whether a task of this step needs all of its layer in memory.
func (s *stage) takesWholeLayer(t Task) bool {
	return t.Phase == closing || t.Phase == scoring && s.layers.get(t.Layer).cyclic()
}

// passed reports whether the log has gone beyond a phase of a layer.
func (s *stage) passed(t step) bool {
	switch {
	case s.entries == 0:
		return false
	case s.Phase.ascends():
		return t.Phase.ascends() && (t.Layer < s.Layer || t.Layer == s.Layer && t.Phase.before(s.Phase))
	case t.Phase.ascends():
		return true
	case s.layers.get(t.Layer) != nil:
		return t.Phase.before(s.Phase)
	}
	l := s.found.get(t.Layer)
	return l != nil && l.scoredAt.Load() > 0 && l.scoredAt.Load() < int64(s.entries)
}

// nextToFind returns the least layer that is pending or that a layer just found has moves into, or nil.
func (s *stage) nextToFind(found *layer) *pending {
	next := s.pending
	if found == nil || len(found.Targets) == 0 || next != nil && next.number < found.Targets[0] {
		return next
	}
	if next == nil || found.Targets[0] < next.number {
		next = &pending{number: found.Targets[0]}
	}
	return &pending{next.number, append(slices.Clip(next.sources), found)}
}

// nextToScore returns the layers that can be scored after this step, which may just have found the last.
func (s *stage) nextToScore(found *layer) layers {
	if found == nil {
		return s.ready
	}
	return append(slices.Clip(s.found), found).filter(func(l *layer) bool { return len(l.Targets) == 0 })
}

// tempPrefix returns how the names of the step's temporary files begin.
func (s *stage) tempPrefix() string { return fmt.Sprintf(tempName, s.entries) }
