// Package heapcode spells a list of heap sizes as a string, so that it can be
// compared and hashed, and limits how many such lists one position may move to.
//
// The empty list is "". Any other is one byte for the width, the least that holds
// the largest size, and then each size in that many bytes, the lowest first.
package heapcode

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/job"
)

// The limits on listing the moves of one position.
const (
	MaxMoves     = 1 << 22
	MaxMoveBytes = 256 << 20
)

// Encode returns the code of sizes, none of which is negative.
func Encode(sizes []int) string {
	if len(sizes) == 0 {
		return ""
	}
	width := widthOf(slices.Max(sizes))
	return string(appendSizes(append(make([]byte, 0, 64), byte(width)), sizes, width))
}

// singles has the codes of the smallest heaps end to end, so that they need no allocation.
var singles = func() string {
	var codes []byte
	for size := range 256 {
		codes = append(codes, 1, byte(size))
	}
	return string(codes)
}()

// Single returns the code of one heap.
func Single(size int) string {
	if size < 256 {
		return singles[2*size:][:2]
	}
	return Encode([]int{size})
}

// Len returns the number of heaps in a code.
func Len(code string) int {
	if code == "" || code[0] == 1 { // the usual width needs no division
		return max(len(code)-1, 0)
	}
	return (len(code) - 1) / int(code[0])
}

// At returns the size of heap i.
func At(code string, i int) (size int) {
	width := int(code[0])
	for k, b := range []byte(code[1+i*width:][:width]) {
		size |= int(b) << (8 * k)
	}
	return size
}

// Append appends the sizes in a code to dst.
func Append(dst []int, code string) []int {
	for i := range Len(code) {
		dst = append(dst, At(code, i))
	}
	return dst
}

// Replace returns the code in which heap i has given way to sizes.
func Replace(code string, i int, sizes ...int) string {
	width, all := int(code[0]), 0
	for _, size := range sizes {
		all |= size
	}
	if widthOf(all) != width || len(sizes) == 0 && len(code) == 1+width {
		return Encode(slices.Replace(Append(make([]int, 0, 16), code), i, i+1, sizes...))
	}
	replaced := appendSizes(append(make([]byte, 0, 64), code[:1+i*width]...), sizes, width)
	return string(append(replaced, code[1+(i+1)*width:]...))
}

func appendSizes(code []byte, sizes []int, width int) []byte {
	for _, size := range sizes {
		for i := range width {
			code = append(code, byte(size>>(8*i)))
		}
	}
	return code
}

func widthOf(size int) int { return max((bits.Len(uint(size))+7)/8, 1) }

// CheckMoves returns an error that wraps job.ErrLimit if so many moves, each to at
// most so many heaps of at most the largest size, are too many to list.
func CheckMoves(moves, heaps, largest int) error {
	const header = 16
	if moves > MaxMoves || int64(moves)*(header+1+int64(heaps)*int64(widthOf(largest))) > MaxMoveBytes {
		return fmt.Errorf("%w: more than %d moves, or %d MiB of them, would have to be listed; use smaller heaps or takes",
			job.ErrLimit, MaxMoves, MaxMoveBytes>>20)
	}
	return nil
}
