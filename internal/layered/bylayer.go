package layered

import (
	"slices"

	"github.com/cgt/cgt/internal/layered/keysort"
	"github.com/cgt/cgt/internal/mem/raw"
)

const (
	maxBatch         = 1 << 18
	layerSorterBytes = 2 * 16 // for each record of a batch
)

// A layerSorter is the memory in which moves are told apart by their layers.
type layerSorter struct {
	batch         int // the most records at a time
	places, spare []keysort.Pair
}

// eachLayer calls f with the sorted moves of one layer at a time. The moves of each layer stay in order.
// Sorting first by key alone lets Layer be asked once for a position, however many moves lead to it.
func eachLayer[R keysort.Record](w *worker, sorted []R, f func(layer int, moves []R)) {
	s := &w.sorter
	for batch := range slices.Chunk(sorted, s.batch) {
		s.places = slices.Grow(s.places[:0], len(batch))[:len(batch)]
		if !placeInLayers(w, s.places, batch) {
			f(int(s.places[0][0]), batch)
			continue
		}
		s.spare = slices.Grow(s.spare[:0], len(batch))[:len(batch)]
		keysort.Sort(w.job, s.places, s.spare)
		moves, start := raw.Recast[R](s.spare), 0
		for i, place := range s.places {
			moves[i] = batch[place[1]]
			if i+1 == len(batch) || s.places[i+1][0] != place[0] {
				f(int(place[0]), moves[start:i+1])
				start = i + 1
			}
		}
	}
}

// placeInLayers pairs the layer of each move with its index, and reports whether the layers differ.
func placeInLayers[R keysort.Record](w *worker, places []keysort.Pair, moves []R) (mixed bool) {
	var layer int
	for i := range moves {
		if key := moves[i][0]; i == 0 || key != moves[i-1][0] {
			w.job.Poll()
			before := layer
			layer = w.rules.Layer(key)
			if layer <= w.Layer {
				w.failLayer(key, layer)
			}
			mixed = mixed || i > 0 && layer != before
		}
		places[i] = keysort.Pair{uint64(layer), uint64(i)}
	}
	return mixed
}
