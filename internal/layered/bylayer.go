package layered

import (
	"fmt"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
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
	keys          []uint64
}

// eachLayer calls f with the sorted moves of one layer at a time. The moves of each layer stay in order.
func eachLayer[R keysort.Record](w *worker, sorted []R, f func(layer int, moves []R)) {
	s := &w.sorter
	for batch := range slices.Chunk(sorted, s.batch) {
		s.places = sized(s.places, len(batch))
		if !placeInLayers(w, s.places, batch) {
			f(int(s.places[0][0]), batch)
			continue
		}
		s.spare = sized(s.spare, len(batch))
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
	var varying uint64
	at := 0
	for block := range slices.Chunk(moves, blockfile.BlockKeys) {
		w.sorter.keys = keysort.AppendKeys(w.sorter.keys[:0], block)
		for _, layer := range w.rules.Layers(w.job, w.sorter.keys) {
			if layer < w.Layer {
				w.rules.Fail(moves[at][0], job.ErrInvalidGame,
					fmt.Sprintf("a move from layer %d leads to layer %d; none may lead to a lesser layer", w.Layer, layer))
			}
			places[at][0], places[at][1] = uint64(layer), uint64(at)
			varying |= uint64(layer) ^ places[0][0]
			at++
		}
	}
	return varying != 0
}
