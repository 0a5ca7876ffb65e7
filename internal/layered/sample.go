package layered

// A layer is cut into shards before its positions are known, by a sample of the moves into it.
// Every task samples the keys with the least hashes, so a position that many shards lead to counts once.

import (
	"cmp"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

const (
	sampleKeys     = 256     // that a task keeps of its moves into one layer, and that cut one shard
	maxLayerSample = 1 << 18 // keys, which can be sorted between two polls

	// Unless the header says otherwise, a layer has a shard for every so many positions, up to a limit.
	shardPositions = 1 << 17
	defaultShards  = 32
)

// A sample is all the keys, of those that it was shown, whose hash is at most a ceiling.
type sample struct {
	size    int // the ceiling comes down until there are at most so many
	ceiling uint64
	keys    []uint64
}

func newSample(size int) *sample { return &sample{size: size, ceiling: math.MaxUint64} }

// hash is one to one. The bytes of a folder depend on it.
func hash(key uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	key *= odd
	return (key ^ key>>32) * odd
}

func (s *sample) add(keys []uint64) {
	for _, key := range keys {
		if hash(key) <= s.ceiling {
			s.keys = append(s.keys, key)
			if len(s.keys) >= 2*s.size {
				s.trim()
			}
		}
	}
}

// addSample adds the keys of a task's sample, which if it is full knows nothing above its own ceiling.
func (s *sample) addSample(keys []uint64) {
	if len(keys) == sampleKeys {
		s.ceiling = min(s.ceiling, hash(slices.MaxFunc(keys, byHash)))
	}
	s.add(keys)
}

func byHash(a, b uint64) int { return cmp.Compare(hash(a), hash(b)) }

func (s *sample) trim() {
	s.keys = slices.DeleteFunc(s.keys, func(key uint64) bool { return hash(key) > s.ceiling })
	slices.SortFunc(s.keys, byHash)
	s.keys = slices.Compact(s.keys)
	if len(s.keys) >= s.size {
		s.keys = s.keys[:s.size]
		s.ceiling = hash(s.keys[s.size-1])
	}
}

// sorted returns the sample in the order of keys.
func (s *sample) sorted() []uint64 {
	s.trim()
	slices.Sort(s.keys)
	return s.keys
}

// cut returns the splits of so many shards of about one size, or of the default number for 0.
func (s *sample) cut(shards int) (splits cuts) {
	keys := s.sorted()
	if shards == 0 {
		positions := float64(len(keys)) * (math.MaxUint64 / (float64(s.ceiling) + 1))
		shards = int(min(positions/shardPositions, defaultShards))
	}
	shards = min(shards, len(keys))
	for i := 1; i < shards; i++ {
		splits = append(splits, keys[int64(i)*int64(len(keys))/int64(shards)])
	}
	return splits
}

// cutLayer returns the splits of a layer whose sources have all been found.
func (db *DB) cutLayer(j *job.Job, number int, sources layers) cuts {
	s := newSample(min(sampleKeys*cmp.Or(db.folder.Shards, defaultShards), maxLayerSample))
	s.add(db.starts[number])
	var cursor blockfile.Cursor
	db.eachFile(j, movesFile, sources, func(_ int, f *blockfile.File) {
		cursor.Open(f.Section(sampleSection(number)))
		if cursor.Next() {
			s.addSample(cursor.Keys())
		}
	})
	return s.cut(db.folder.Shards)
}

// eachFile reads each file of moves, or of asks, of some layers.
func (db *DB) eachFile(j *job.Job, k kind, of layers, read func(shard int, f *blockfile.File)) {
	for _, l := range of {
		for shard := range l.moveFiles() {
			j.Poll()
			db.folder.ReadBlocks(k.name(l.Number, shard), func(f *blockfile.File) { read(shard, f) })
		}
	}
}
