package store

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"

	"github.com/cgt/cgt/internal/mem/raw"
)

// maxPlainSize is the size from which the runtime's vector hash is the faster.
const maxPlainSize = 64

// A hasher hashes keys of plain data by their bytes, a word at a time with the
// padding masked out, and all others as a Go map would. That takes a position of
// Chomp from 403 ns to 271.
type hasher[K comparable] struct {
	raw.Layout[K]
	plain   bool
	masks   [maxPlainSize / 8]uint64
	salt    uint64
	signBit uint64
	seed    maphash.Seed
}

func newHasher[K comparable]() hasher[K] {
	h := hasher[K]{Layout: raw.LayoutOf[K](), salt: rand.Uint64(), seed: maphash.MakeSeed()}
	size := raw.Size[K]()
	if h.Signed {
		h.signBit = 1 << (8*size - 1)
	}
	h.plain = h.Mask != nil && size <= maxPlainSize
	if !h.plain {
		return h
	}
	if raw.IsWord[K]() {
		var key K
		copy(raw.Bytes(&key), h.Mask)
		h.masks[0] = raw.Word(&key)
		return h
	}
	if size < 8 {
		h.masks[0] = loadShort(h.Mask)
		return h
	}
	for at := 0; at < size; at += 8 {
		h.masks[at/8] = raw.Load64(h.Mask[min(at, size-8):])
	}
	return h
}

// HashAll sets hashes[i] to the hash of keys[i].
func (h *hasher[K]) HashAll(hashes []uint32, keys []K) {
	hashes = hashes[:len(keys)]
	switch size := raw.Size[K](); {
	case !h.plain:
		for i := range keys {
			hashes[i] = uint32(h.Hash(h.seed, &keys[i]))
		}
	case raw.IsWord[K]():
		for i := range keys {
			hashes[i] = finish(mix(h.salt ^ raw.Word(&keys[i])&h.masks[0]))
		}
	case size < 8:
		for i := range keys {
			hashes[i] = finish(mix(h.salt ^ loadShort(raw.Bytes(&keys[i]))&h.masks[0]))
		}
	default:
		for i := range keys {
			key, sum, at := raw.Bytes(&keys[i]), h.salt, 0
			for ; at < size-8; at += 8 {
				sum = mix(sum ^ raw.Load64(key[at:])&h.masks[at/8])
			}
			// The last word may overlap the one before.
			hashes[i] = finish(mix(sum ^ raw.Load64(key[len(key)-8:])&h.masks[at/8]))
		}
	}
}

// ordinal maps integer keys to unsigned ones in the same order.
func (h *hasher[K]) ordinal(key *K) uint64 { return raw.Word(key) ^ h.signBit }

func loadShort(b []byte) (word uint64) {
	for _, c := range b {
		word = word<<8 | uint64(c)
	}
	return word
}

func mix(x uint64) uint64 {
	hi, lo := bits.Mul64(x, 0x9e3779b97f4a7c15)
	return hi ^ lo
}

func finish(x uint64) uint32 { return uint32(x * 0xd6e8feb86659fd93 >> 32) }
