package tablefile

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"
	"io"
	"iter"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

// Write writes a file with the solved cells, which come by ascending number.
// The header's name must be at most MaxName long.
func Write(j *job.Job, w io.Writer, h Header, solved iter.Seq2[int, score.Score]) error {
	f := &writer{job: j, w: bufio.NewWriter(w), cells: int(h.Cells)}
	f.flate, _ = flate.NewWriter(nil, flate.DefaultCompression) // it fails only for a wrong level
	f.writePart(order.AppendUint32([]byte(magic), Version))
	f.writePart(order.AppendUint16(order.AppendUint64(nil, h.Cells), uint16(len(h.Name))))
	f.writePart([]byte(h.Name))
	for i, s := range solved {
		f.writeChunks(i - i%ChunkSize)
		if f.err != nil {
			return f.err
		}
		if len(f.plain) == 0 {
			f.plain = append(f.plain, make([]byte, f.bitmapBytes())...)
		}
		f.plain[(i-f.first)/8] |= 1 << (i % 8)
		f.plain = binary.AppendUvarint(f.plain, uint64(s.Rank()))
	}
	f.writeChunks(f.cells)
	return f.w.Flush()
}

type writer struct {
	job *job.Job
	w   *bufio.Writer
	err error // which w keeps too
	sum uint32

	cells, first int    // in the file, and before the chunk at hand
	plain        []byte // of that chunk; empty while it has no solved cell
	packed       bytes.Buffer
	flate        *flate.Writer
}

func (f *writer) bitmapBytes() int { return bitmapBytes(min(ChunkSize, f.cells-f.first)) }

// writeChunks writes the chunks that start before a cell.
func (f *writer) writeChunks(end int) {
	for ; f.first < end && f.err == nil; f.first += ChunkSize {
		f.job.Poll()
		f.packed.Reset()
		if len(f.plain) > 0 {
			f.flate.Reset(&f.packed)
			// The flush gives the bitmap and the ranks a code each. A bytes.Buffer cannot fail.
			_, _ = f.flate.Write(f.plain[:f.bitmapBytes()])
			_ = f.flate.Flush()
			_, _ = f.flate.Write(f.plain[f.bitmapBytes():])
			_ = f.flate.Close()
			f.plain = f.plain[:0]
		}
		f.writePart(order.AppendUint32(nil, uint32(f.packed.Len())))
		f.writePart(f.packed.Bytes())
	}
}

// writePart writes a part, and after it the checksum of all parts so far.
func (f *writer) writePart(part []byte) {
	f.sum = crc32.Update(f.sum, castagnoli, part)
	_, f.err = f.w.Write(order.AppendUint32(part, f.sum))
}
