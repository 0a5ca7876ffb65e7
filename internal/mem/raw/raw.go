// Package raw looks at values as memory: their bytes, their layout and their
// place in the cache. It is the library's only use of unsafe and reflect.
package raw

import "unsafe"

// LargeTable is the bytes past which a table is worth [UseHugePages].
const LargeTable = 32 << 20

// Size returns the bytes that a T takes in an array.
func Size[T any]() int {
	return int(unsafe.Sizeof(*(*T)(nil)))
}

// Bytes returns the memory of *p, for reading.
func Bytes[T any](p *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p)) }

// Address returns where p points, as a hint for [Prefetch] and nothing else.
func Address[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

// IsWord reports whether a T can be read as one unsigned integer, as any integer can.
func IsWord[T any]() bool {
	size := unsafe.Sizeof(*(*T)(nil))
	return size <= 8 && size&(size-1) == 0 && size > 0 && unsafe.Alignof(*(*T)(nil)) >= min(size, 4)
}

// Word returns the bits of *p as an unsigned integer. IsWord must hold.
func Word[T any](p *T) uint64 {
	switch at := unsafe.Pointer(p); unsafe.Sizeof(*p) {
	case 8:
		return *(*uint64)(at)
	case 4:
		return uint64(*(*uint32)(at))
	case 2:
		return uint64(*(*uint16)(at))
	default:
		return uint64(*(*uint8)(at))
	}
}

// Truncate returns the low bits of word that the integer type T has.
func Truncate[T any](word uint64) uint64 {
	return word & (1<<(8*unsafe.Sizeof(*(*T)(nil))) - 1)
}

// SetWord stores the low bits of word in *p, which must be an integer.
func SetWord[T any](p *T, word uint64) {
	switch unsafe.Sizeof(*p) {
	case 8:
		*(*uint64)(unsafe.Pointer(p)) = word
	case 4:
		*(*uint32)(unsafe.Pointer(p)) = uint32(word)
	case 2:
		*(*uint16)(unsafe.Pointer(p)) = uint16(word)
	case 1:
		*(*uint8)(unsafe.Pointer(p)) = uint8(word)
	}
}

func stringAt[T any](p *T, offset uintptr) string {
	return *(*string)(unsafe.Add(unsafe.Pointer(p), offset))
}

// Load64 returns the first 8 bytes of b. Unlike encoding/binary, it is inlined
// into generic code that is compiled in another package.
func Load64(b []byte) uint64 {
	_ = b[7]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}
