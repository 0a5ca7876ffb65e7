package layered

import (
	"maps"
	"slices"

	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/keysort"
	"github.com/cgt/cgt/internal/mem/raw"
)

// The sections of a file of keys or of scores.
const (
	positionsSection = iota
	fingerprintsSection
)

// A file of moves has two sections for each layer that they lead to.
func movesSection(target int) uint64  { return 2 * uint64(target) }
func sampleSection(target int) uint64 { return 2*uint64(target) + 1 }
func targetOf(section uint64) int     { return int(section / 2) }

// findKeys merges the starts and the moves that lie in the task's shard, and writes those that are not over.
func (w *worker) findKeys() {
	sorter := newSorter[keysort.Key](w)
	defer sorter.Close()
	lo, hi := w.now.splits.bounds(w.shard)
	w.eachEntrance(lo, hi, func(keys []uint64) { sorter.Add(keys, 0) })
	w.writeKeys(sorter, w.now.splits.shards(), w.meter.add)
}

// eachEntrance calls f with the keys from lo to hi by which play enters
// the task's layer: its starts, and the moves from lesser layers. They may repeat.
func (w *worker) eachEntrance(lo, hi uint64, f func(keys []uint64)) {
	for keys := range slices.Chunk(blockfile.Between(w.starts[w.Layer], lo, hi), blockfile.BlockKeys) {
		w.job.Poll()
		f(keys)
	}
	w.eachMoveFrom(w.now.sources, lo, hi, f)
}

// eachMoveFrom calls f with the moves from some layers into the task's, from lo to hi.
func (w *worker) eachMoveFrom(sources layers, lo, hi uint64, f func(keys []uint64)) {
	w.eachFile(w.job, movesFile, sources, func(_ int, file *blockfile.File) {
		w.cursors[0].Open(file.Section(movesSection(w.Layer)))
		w.cursors[0].Between(lo, hi, func(keys []uint64) {
			w.job.Poll()
			f(keys)
		})
	})
}

// writeKeys writes those of the sorter's positions that are not over, as one of so many shards.
// It tells count how many it has dealt with.
func (w *worker) writeKeys(sorter *keysort.Sorter[keysort.Key], shards int, count func(positions int)) {
	w.write(keysFile, blockfile.Packed, func() (positions uint64) {
		w.keys = w.keys[:0]
		witnesses := newSample(fingerprintCount(maxFingerprinted, shards))
		sorter.Drain(func(sorted []keysort.Key) {
			positions += uint64(len(sorted))
			for batch := range slices.Chunk(raw.Recast[uint64](sorted), blockfile.BlockKeys) {
				w.keepUnfinished(batch)
				witnesses.add(batch)
				count(len(batch))
			}
		})
		w.writer.Append(positionsSection, w.keys, nil)
		witnesses.size = fingerprintCount(positions, shards)
		w.writeFingerprints(witnesses.sorted())
		return positions
	})
}

// keepUnfinished adds the keys that are not over to w.keys, and writes a block if that fills one.
// So the blocks are the same however the keys were batched.
func (w *worker) keepUnfinished(keys []uint64) {
	kept := w.rules.AppendUnfinished(w.job, w.keys, keys)
	if len(kept) >= blockfile.BlockKeys {
		w.writer.Append(positionsSection, kept[:blockfile.BlockKeys], nil)
		kept = slices.Delete(kept, 0, blockfile.BlockKeys)
	}
	w.keys = kept
}

// listMoves writes the moves from the task's shard.
func (w *worker) listMoves(k kind) {
	sorter := newSorter[keysort.Key](w)
	defer sorter.Close()
	var count uint64
	w.folder.ReadBlocks(keysFile.name(w.Layer, w.shard), func(f *blockfile.File) {
		cursor := &w.cursors[0]
		for cursor.Open(f.Section(positionsSection)); cursor.Next(); {
			for keys := cursor.Keys(); len(keys) > 0; {
				moves, ends := w.rules.Moves(w.job, keys)
				count += uint64(len(moves))
				sorter.Add(moves, 0)
				keys = keys[len(ends):]
			}
		}
	})
	w.writeMoves(k, sorter, count)
}

// writeMoves writes the distinct moves of the sorter, with a sample of those into each layer.
func (w *worker) writeMoves(k kind, sorter *keysort.Sorter[keysort.Key], count uint64) {
	w.write(k, blockfile.Plain, func() uint64 {
		samples := map[int]*sample{}
		sorter.Drain(func(sorted []keysort.Key) {
			eachLayer(w, sorted, func(target int, moves []keysort.Key) {
				if samples[target] == nil {
					samples[target] = newSample(sampleKeys)
				}
				samples[target].add(raw.Recast[uint64](moves))
				w.writer.Append(movesSection(target), raw.Recast[uint64](moves), nil)
			})
		})
		for _, target := range slices.Sorted(maps.Keys(samples)) {
			w.writer.Append(sampleSection(target), samples[target].sorted(), nil)
		}
		return count
	})
}
