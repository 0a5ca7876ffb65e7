package layered

// A folder does not hold the rules. But each shard keeps a sample of its positions, each with a
// hash of all that the rules said of it. Other rules give other hashes, even where the scores agree.

import (
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
)

const (
	// A layer has fingerprints of all its positions up to the least of these numbers,
	// and then of one in fingerprintEvery up to the most.
	leastFingerprints, mostFingerprints = 256, 1024
	fingerprintEvery                    = 16
	maxFingerprinted                    = mostFingerprints * fingerprintEvery
	leastInShard                        = 16

	fingerprintBits = 21 // three bytes in a file
)

// fingerprintCount returns the most fingerprints of a shard with so many positions, among so many shards.
func fingerprintCount(positions uint64, shards int) int {
	wanted := int(min(positions, maxFingerprinted)) / fingerprintEvery
	return max(min(max(wanted, leastFingerprints/shards), mostFingerprints/shards), leastInShard)
}

// fingerprint returns a hash of whether a key stands for itself, and of the layer and the end of its position and of
// each of its moves. The order of the moves and their repeats do not count. The bytes of a folder depend on it.
func fingerprint(j *job.Job, rules Rules, key uint64) uint32 {
	if !rules.IsStored(key) {
		return 1 << fingerprintBits
	}
	var sum uint64
	var moves []uint64
	if !rules.Over(key).Solved() {
		moves = movesOf(j, rules, key)
		if len(moves) == 0 {
			sum = uint64(rules.Stuck().Rank())
		}
	}
	slices.Sort(moves)
	keys := append(slices.Compact(moves), key)
	for i, layer := range rules.Layers(j, keys) {
		j.Poll()
		for _, word := range [...]uint64{keys[i], uint64(layer), uint64(rules.Over(keys[i]).Rank())} {
			sum = hash(sum + word + 1)
		}
	}
	return uint32(sum >> (64 - fingerprintBits))
}

// movesOf returns the moves from a position that is not over.
func movesOf(j *job.Job, rules Rules, key uint64) []uint64 {
	moves, _ := rules.Moves(j, []uint64{key})
	return slices.Clone(moves)
}

// writeFingerprints adds the fingerprints of some sorted keys to the file that is being written.
func (w *worker) writeFingerprints(keys []uint64) {
	w.values = w.values[:0]
	for _, key := range keys {
		w.values = append(w.values, fingerprint(w.job, w.rules, key))
	}
	w.writer.Append(fingerprintsSection, keys, w.values)
}

// copyFingerprints adds those of a file of keys to the file that is being written.
func (w *worker) copyFingerprints(from *blockfile.File) {
	cursor := &w.cursors[0]
	for cursor.Open(from.Section(fingerprintsSection)); cursor.Next(); {
		w.writer.Copy(fingerprintsSection, cursor, cursor.Values())
	}
}
