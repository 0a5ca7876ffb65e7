package layered

// Only files with the names that this package gives are ever removed.

import (
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/folder"
)

// tidy removes what the steps before this one have left, and no later one needs.
func (db *DB) tidy(j *job.Job, now *stage) {
	// Whoever wrote the last entry may have failed to sync it, or not have come to that yet.
	if db.synced.Load() < int64(now.entries) {
		db.folder.Sync(logDir)
		db.synced.Store(int64(now.entries))
	}
	spent := slices.DeleteFunc(db.folder.List(workDir), func(name string) bool { return !now.outlived(name) })
	for _, l := range now.spent {
		for shard := range l.Splits.shards() {
			spent = append(spent, l.keysName(shard))
		}
	}
	if l := now.closed; l != nil {
		for shard := range l.Closed {
			spent = append(spent, keysFile.name(l.Number, shard))
		}
	}
	db.remove(j, spent)
}

func (db *DB) remove(j *job.Job, names []string) {
	for _, name := range names {
		j.Poll()
		db.folder.Remove(name)
	}
}

// outlived reports whether the last use of a file in workDir has passed.
func (s *stage) outlived(name string) bool {
	if entries, ok := tempAge(name); ok {
		return entries < s.entries // one of this step may belong to a task that is alive
	}
	if number, ok := movesFile.layerOf(name); ok {
		l := s.found.get(number)
		return l != nil && (len(l.Targets) == 0 || s.passed(step{closing, l.Targets[len(l.Targets)-1]}))
	}
	if number, ok := asksFile.layerOf(name); ok {
		return s.passed(step{answering, number})
	}
	number, ok := answersFile.layerOf(name)
	return ok && s.passed(step{scoring, number})
}

// tempAge returns how many entries the log had when a temporary file was made.
func tempAge(name string) (entries int, ok bool) {
	prefix, _ := folder.TempPrefix(name)
	return numberOf(tempName, prefix)
}

// sweep leaves of a solved folder its header, its summary and its scores.
func (db *DB) sweep(j *job.Job) {
	names := slices.Concat(db.folder.List("."), db.folder.List(workDir), db.folder.List(logDir))
	if spent := slices.DeleteFunc(names, func(name string) bool { return !temporary(name) }); len(spent) > 0 {
		db.folder.Sync(".") // for the summary
		db.remove(j, spent)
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
	prefix, _ := folder.TempPrefix(name)
	_, isTemp := tempAge(name)
	_, isEntry := entryNumber(name)
	return isTemp || isEntry || prefix == folder.HeaderName
}
