package layered

import (
	"maps"
	"slices"

	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/keysort"
	"github.com/cgt/cgt/internal/mem/raw"
)

// A file of moves has two sections for each layer that they lead to.
func movesSection(target int) uint64  { return 2 * uint64(target) }
func sampleSection(target int) uint64 { return 2*uint64(target) + 1 }
func targetOf(section uint64) int     { return int(section / 2) }

// findKeys merges the starts and the moves that lie in the task's shard, and writes those that are not over.
func (w *worker) findKeys() {
	sorter := newSorter[keysort.Key](w)
	defer sorter.Close()
	add := func(keys []uint64) {
		w.job.Poll()
		sorter.Add(keys, 0)
	}
	lo, hi := w.splits.bounds(w.shard)
	add(blockfile.Between(w.starts[w.Layer], lo, hi))
	w.eachFile(w.job, movesFile, w.sources, func(_ int, f *blockfile.File) {
		w.cursors[0].Open(f.Section(movesSection(w.Layer)))
		w.cursors[0].Between(lo, hi, add)
	})
	w.write(keysFile, blockfile.Packed, func() (positions uint64) {
		w.keys = w.keys[:0]
		sorter.Drain(func(sorted []keysort.Key) {
			positions += uint64(len(sorted))
			for batch := range slices.Chunk(raw.Recast[uint64](sorted), blockfile.BlockKeys) {
				w.keepUnfinished(batch)
			}
		})
		w.writer.Append(0, w.keys, nil)
		return positions
	})
}

// keepUnfinished adds the keys that are not over to w.keys, and writes a block if that fills one.
// So the blocks are the same however the keys were batched.
func (w *worker) keepUnfinished(keys []uint64) {
	kept := w.rules.AppendUnfinished(w.job, w.keys, keys)
	if len(kept) >= blockfile.BlockKeys {
		w.writer.Append(0, kept[:blockfile.BlockKeys], nil)
		kept = slices.Delete(kept, 0, blockfile.BlockKeys)
	}
	w.keys = kept
	w.meter.add(len(keys))
}

// listMoves writes the distinct moves from the task's shard, with a sample of those into each layer.
func (w *worker) listMoves(k kind) {
	sorter := newSorter[keysort.Key](w)
	defer sorter.Close()
	var count uint64
	w.readKeys(func(keys blockfile.Section, _ uint64) {
		cursor := &w.cursors[0]
		for cursor.Open(keys); cursor.Next(); {
			w.rules.EachMoves(w.job, cursor.Keys(), func(moves []uint64) {
				count += uint64(len(moves))
				sorter.Add(moves, 0)
			})
		}
	})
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
