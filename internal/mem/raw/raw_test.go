package raw

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

func TestLayouts(t *testing.T) {
	type padded struct {
		A uint8
		_ uint8
		B [2]uint16
	}
	type mixed struct {
		texts [2]string
		box   any
	}
	testkit.Equal(t, "the mask", LayoutOf[padded]().Mask, []byte{255, 0, 255, 255, 255, 255})
	signed, floats, layout := LayoutOf[int8](), LayoutOf[[1]float32](), LayoutOf[mixed]()
	testkit.Equal(t, "the kinds", []bool{signed.Signed, signed.Flat(), signed.MayBeNaN, floats.MayBeNaN, layout.Flat()}, []bool{true, true, false, true, false})
	testkit.Charged(t, func(j *job.Job) []mixed {
		values := make([]mixed, 3000)
		for i := range values {
			values[i] = mixed{[2]string{1: strings.Repeat("x", i)}, strings.Repeat("y", i%100)}
		}
		new(job.Account).Take(j.Budget, layout.HeapBytesOfAll(values)+int64(len(values)*Size[mixed]()))
		return values
	})
}

func TestWords(t *testing.T) {
	var n int16
	SetWord(&n, 1<<40-2)
	testkit.Equal(t, "the value", n, -2)
	testkit.Equal(t, "its bits", []uint64{Word(&n), Truncate[int16](1<<40 - 2)}, []uint64{0xfffe, 0xfffe})
	testkit.Equal(t, "words", []bool{IsWord[int16](), IsWord[[3]byte](), IsWord[[2]int64]()}, []bool{true, false, false})
	testkit.Equal(t, "Load64", Load64([]byte("abcdefghi")), binary.LittleEndian.Uint64([]byte("abcdefgh")))
}
