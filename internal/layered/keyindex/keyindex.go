// Package keyindex finds keys in a sorted array, in as little as a byte a key beside the array.
//
// Keys that differ only in their lowest bits are a run, and a hash table leads to the start of each run.
// So a search is quick however unevenly the keys lie. The less memory there is, the longer the runs are.
package keyindex

import (
	"math"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/raw"
)

// None is the place of a key that is not there.
const None = math.MaxUint32

const (
	pollKeys = 1 << 16
	pipeline = 32 // keys whose cache lines are asked for together
)

// An Index is safe for many goroutines.
type Index struct {
	Keys []uint64

	shift uint // the bits in which the keys of a run may differ
	// A slot is 0, or a run's start plus one. The bits that this does not need hold more of the hash.
	slots     []uint32
	startMask uint32
	memory    job.Account
}

// New returns the index of fewer than 2^32-1 distinct keys in order, and charges both to the job's budget.
// The index takes at most so many bytes, or one for each key if that is more.
func New(j *job.Job, keys []uint64, bytes int64) *Index {
	x := &Index{Keys: keys, startMask: 1<<bits.Len32(uint32(len(keys))) - 1}
	var runs int
	x.shift, runs = shortestRuns(j, keys, int(min(max(bytes, int64(len(keys)))/4*2/3, int64(len(keys)))))
	slots := runs + runs/2 + 1
	x.memory.Take(j.Budget, 8*int64(cap(keys))+4*int64(slots))
	x.slots = make([]uint32, slots)
	for i, key := range keys {
		if i%pollKeys == 0 {
			j.Poll()
		}
		if i > 0 && x.sameRun(key, keys[i-1]) {
			continue
		}
		at, tag := x.home(key)
		for x.slots[at] != 0 {
			at = x.after(at)
		}
		x.slots[at] = tag | uint32(i+1)
	}
	return x
}

// shortestRuns returns the least shift that makes at most so many runs, and their number.
func shortestRuns(j *job.Job, keys []uint64, most int) (shift uint, runs int) {
	var differIn [65]int // how many keys differ from the one before in so many low bits
	for i := 1; i < len(keys); i++ {
		if i%pollKeys == 0 {
			j.Poll()
		}
		differIn[bits.Len64(keys[i]^keys[i-1])]++
	}
	for runs = len(keys); runs > max(most, 2); runs -= differIn[shift] {
		shift++
	}
	return shift, runs
}

func (x *Index) sameRun(a, b uint64) bool { return (a^b)>>(x.shift&63) == 0 }

// home returns the first slot to try for the run of a key, and what its slot has beside the start.
func (x *Index) home(key uint64) (at int, tag uint32) {
	hi, lo := bits.Mul64(key>>(x.shift&63)^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
	hash := (hi ^ lo) * 0xd1342543de82ef95
	return int(hash >> 32 * uint64(len(x.slots)) >> 32), uint32(hash>>8) &^ x.startMask
}

func (x *Index) after(at int) int {
	if at+1 == len(x.slots) {
		return 0
	}
	return at + 1
}

// FindAll sets places[i] to the index of keys[i] in x.Keys, or to None.
func (x *Index) FindAll(places []uint32, keys []uint64) {
	// The slots of many keys are fetched at once, and then their runs, so that the cache misses overlap.
	var addresses [pipeline]uintptr
	var homes [pipeline]int
	var tags [pipeline]uint32
	for batch := range slices.Chunk(keys, pipeline) {
		for i, key := range batch {
			homes[i], tags[i] = x.home(key)
			addresses[i] = raw.Address(&x.slots[homes[i]])
		}
		raw.Prefetch(addresses[:len(batch)])
		for i := range batch {
			homes[i] = x.probe(homes[i], tags[i])
			if start := x.slots[homes[i]] & x.startMask; start > 0 {
				addresses[i] = raw.Address(&x.Keys[start-1])
			}
		}
		raw.Prefetch(addresses[:len(batch)])
		for i, key := range batch {
			places[i] = x.find(key, homes[i], tags[i])
		}
		places = places[len(batch):]
	}
}

// probe returns the first slot from at on that is empty or has a tag.
func (x *Index) probe(at int, tag uint32) int {
	for x.slots[at] != 0 && x.slots[at]&^x.startMask != tag {
		at = x.after(at)
	}
	return at
}

// find returns the place of a key, given the result of its first probe.
func (x *Index) find(key uint64, at int, tag uint32) uint32 {
	for ; x.slots[at] != 0; at = x.probe(x.after(at), tag) {
		start := int(x.slots[at]&x.startMask) - 1
		if !x.sameRun(key, x.Keys[start]) {
			continue
		}
		if i := Gallop(x.Keys, start, key); i < len(x.Keys) && x.Keys[i] == key {
			return uint32(i)
		}
		break
	}
	return None
}

// Gallop returns the first index from at on whose key is at least key. The nearer it is, the sooner.
func Gallop(keys []uint64, at int, key uint64) int {
	const near = 8
	for end := min(at+near, len(keys)); at < end; at++ {
		if keys[at] >= key {
			return at
		}
	}
	stride := near
	for at+stride < len(keys) && keys[at+stride] < key {
		at += stride
		stride *= 2
	}
	i, _ := slices.BinarySearch(keys[at:min(at+stride, len(keys))], key)
	return at + i
}

// Release gives the memory of the index and the keys back to the budget.
func (x *Index) Release(b *job.Budget) {
	x.memory.Close(b)
	x.Keys, x.slots = nil, nil
}
