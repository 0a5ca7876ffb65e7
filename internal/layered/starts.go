package layered

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

// startsByLayer returns the distinct starts of each layer in order. It reorders
// keys and keeps its memory, since there may be as many starts as positions.
func startsByLayer(j *job.Job, rules Rules, keys []uint64) map[int][]uint64 {
	// Each layer is a group, numbered as it is first met.
	groups, groupOf := map[int]uint32{}, make([]uint32, 0, len(keys))
	var sizes []int
	for batch := range slices.Chunk(keys, blockfile.BlockKeys) {
		for i, layer := range rules.Layers(j, batch) {
			if layer < 0 {
				rules.Fail(batch[i], job.ErrInvalidGame, fmt.Sprintf("Layer gives %d, and must give 0 or more", layer))
			}
			group, known := groups[layer]
			if !known {
				group = uint32(len(sizes))
				groups[layer], sizes = group, append(sizes, 0)
			}
			groupOf = append(groupOf, group)
			sizes[group]++
		}
	}
	ends := partition(keys, groupOf, sizes)
	starts := map[int][]uint64{}
	for layer, group := range groups {
		part := keys[ends[group]-sizes[group] : ends[group]]
		slices.Sort(part)
		starts[layer] = slices.Compact(part)
	}
	return starts
}

// partition puts the keys in the order of their groups, in place, and returns where each group ends.
func partition(keys []uint64, groupOf []uint32, sizes []int) (ends []int) {
	next, end := make([]int, len(sizes)), 0
	for group, size := range sizes {
		next[group] = end
		end += size
		ends = append(ends, end)
	}
	for group := range sizes {
		for next[group] < ends[group] {
			from := next[group]
			home := groupOf[from]
			to := next[home]
			keys[from], keys[to] = keys[to], keys[from]
			groupOf[from], groupOf[to] = groupOf[to], groupOf[from]
			next[home]++
		}
	}
	return ends
}

// digest returns the hash of the starts that the header keeps.
func digest(starts map[int][]uint64) string {
	sum := sha256.New()
	var text []byte
	for _, layer := range slices.Sorted(maps.Keys(starts)) {
		for batch := range slices.Chunk(starts[layer], blockfile.BlockKeys) {
			text = text[:0]
			for _, key := range batch {
				text = binary.LittleEndian.AppendUint64(text, uint64(layer))
				text = binary.LittleEndian.AppendUint64(text, key)
			}
			sum.Write(text)
		}
	}
	return hex.EncodeToString(sum.Sum(nil))
}
