package layered

import (
	"fmt"
	"io/fs"
	"sync"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/folder"
)

// maxOpenFiles is how many files questions keep open.
const maxOpenFiles = 256

// ErrClosed is the error of a tablebase that has been closed.
var ErrClosed = fmt.Errorf("cgt: tablebase: %w", fs.ErrClosed)

// A shelf is the files that questions have open.
type shelf struct {
	mu      sync.RWMutex // held for reading while a file is read
	files   map[shardID]openScores
	closed  bool
	cursors sync.Pool // of *blockfile.Cursor
}

type shardID struct{ layer, shard int }

type openScores struct {
	file   *folder.Blocks
	scores blockfile.Section
}

// RequireSolved ends the job unless the game is solved.
func (db *DB) RequireSolved() {
	if db.solved() == nil {
		job.Fail(fmt.Errorf("%w: the tablebase is not finished; call Solve", job.ErrNotSolved))
	}
}

// Len returns the number of positions. The game must be solved.
func (db *DB) Len() int64 { return db.solved().Positions }

// Score returns the stored score of a key in a layer, or Unsolved. The game must be solved.
func (db *DB) Score(number int, key uint64) score.Score {
	l := db.solved().Layers.get(number)
	if l == nil {
		return score.Unsolved
	}
	s, id := &db.shelf, shardID{number, l.Splits.shardOf(key)}
	for {
		if known, open := s.find(id, key); open {
			return known
		}
		s.open(db.folder, id)
	}
}

// find returns the score of a key if its file is open.
func (s *shelf) find(id shardID, key uint64) (known score.Score, open bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	shard, open := s.files[id]
	if !open {
		return score.Unsolved, false
	}
	cursor, _ := s.cursors.Get().(*blockfile.Cursor)
	if cursor == nil {
		cursor = new(blockfile.Cursor)
	}
	defer s.cursors.Put(cursor)
	cursor.Open(shard.scores)
	rank, found := cursor.Find(key)
	shard.file.Require(!found || areRanks([]uint32{rank}))
	return score.OfRank(rank), true
}

// open opens a shard's file, and closes some other if there would be too many.
func (s *shelf) open(f *folder.Folder, id shardID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		job.Fail(ErrClosed)
	}
	if _, open := s.files[id]; open {
		return
	}
	if s.files == nil {
		s.files = map[shardID]openScores{}
	}
	for other, shard := range s.files {
		if len(s.files) < maxOpenFiles {
			break
		}
		shard.file.Close()
		delete(s.files, other)
	}
	file := f.OpenBlocks(scoresFile.name(id.layer, id.shard))
	err := job.Catch(func() { s.files[id] = openScores{file, file.Section(0)} })
	if err != nil {
		file.Close()
		job.Fail(err)
	}
}

func (s *shelf) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, shard := range s.files {
		shard.file.Close()
	}
	s.files, s.closed = nil, true
}
