package layered

import (
	"fmt"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/folder"
)

// gatherCost is about how many stored scores can be read in the time that it takes to ask
// for the score of one move and to answer.
const gatherCost = 16

// Next returns the tasks that can be done now, or none if the game is solved.
// It logs the next step if the last is done, and removes the files that are no longer needed.
func (db *DB) Next(j *job.Job) (tasks []Task) {
	for now := db.readLog(); now != nil; {
		j.Poll()
		err := job.Catch(func() {
			db.folder.MakeDir(logDir)
			db.folder.MakeDir(workDir)
			db.tidy(j, now)
			tasks = slices.DeleteFunc(now.tasks(), func(t Task) bool {
				j.Poll()
				return db.done(now, t)
			})
			if len(tasks) == 0 {
				db.finishStep(j, now)
			}
		})
		// If another call has gone on meanwhile, it may have removed files that were looked for.
		later := db.readLog()
		if later != nil && later.entries == now.entries {
			job.Check(err)
			if len(tasks) == 0 {
				db.folder.FailUnseen(fmt.Sprintf(entryName, now.entries))
			}
			return tasks
		}
		now = later
	}
	db.sweep(j)
	db.workspaces.free()
	return nil
}

// done reports whether the files of a task in the current step are there.
func (db *DB) done(now *stage, t Task) bool {
	return !slices.ContainsFunc(now.outputs(t), func(name string) bool { return !db.folder.Has(name) })
}

// finishStep writes the next entry of the log, or the summary.
func (db *DB) finishStep(j *job.Job, now *stage) {
	// Files will be removed on the word of the entry, so all that it vouches for must be on the disk before it.
	db.folder.Sync(".", logDir, workDir)
	if e := db.nextEntry(j, now); e != nil {
		folder.WriteNote(j, db.folder, now.tempPrefix(), fmt.Sprintf(entryName, now.entries), e)
		return
	}
	s := &summary{Positions: now.positions, Layers: layers{}}
	for _, l := range now.found {
		s.Layers = append(s.Layers, &layer{Number: l.Number, Splits: l.Splits, Positions: l.Positions})
	}
	folder.WriteNote(j, db.folder, now.tempPrefix(), summaryName, s)
}

// nextEntry returns the entry that follows a step whose tasks are done, or nil after the last.
func (db *DB) nextEntry(j *job.Job, now *stage) *entry {
	var found *layer
	switch now.Phase {
	case asking:
		return entryFor(answering, now.layers, nil)
	case answering:
		return entryFor(scoring, now.ready, nil)
	case finding, closing:
		found = db.countLayer(j, now)
		if slices.Contains(found.Targets, now.Layer) {
			return &entry{step: step{closing, now.Layer}}
		}
	}
	if next := now.nextToFind(found); next != nil {
		return &entry{step: step{finding, next.number}, Splits: db.cutLayer(j, next.number, next.sources), Found: found}
	}
	ready := now.nextToScore(found)
	if len(ready) == 0 {
		return nil
	}
	if gathering := ready.filter(now.gathers); len(gathering) > 0 {
		return entryFor(asking, gathering, found)
	}
	return entryFor(scoring, ready, found)
}

// entryFor returns the entry of a step on the way down.
func entryFor(p phase, of layers, found *layer) *entry {
	e := &entry{step: step{p, of[0].Number}, Found: found}
	for _, l := range of[1:] {
		e.With = append(e.With, l.Number)
	}
	return e
}

// countLayer sums up the files of a layer that has just been found or closed.
// If it has yet to be closed, it is among its own targets.
func (db *DB) countLayer(j *job.Job, now *stage) *layer {
	l := &layer{Number: now.Layer, Splits: now.splits}
	if now.Phase == closing {
		l.Splits, l.Closed = nil, now.splits.shards()
	}
	for shard := range l.Splits.shards() {
		j.Poll()
		db.folder.ReadBlocks(l.keysName(shard), func(f *blockfile.File) { l.Positions += int64(f.Tally()) })
	}
	db.eachFile(j, movesFile, layers{l}, func(_ int, f *blockfile.File) {
		l.Moves += int64(f.Tally())
		for section := range f.Sections() {
			if target := targetOf(section); target != l.Number || !l.cyclic() {
				l.Targets = append(l.Targets, target)
			}
		}
		slices.Sort(l.Targets)
		l.Targets = slices.Compact(l.Targets)
	})
	return l
}

// gathers reports whether the scores of a layer's moves are gathered for its shards. Otherwise each
// shard reads them where they lie, which at worst is all over the layers that they lead to.
func (s *stage) gathers(l *layer) bool {
	return float64(l.Splits.shards()-1)*float64(s.reachedFrom(l)) > gatherCost*float64(l.Moves)
}

// reachedFrom returns the positions in the layers that the moves of one lead to.
func (s *stage) reachedFrom(l *layer) (positions int64) {
	for _, target := range l.Targets {
		positions += s.found.get(target).Positions
	}
	return positions
}
