package layered

// Only files with the names that this package gives are ever removed.

import (
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/folder"
)

// tidy removes what the steps before this one have left, and no later one needs.
func (db *DB) tidy(j *job.Job, now *stage) {
	for _, name := range db.folder.List(workDir) {
		j.Poll()
		if now.outlived(name) {
			db.folder.Remove(name)
		}
	}
	if i, _ := now.found.index(now.Layer); now.Phase != finding && i+1 < len(now.found) {
		scored := now.found[i+1]
		for shard := range scored.Splits.shards() {
			j.Poll()
			db.folder.Remove(keysFile.name(scored.Number, shard))
		}
	}
}

// outlived reports whether the last use of a file in workDir has passed.
func (s *stage) outlived(name string) bool {
	if entries, ok := draftAge(name); ok {
		return entries < s.entries // a draft of this step may belong to a task that is alive
	}
	if number, ok := movesFile.layerOf(name); ok {
		l := s.found.get(number)
		return l != nil && (len(l.Targets) == 0 || s.passed(step{finding, l.Targets[len(l.Targets)-1]}))
	}
	if number, ok := asksFile.layerOf(name); ok {
		return s.passed(step{answering, number})
	}
	number, ok := answersFile.layerOf(name)
	return ok && s.passed(step{scoring, number})
}

// draftAge returns how many entries the log had when a draft was made.
func draftAge(name string) (entries int, ok bool) {
	owner, _ := folder.DraftOwner(name)
	return numberOf(ownerName, owner)
}

// sweep leaves of a solved folder its header, its summary and its scores.
func (db *DB) sweep(j *job.Job) {
	for _, dir := range []string{".", workDir, logDir} {
		for _, name := range db.folder.List(dir) {
			j.Poll()
			if temporary(name) {
				db.folder.Remove(name)
			}
		}
	}
	db.folder.Remove(workDir)
	db.folder.Remove(logDir)
}

func temporary(name string) bool {
	for _, k := range []kind{keysFile, movesFile, asksFile, answersFile} {
		if _, ok := k.layerOf(name); ok {
			return true
		}
	}
	owner, _ := folder.DraftOwner(name)
	_, isDraft := draftAge(name)
	_, isEntry := numberOf(entryName, name)
	return isDraft || isEntry || owner == folder.HeaderName
}
