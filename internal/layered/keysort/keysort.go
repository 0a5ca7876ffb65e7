// Package keysort sorts any number of keys in bounded memory. What does not fit is
// written to a scratch file in sorted runs, which are then merged as streams.
package keysort

import (
	"io"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/mem/raw"
)

type (
	// A Key is a record that is only a key. A Sorter gives each one once.
	Key = [1]uint64
	// A Pair is a key and a value. A Sorter keeps them all, and 32 bits of each value.
	Pair = [2]uint64
	// A Record is what can be sorted.
	Record interface{ Key | Pair }
)

// width returns the words in a record.
func width[R Record]() int { return raw.Size[R]() / 8 }

// AppendKeys appends the key of each record.
func AppendKeys[R Record](keys []uint64, records []R) []uint64 {
	if width[R]() == 1 {
		return append(keys, raw.Recast[uint64](records)...)
	}
	for i := range records {
		keys = append(keys, records[i][0])
	}
	return keys
}

// Scratch is an empty file, which closing removes.
type Scratch interface {
	io.Writer
	io.ReaderAt
	io.Seeker
	io.Closer
	Name() string
}

const (
	minWords = 8 * blockfile.BlockKeys // two blocks of pairs, and as many spare
	maxWords = 1 << 27                 // longer runs would save little
	growth   = 8                       // so that the buffers that were outgrown add little
	maxFanIn = 256
)

// A Space is the memory of one Sorter after another.
type Space struct {
	words   []uint64 // the first half holds records, and the second is spare
	limit   int      // of words
	fanIn   int      // how many runs are merged at once
	cursors []blockfile.Cursor
	writer  blockfile.Writer
	keys    []uint64
	values  []uint32
}

// NewSpace returns a space that grows to about so many bytes, or to 1 MiB if that is more.
func NewSpace(bytes int64) *Space {
	return &Space{
		limit: int(min(max(bytes/10, minWords), maxWords)),
		fanIn: int(min(max(bytes/10/blockfile.CursorBytes, 2), maxFanIn)),
	}
}

// Lend returns the memory as empty rows of keys and of values, while no Sorter has it.
// They have room for n if the limit allows, and at least for a block.
func (s *Space) Lend(n uint64) (keys []uint64, values []uint32) {
	if need := int(min(n, maxWords))/2*3 + 3; len(s.words) < min(max(need, minWords), s.limit) {
		s.growTo(need)
	}
	room := len(s.words) / 3 * 2
	return s.words[:0:room], raw.Recast[uint32](s.words[room:])[:0]
}

// growTo replaces the memory by at least so many words, or by all that it may have.
func (s *Space) growTo(least int) {
	words := s.limit
	for words/growth >= max(least, minWords) {
		words /= growth
	}
	s.words = make([]uint64, words)
}

// A Sorter takes records in any order and gives them back in the order of their keys.
type Sorter[R Record] struct {
	*Space
	job            *job.Job
	newScratch     func() Scratch
	records, spare []R
	spill          Scratch // nil while there is no run
	runs           int
}

// New returns an empty sorter, which has the space to itself until it is closed.
func New[R Record](j *job.Job, space *Space, newScratch func() Scratch) *Sorter[R] {
	s := &Sorter[R]{Space: space, job: j, newScratch: newScratch}
	s.divide()
	return s
}

// Close removes the sorter's file, if it has one.
func (s *Sorter[R]) Close() {
	if s.spill != nil {
		_ = s.spill.Close() // nothing in it is wanted
	}
	s.spill, s.runs = nil, 0
}

// Capacity returns how many records can be sorted without a file.
func (s *Sorter[R]) Capacity() int { return s.limit / 2 / width[R]() }

// Add adds a record for each key. If they are pairs, all have the given value.
func (s *Sorter[R]) Add(keys []uint64, value uint32) {
	for len(keys) > 0 {
		if len(s.records) == cap(s.records) {
			s.makeRoom()
		}
		room := s.records[len(s.records):cap(s.records)]
		n := min(len(keys), len(room))
		for i, key := range keys[:n] {
			// A record that is built first and then copied stalls the processor.
			room[i][len(room[i])-1] = uint64(value)
			room[i][0] = key
		}
		s.records = s.records[:len(s.records)+n]
		keys = keys[n:]
	}
}

// Drain calls f with all the records in order, some at a time, and leaves the sorter empty.
func (s *Sorter[R]) Drain(f func(sorted []R)) {
	s.records = s.sort(s.records)
	if s.spill == nil {
		f(s.records)
	} else {
		s.spillRun()
		for s.runs > s.fanIn {
			s.mergePass()
		}
		s.merge(s.finishSpill(), 0, s.runs, f)
		s.Close()
	}
	s.records = s.records[:0]
}

// divide lays an empty row of records, and a spare one, over the space.
func (s *Sorter[R]) divide() {
	all := raw.Recast[R](s.words)
	half := len(all) / 2
	s.records, s.spare = all[:0:half], all[half:]
}

func (s *Sorter[R]) makeRoom() {
	if len(s.words) < s.limit {
		s.grow()
		return
	}
	s.records = s.sort(s.records)
	if len(s.records) > cap(s.records)/2 {
		s.spillRun()
	}
}

func (s *Sorter[R]) grow() {
	held := s.records
	s.growTo(len(s.words) + 1)
	s.divide()
	for part := range slices.Chunk(held, pollRecords) {
		s.job.Poll()
		s.records = append(s.records, part...)
	}
}

// sort sorts records where they are, and returns those that are kept.
func (s *Sorter[R]) sort(records []R) []R {
	Sort(s.job, records, s.spare)
	if width[R]() > 1 || len(records) == 0 {
		return records
	}
	kept, last := 0, ^records[0][0]
	for part := range slices.Chunk(raw.Recast[uint64](records), pollRecords) {
		s.job.Poll()
		kept += copyDistinct(raw.Recast[uint64](records[kept:]), part, last)
		last = records[kept-1][0]
	}
	return records[:kept]
}

// copyDistinct copies each key that differs from the one before it, and returns their number.
// It may write one more.
func copyDistinct(dst, keys []uint64, last uint64) (n int) {
	for _, key := range keys {
		dst[n] = key // kept only if n moves on, which needs no branch
		if key != last {
			n++
		}
		last = key
	}
	return n
}
