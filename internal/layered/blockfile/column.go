package blockfile

// A block has two columns: the differences between its keys, and their values. A column
// is a byte for its form, and then varints, as they are or in a Zstandard frame.

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/cgt/cgt/internal/job"
)

// A Form says how the columns of a block are stored.
type Form byte

const (
	// Plain is quick, for files that are soon removed.
	Plain Form = iota
	// Packed is small.
	Packed
)

const zstdWindow = 1 << 16 // more than any column

func newEncoder() *zstd.Encoder {
	encoder, err := zstd.NewWriter(nil,
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true),
		zstd.WithEncoderCRC(false), zstd.WithWindowSize(zstdWindow),
		zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true))
	job.Check(err)
	return encoder
}

var decoder = sync.OnceValue(func() *zstd.Decoder {
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(zstdWindow))
	job.Check(err)
	return decoder
})

// putUvarint writes v at b[at:] and returns where it ends.
func putUvarint(b []byte, at int, v uint64) int {
	for ; v >= 0x80; v >>= 7 {
		b[at] = byte(v) | 0x80
		at++
	}
	b[at] = byte(v)
	return at + 1
}

// putDifferences writes each key but the first, less the one before, and returns the part of b that they take.
func putDifferences(b []byte, keys []uint64) []byte {
	at, last := 0, keys[0]
	for _, key := range keys[1:] {
		at = putUvarint(b, at, key-last)
		last = key
	}
	return b[:at]
}

func putValues(b []byte, values []uint32) []byte {
	at := 0
	for _, v := range values {
		at = putUvarint(b, at, uint64(v))
	}
	return b[:at]
}

// getKeys is the inverse of putDifferences. It reports whether b has just so many.
func getKeys(keys []uint64, first uint64, b []byte) bool {
	keys[0] = first
	at, key := 0, first
	for i := 1; i < len(keys); i++ {
		if at >= len(b) {
			return false
		}
		difference, size := uint64(b[at]), 1
		if difference >= 0x80 {
			difference, size = binary.Uvarint(b[at:])
			if size <= 0 {
				return false
			}
		}
		if difference > ^key {
			return false // the keys would not ascend
		}
		at += size
		key += difference
		keys[i] = key
	}
	return at == len(b)
}

// indexOf returns the index of a key among those of getKeys, or -1, without keeping the others.
func indexOf(key, first uint64, b []byte) (index int) {
	for at := first; at != key; index++ {
		for len(b) >= 8 {
			// Eight differences of a byte each are added at once, as long as they fall short of the key.
			const highBits, evenBytes, allPairs = 0x8080808080808080, 0x00ff00ff00ff00ff, 0x0001000100010001
			word := binary.LittleEndian.Uint64(b)
			short := bits.TrailingZeros64(word&highBits) / 8
			word &= 1<<(8*short) - 1
			sum := (word&evenBytes + word>>8&evenBytes) * allPairs >> 48
			if at+sum >= key {
				break
			}
			at += sum
			index += short
			b = b[short:]
			if short < 8 {
				break
			}
		}
		difference, size := binary.Uvarint(b)
		if size <= 0 || at > key {
			return -1
		}
		at += difference
		b = b[size:]
	}
	return index
}

// getValues is the inverse of putValues. It reports whether b has just so many.
func getValues(values []uint32, b []byte) bool {
	at := 0
	for i := range values {
		if at >= len(b) {
			return false
		}
		v, size := uint64(b[at]), 1
		if v >= 0x80 {
			v, size = binary.Uvarint(b[at:])
			if size <= 0 || v>>32 != 0 {
				return false
			}
		}
		at += size
		values[i] = uint32(v)
	}
	return at == len(b)
}
