package raw

import (
	"hash/maphash"
	"math/bits"
)

// maxPlainSize is the size from which the runtime's vector hash is the faster.
const maxPlainSize = 64

// A StableHasher hashes a value by its bytes, with the padding masked out.
type StableHasher[T comparable] struct {
	short  bool      // a T is at most two words, and all of it is in the layout's mask
	ends   [2]uint64 // if short, the first and the last word of that mask
	layout Layout[T]
	seed   maphash.Seed
}

// NewStableHasher returns a hasher for T.
func NewStableHasher[T comparable]() StableHasher[T] {
	h := StableHasher[T]{layout: LayoutOf[T](), seed: maphash.MakeSeed()}
	h.short = Size[T]() <= 16 && h.layout.Flat()
	if h.short {
		h.ends[0], h.ends[1] = ends(h.layout.mask)
	}
	return h
}

// Hash returns the hash of *p, of which all bits are well mixed. It is the same in every run, unless
// a T holds pointers or interfaces. The two zeros of a floating-point type may get different hashes.
func (h *StableHasher[T]) Hash(p *T) uint64 {
	if !h.short {
		return h.hashLong(p)
	}
	var first, last uint64
	if b := Bytes(p); len(b) >= 8 {
		first, last = Load64(b), Load64(b[len(b)-8:])
	} else {
		first, last = ends(b)
	}
	return hashWords(first&h.ends[0], last&h.ends[1])
}

// HashAll sets hashes[i] to a hash of values[i]. Equal values always get the same, but only from one hasher.
func (h *StableHasher[T]) HashAll(hashes []uint32, values []T) {
	hashes = hashes[:len(values)]
	first, last := h.ends[0], h.ends[1]
	switch size := Size[T](); {
	case h.layout.Mask == nil || size > maxPlainSize:
		for i := range values {
			hashes[i] = uint32(h.layout.runtimeHash(h.seed, &values[i]))
		}
	case size > 16 || size < 4:
		for i := range values {
			hashes[i] = uint32(h.Hash(&values[i]))
		}
	case size >= 8: // this case and the next are Hash without the call
		for i := range values {
			b := Bytes(&values[i])
			hashes[i] = uint32(hashWords(Load64(b)&first, Load64(b[len(b)-8:])&last))
		}
	default:
		for i := range values {
			b := Bytes(&values[i])
			hashes[i] = uint32(hashWords(load32(b)&first, load32(b[len(b)-4:])&last))
		}
	}
}

func hashWords(first, last uint64) uint64 { return stir(stir(first, last), 0) }

func (h *StableHasher[T]) hashLong(p *T) (sum uint64) {
	if h.layout.boxed {
		return h.layout.runtimeHash(h.seed, p)
	}
	b := Bytes(p)
	mask := h.layout.mask[:len(b)]
	for at := 0; at < len(b); at += 16 {
		from := min(at, len(b)-16) // the last piece may overlap the one before
		if from < 0 {
			from = 0 // a string on a 32-bit machine
		}
		to := min(from+8, len(b)-8)
		sum = stir(sum^Load64(b[from:])&Load64(mask[from:]), Load64(b[to:])&Load64(mask[to:]))
	}
	for _, offset := range h.layout.strings {
		content := []byte(stringAt(p, offset))
		sum += uint64(len(content)) << 56
		for ; len(content) > 16; content = content[16:] {
			sum = stir(sum^Load64(content), Load64(content[8:]))
		}
		first, last := ends(content)
		sum = stir(sum^first, last)
	}
	return stir(sum, 0)
}

// ends returns two words that between them hold every byte of b, which has at most 16.
func ends(b []byte) (first, last uint64) {
	switch n := len(b); {
	case n >= 8:
		return Load64(b), Load64(b[n-8:])
	case n >= 4:
		return load32(b), load32(b[n-4:])
	case n > 0:
		return uint64(b[0]) | uint64(b[n/2])<<8, uint64(b[n-1])
	}
	return 0, 0
}

func load32(b []byte) uint64 {
	_ = b[3]
	return uint64(uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24)
}

func stir(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x452821e638d01377, b^0xbe5466cf34e90c6d)
	return hi ^ lo
}
