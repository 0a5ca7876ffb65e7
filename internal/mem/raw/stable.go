package raw

import (
	"hash/maphash"
	"math/bits"
	"reflect"
)

// A StableHasher gives a value the same hash in every run, unless it holds pointers or
// interfaces. The two zeros of a floating-point type may get different hashes.
type StableHasher[T comparable] struct {
	short   bool      // a T is at most two words, and all of it is in mask
	ends    [2]uint64 // if short, the first and the last word of mask
	mask    []byte    // 0xff for each byte that is hashed as it stands
	strings []uintptr // the offsets of strings
	boxed   bool      // there is an interface inside
	seed    maphash.Seed
}

// NewStableHasher returns a hasher for T.
func NewStableHasher[T comparable]() StableHasher[T] {
	h := StableHasher[T]{mask: make([]byte, Size[T]()), seed: maphash.MakeSeed()}
	h.describe(reflect.TypeFor[T](), 0)
	h.short = len(h.mask) <= 16 && h.strings == nil && !h.boxed
	if h.short {
		h.ends[0], h.ends[1] = ends(h.mask)
	}
	return h
}

func (h *StableHasher[T]) describe(t reflect.Type, offset uintptr) {
	switch t.Kind() {
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			h.describe(t.Elem(), offset+i*t.Elem().Size())
		}
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Name != "_" {
				h.describe(field.Type, offset+field.Offset)
			}
		}
	case reflect.String:
		h.strings = append(h.strings, offset)
	case reflect.Interface:
		h.boxed = true
	default:
		for i := range t.Size() {
			h.mask[offset+i] = 0xff
		}
	}
}

// Hash returns the hash of *p. All of its bits are well mixed.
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
	return stir(stir(first&h.ends[0], last&h.ends[1]), 0)
}

func (h *StableHasher[T]) hashLong(p *T) (sum uint64) {
	if h.boxed {
		return maphash.Comparable(h.seed, *p)
	}
	b := Bytes(p)
	mask := h.mask[:len(b)]
	for at := 0; at < len(b); at += 16 {
		from := min(at, len(b)-16) // the last piece may overlap the one before
		if from < 0 {
			from = 0 // a string on a 32-bit machine
		}
		to := min(from+8, len(b)-8)
		sum = stir(sum^Load64(b[from:])&Load64(mask[from:]), Load64(b[to:])&Load64(mask[to:]))
	}
	for _, offset := range h.strings {
		text := []byte(stringAt(p, offset))
		sum += uint64(len(text)) << 56
		for ; len(text) > 16; text = text[16:] {
			sum = stir(sum^Load64(text), Load64(text[8:]))
		}
		first, last := ends(text)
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
