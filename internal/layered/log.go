package layered

// The log is a numbered file for each step. When the last step is done, the summary takes its place.

import (
	"fmt"
	"slices"

	"github.com/cgt/cgt/internal/layered/folder"
)

// An entry of the log begins a step.
type entry struct {
	step
	With   []int  `json:"with,omitempty"`   // the greater layers that take the same step, in order
	Splits cuts   `json:"splits,omitempty"` // of a layer to be found
	Found  *layer `json:"found,omitempty"`  // by the step before
}

// Format implements folder.Note. Format 1 had no cycles, and one layer to a step.
func (entry) Format() int { return 2 }

// A summary is the layers of a solved game.
type summary struct {
	Positions int64  `json:"positions"`
	Layers    layers `json:"layers"`
}

// Format implements folder.Note.
func (summary) Format() int { return 1 }

// readLog returns the step that the folder has come to, or nil if it is solved.
func (db *DB) readLog() *stage {
	// Nothing is polled under this lock, so a report of progress may call the tablebase.
	db.planning.Lock()
	defer db.planning.Unlock()
	if db.summary.Load() != nil {
		return nil
	}
	db.folder.Refresh(logDir, workDir)
	for db.readEntry(folder.ReadNote[entry]) {
		continue
	}
	// The log is removed only after the summary is written, so the summary is looked for last.
	lostLog := db.plan.entries == 0 && db.lists(".", scoresFile.layerOf)
	hasEntries := lostLog && db.lists(logDir, entryNumber)
	switch {
	case db.solved() != nil:
		return nil
	case hasEntries:
		db.readEntry(folder.MustReadNote[entry])
	case lostLog:
		db.folder.MarkFinished()
		db.setSummary(folder.MustReadNote[summary](db.folder, summaryName))
		return nil
	}
	now := db.plan.stage
	return &now
}

// readEntry adds the next entry to the plan, and reports whether there was one.
func (db *DB) readEntry(read func(*folder.Folder, string) *entry) bool {
	name := fmt.Sprintf(entryName, db.plan.entries)
	e := read(db.folder, name)
	if e == nil {
		return false
	}
	if !db.plan.follows(e) {
		db.folder.Reject(name, "is damaged")
	}
	db.plan.apply(e)
	db.meter.begin(&db.plan.stage)
	return true
}

// lists reports whether a directory has a name that parse takes.
func (db *DB) lists(dir string, parse func(name string) (int, bool)) bool {
	return slices.ContainsFunc(db.folder.List(dir), func(name string) bool {
		_, ok := parse(name)
		return ok
	})
}

// solved returns the summary, or nil if there is none yet.
func (db *DB) solved() *summary {
	if db.summary.Load() == nil {
		db.folder.Refresh(".")
		if s := folder.ReadNote[summary](db.folder, summaryName); s != nil {
			db.setSummary(s)
		}
	}
	return db.summary.Load()
}

func (db *DB) setSummary(s *summary) {
	if slices.Contains(s.Layers, nil) {
		db.folder.Reject(summaryName, "is damaged")
	}
	db.folder.MarkFinished()
	db.summary.CompareAndSwap(nil, s)
}
