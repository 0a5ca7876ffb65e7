package layered

import (
	"errors"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/folder"
)

// cachedFiles counts the files in all the caches, since it is the process that has a limit.
// Together they keep a quarter of that limit open, and at most maxCachedFiles.
var cachedFiles atomic.Int64

const maxCachedFiles = 1024

// A fileCache is the files of scores that questions have open.
type fileCache struct {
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

// score returns the stored score of a key in a layer that is scored, or Unsolved.
func (c *fileCache) score(f *folder.Folder, l *layer, key uint64) (known score.Score) {
	id, cached := shardID{l.Number, l.Splits.shardOf(key)}, false
	err := job.Catch(func() { known, cached = c.findCached(id, key) })
	if err == nil && cached {
		return known
	}
	// After an error the file is opened anew. On NFS a handle goes stale when a late task replaces its file.
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		c.evict(id)
	}
	return c.find(c.open(f, id), key)
}

func (c *fileCache) findCached(id shardID, key uint64) (known score.Score, cached bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if shard, cached := c.files[id]; cached {
		return c.find(shard, key), true
	}
	return score.Unsolved, false
}

func (c *fileCache) find(shard openScores, key uint64) score.Score {
	cursor, _ := c.cursors.Get().(*blockfile.Cursor)
	if cursor == nil {
		cursor = new(blockfile.Cursor)
	}
	defer c.cursors.Put(cursor)
	cursor.Use(shard.scores)
	rank, found := cursor.Find(key)
	shard.file.Require(!found || areRanks([]uint32{rank}))
	return score.OfRank(rank)
}

// open returns a shard's file, and closes others if there would be too many.
func (c *fileCache) open(f *folder.Folder, id shardID) (shard openScores) {
	if c.closed {
		job.Fail(ErrClosed)
	}
	if shard, cached := c.files[id]; cached {
		return shard
	}
	c.shrink(min(openFileLimit()/4, maxCachedFiles) - 1)
	load := func() {
		shard.file = f.OpenBlocks(scoresFile.name(id.layer, id.shard))
		shard.scores = shard.file.Section(positionsSection)
	}
	err := job.Catch(load)
	if errors.Is(err, syscall.EMFILE) { // the rest of the program has taken more than its share
		c.shrink(0)
		err = job.Catch(load)
	}
	if err != nil {
		shard.file.Close()
		job.Fail(err)
	}
	if c.files == nil {
		c.files = map[shardID]openScores{}
	}
	c.files[id] = shard
	cachedFiles.Add(1)
	return shard
}

// shrink closes files at random, until all the caches have at most so many or this one has none.
func (c *fileCache) shrink(most int64) {
	for id := range c.files {
		if cachedFiles.Load() <= most {
			return
		}
		c.evict(id)
	}
}

func (c *fileCache) evict(id shardID) {
	if shard, cached := c.files[id]; cached {
		shard.file.Close()
		delete(c.files, id)
		cachedFiles.Add(-1)
	}
}

func (c *fileCache) empty() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.shrink(0)
}

func (c *fileCache) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.shrink(0)
	c.closed = true
}
