package keysort

// Runs are the sections of a scratch file. They are merged a window at a time: each run
// gives up its keys as far as the least of the ends of the blocks in memory, and those are sorted.

import (
	"io"
	"math"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

// mergedBatch is how many merged records are worth handing on.
const mergedBatch = 1 << 17

// spillRun makes a run of the records, which are sorted.
func (s *Sorter[R]) spillRun() {
	if s.spill == nil {
		s.beginSpill()
	}
	s.extendRun(s.records)
	s.runs++
	s.records = s.records[:0]
}

func (s *Sorter[R]) beginSpill() {
	s.spill, s.runs = s.newScratch(), 0
	s.writer.Begin(s.spill, blockfile.Plain)
}

func (s *Sorter[R]) extendRun(sorted []R) {
	for block := range slices.Chunk(sorted, blockfile.BlockKeys) {
		s.job.Poll()
		keys, values := AppendKeys(s.keys[:0], block), s.values[:0]
		if last := width[R]() - 1; last > 0 {
			for i := range block {
				values = append(values, uint32(block[i][last]))
			}
		}
		s.writer.Append(uint64(s.runs), keys, values)
		s.keys, s.values = keys, values
	}
}

func (s *Sorter[R]) finishSpill() *blockfile.File {
	s.writer.Finish(0, 0)
	size, err := s.spill.Seek(0, io.SeekCurrent)
	job.Check(err)
	return blockfile.Open(s.spill.Name(), s.spill, size, 0)
}

// mergePass merges the runs into fewer, in a new file.
func (s *Sorter[R]) mergePass() {
	file, old, runs := s.finishSpill(), s.spill, s.runs
	s.beginSpill()
	defer func() { _ = old.Close() }() // nothing in it is wanted
	for first := 0; first < runs; first += s.fanIn {
		s.merge(file, first, min(s.fanIn, runs-first), s.extendRun)
		s.runs++
	}
}

// A run is what is left of one in its cursor's block.
type run struct {
	cursor *blockfile.Cursor
	keys   []uint64
}

// merge calls f with the records of n runs in order.
func (s *Sorter[R]) merge(file *blockfile.File, first, n int, f func(sorted []R)) {
	if s.cursors == nil {
		s.cursors = make([]blockfile.Cursor, s.fanIn)
	}
	runs := make([]run, n)
	for i := range runs {
		runs[i].cursor = &s.cursors[i]
		runs[i].cursor.Open(file.Section(uint64(first + i)))
	}
	merged := s.records[:0]
	for runs = refill(runs); len(runs) > 0; runs = refill(runs) {
		s.job.Poll()
		if len(merged) >= mergedBatch || len(merged)+len(runs)*blockfile.BlockKeys > cap(merged) {
			f(merged)
			merged = merged[:0]
		}
		// No block that is still on disk has a key below this.
		bound := uint64(math.MaxUint64)
		for _, r := range runs {
			bound = min(bound, r.keys[len(r.keys)-1])
		}
		window, givers := merged[len(merged):], 0
		for i := range runs {
			if runs[i].keys[0] <= bound {
				window = take(window, &runs[i], bound)
				givers++
			}
		}
		if givers > 1 {
			window = s.sort(window)
		}
		merged = merged[:len(merged)+len(window)]
	}
	f(merged)
}

// refill reads the next block of each run that has used up its own, and drops the runs that have ended.
func refill(runs []run) []run {
	live := runs[:0]
	for _, r := range runs {
		if len(r.keys) == 0 && r.cursor.Next() {
			r.keys = r.cursor.Keys()
		}
		if len(r.keys) > 0 {
			live = append(live, r)
		}
	}
	return live
}

// take moves the records of r whose keys are at most bound to the end of window, which has room.
func take[R Record](window []R, r *run, bound uint64) []R {
	n := len(blockfile.Between(r.keys, 0, bound))
	taken := window[len(window) : len(window)+n]
	for i, key := range r.keys[:n] {
		taken[i][0] = key
	}
	if last := width[R]() - 1; last > 0 {
		for i, value := range r.cursor.Values()[r.cursor.Len()-len(r.keys):][:n] {
			taken[i][last] = uint64(value)
		}
	}
	r.keys = r.keys[n:]
	return window[:len(window)+n]
}
