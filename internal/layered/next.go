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
	db.planning.Lock()
	defer db.planning.Unlock()
	for now := db.readLog(); now != nil; {
		j.Poll()
		err := job.Catch(func() {
			db.folder.MakeDir(logDir)
			db.folder.MakeDir(workDir)
			db.tidy(j, now)
			if tasks = db.undone(j, now); len(tasks) == 0 {
				db.finishStep(j, now)
			}
		})
		// If another process has gone on meanwhile, it may have removed files that were looked for.
		later := db.readLog()
		if later != nil && later.entries == now.entries {
			job.Check(err)
			return tasks
		}
		now = later
	}
	db.sweep(j)
	db.crew.rest()
	return nil
}

func (db *DB) undone(j *job.Job, now *stage) (tasks []Task) {
	for shard := range now.tasks() {
		j.Poll()
		if t := (Task{now.step, shard}); !db.done(t) {
			tasks = append(tasks, t)
		}
	}
	return tasks
}

// done reports whether the files of a task in the current step are there.
func (db *DB) done(t Task) bool {
	return db.folder.Has(t.output()) && (t.Phase != finding || db.folder.Has(keysFile.name(t.Layer, t.shard)))
}

// finishStep writes the next entry of the log, or the summary.
func (db *DB) finishStep(j *job.Job, now *stage) {
	// Files will be removed on the word of the entry, so all that it vouches for must be on the disk before it.
	db.folder.Sync(".", logDir, workDir)
	if e := db.nextEntry(j, now); e != nil {
		folder.WriteNote(j, db.folder, now.owner(), fmt.Sprintf(entryName, now.entries), e)
		db.folder.Sync(logDir)
		return
	}
	s := &summary{Positions: db.plan.positions, Layers: layers{}}
	for _, l := range now.found {
		s.Layers = append(s.Layers, &layer{Number: l.Number, Splits: l.Splits, Positions: l.Positions})
	}
	folder.WriteNote(j, db.folder, now.owner(), summaryName, s)
	db.folder.Sync(".")
}

// nextEntry returns the entry that follows a step whose tasks are done, or nil after the last.
func (db *DB) nextEntry(j *job.Job, now *stage) *entry {
	e, found := new(entry), now.found
	switch now.Phase {
	case asking:
		return &entry{step: step{answering, now.Layer}}
	case answering:
		return &entry{step: step{scoring, now.Layer}}
	case scoring:
		i, _ := found.index(now.Layer)
		found = found[:i]
	case finding:
		e.Found = db.countLayer(j, now)
		found = append(slices.Clip(found), e.Found)
	}
	if number, ok := db.plan.nextToFind(e.Found); ok {
		sources := db.plan.waiting[number]
		if e.Found != nil && slices.Contains(e.Found.Targets, number) {
			sources = append(slices.Clip(sources), e.Found)
		}
		e.step, e.Splits = step{finding, number}, db.cutLayer(j, number, sources)
		return e
	}
	if len(found) == 0 {
		return nil
	}
	last := found[len(found)-1]
	e.step = step{scoring, last.Number}
	if gathers(last, now.found) {
		e.Phase = asking
	}
	return e
}

// countLayer sums up the files of a layer that has just been found.
func (db *DB) countLayer(j *job.Job, now *stage) *layer {
	l := &layer{Number: now.Layer, Splits: now.splits}
	for shard := range l.Splits.shards() {
		j.Poll()
		db.folder.ReadBlocks(keysFile.name(l.Number, shard), func(f *blockfile.File) { l.Positions += int64(f.Tally()) })
		db.folder.ReadBlocks(movesFile.name(l.Number, shard), func(f *blockfile.File) {
			l.Moves += int64(f.Tally())
			for section := range f.Sections() {
				l.Targets = append(l.Targets, targetOf(section))
			}
		})
		slices.Sort(l.Targets)
		l.Targets = slices.Compact(l.Targets)
	}
	return l
}

// gathers reports whether the scores of a layer's moves are gathered for its shards. Otherwise each
// shard reads them where they lie, which at worst is all over the layers that they lead to.
func gathers(l *layer, found layers) bool {
	var reached float64
	for _, target := range l.Targets {
		reached += float64(found.get(target).Positions)
	}
	return float64(l.Splits.shards()-1)*reached > gatherCost*float64(l.Moves)
}
