package layered

// Where scores are gathered, each shard of a layer asks for its moves, and the answer task with
// a number then reads that shard of each later layer once, and copies out what each has asked for.

import (
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/keyindex"
)

// answersSection has what a shard asked of the layer with an index in its Targets.
func answersSection(shard, target int) uint64 { return uint64(shard)<<32 | uint64(target) }

func (w *worker) answer() {
	asker := w.now.found.get(w.Layer)
	w.write(answersFile, blockfile.Plain, func() uint64 {
		for index, target := range asker.Targets {
			if w.shard >= w.now.found.get(target).Splits.shards() {
				continue
			}
			w.folder.ReadBlocks(scoresFile.name(target, w.shard), func(f *blockfile.File) {
				w.eachWindow(f, func(keys []uint64, ranks []uint32) { w.answerFrom(asker, index, keys, ranks) })
			})
		}
		return 0
	})
}

// eachWindow calls f with as many of a file's scores at a time as fit in memory.
func (w *worker) eachWindow(file *blockfile.File, f func(keys []uint64, ranks []uint32)) {
	keys, ranks := w.space.Lend(file.Tally())
	cursor := &w.cursors[0]
	for cursor.Open(file.Section(positionsSection)); cursor.Next(); {
		w.job.Poll()
		if len(keys) > 0 && len(keys)+cursor.Len() > cap(keys) {
			f(keys, ranks)
			keys, ranks = keys[:0], ranks[:0]
		}
		keys, ranks = append(keys, cursor.Keys()...), append(ranks, cursor.Values()...)
	}
	if len(keys) > 0 {
		f(keys, ranks)
	}
}

// answerFrom gives each shard of the asker those of some scores that it has asked for.
func (w *worker) answerFrom(asker *layer, index int, keys []uint64, ranks []uint32) {
	cursor := &w.cursors[1]
	w.eachFile(w.job, asksFile, layers{asker}, func(shard int, f *blockfile.File) {
		at := 0
		cursor.Open(f.Section(movesSection(asker.Targets[index])))
		cursor.Between(keys[0], keys[len(keys)-1], func(asked []uint64) {
			w.job.Poll()
			w.keys, w.values = w.keys[:0], w.values[:0]
			for _, key := range asked {
				at = keyindex.Gallop(keys, at, key)
				if at < len(keys) && keys[at] == key { // or else the game is over there
					w.keys, w.values = append(w.keys, key), append(w.values, ranks[at])
				}
			}
			w.writer.Append(answersSection(shard, index), w.keys, w.values)
		})
	})
}
