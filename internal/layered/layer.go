package layered

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync/atomic"
)

// A layer is what is known of the positions with one number.
type layer struct {
	Number    int   `json:"layer"`
	Splits    cuts  `json:"splits,omitempty"`
	Positions int64 `json:"positions"` // with those that are over
	Moves     int64 `json:"moves,omitempty"`
	Targets   []int `json:"targets,omitempty"` // the greater layers that its moves lead to, in order

	// Closed is 0 unless some moves stay in the layer. Then it is the number of shards in which the layer
	// was first found, and so the shard in the names of the close task's files. The layer itself is one shard.
	Closed int `json:"closed,omitempty"`

	scoredAt atomic.Int64 // the length of the log during the step that scores it, once that has begun
}

func (l *layer) cyclic() bool { return l.Closed > 0 }

// moveFiles returns how many files hold the moves from the layer.
func (l *layer) moveFiles() int { return l.Closed + l.Splits.shards() }

// keysName returns the file that has the keys of a shard until it is scored.
func (l *layer) keysName(shard int) string { return keysFile.name(l.Number, l.Closed+shard) }

// cuts has the first key of each shard but the first.
type cuts []uint64

func (c cuts) shards() int { return len(c) + 1 }

func (c cuts) shardOf(key uint64) int {
	return sort.Search(len(c), func(i int) bool { return c[i] > key })
}

// bounds returns the least and the greatest key that a shard may hold.
func (c cuts) bounds(shard int) (lo, hi uint64) {
	hi = math.MaxUint64
	if shard > 0 {
		lo = c[shard-1]
	}
	if shard < len(c) {
		hi = c[shard] - 1
	}
	return lo, hi
}

// layers is in the order of their numbers.
type layers []*layer

// get returns the layer with a number, or nil.
func (ls layers) get(number int) *layer {
	if i, ok := slices.BinarySearchFunc(ls, number, func(l *layer, n int) int { return cmp.Compare(l.Number, n) }); ok {
		return ls[i]
	}
	return nil
}

// filter returns the layers for which keep is true.
func (ls layers) filter(keep func(*layer) bool) (kept layers) {
	for _, l := range ls {
		if keep(l) {
			kept = append(kept, l)
		}
	}
	return kept
}
