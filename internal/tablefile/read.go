package tablefile

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"math/bits"
	"slices"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
)

// maxEmptyReads is how often in a row a reader may give neither bytes nor an error.
// It is large, so that a reader that is only waiting is ended by the context.
const maxEmptyReads = 1 << 27

func bad(why string) error     { return fmt.Errorf("%w: %s", job.ErrBadFile, why) }
func damaged(how string) error { return bad("the file is damaged: " + how) }

// A Reader reads what Write wrote, and no byte more.
type Reader struct {
	Header
	job   *job.Job
	r     io.Reader
	sum   uint32
	part  []byte
	plain bytes.Buffer
	flate io.ReadCloser
}

// NewReader reads the header.
func NewReader(j *job.Job, r io.Reader) (*Reader, error) {
	f := &Reader{job: j, r: r, flate: flate.NewReader(bytes.NewReader(nil))}
	part, err := f.readPart(len(magic) + 4)
	if start := f.part[:min(len(f.part), len(magic))]; string(start) != magic[:len(start)] {
		return nil, bad("this is not a saved table, or its first bytes are damaged")
	}
	if err != nil {
		return nil, err
	}
	switch version := order.Uint32(part[len(magic):]); {
	case version == 0:
		return nil, damaged("its format version is 0")
	case version > Version:
		return nil, bad(fmt.Sprintf("the file is of a newer format, version %d; this library reads up to version %d", version, Version))
	}
	if part, err = f.readPart(8 + 2); err != nil {
		return nil, err
	}
	f.Cells = order.Uint64(part)
	if part, err = f.readPart(int(order.Uint16(part[8:]))); err != nil {
		return nil, err
	}
	f.Name = string(part)
	return f, nil
}

// ReadChunk reads the next chunk, of so many cells. It returns the solved ones by their
// offsets, good until the next call, or nil if the chunk is empty.
func (f *Reader) ReadChunk(cells int) (iter.Seq2[int, score.Score], error) {
	part, err := f.readPart(4)
	if err != nil {
		return nil, err
	}
	size := order.Uint32(part)
	if size > uint32(maxPacked(cells)) {
		return nil, damaged("a chunk is too long")
	}
	part, err = f.readPart(int(size))
	if err != nil || size == 0 {
		return nil, err
	}
	f.plain.Reset()
	err = f.flate.(flate.Resetter).Reset(bytes.NewReader(part), nil)
	if err == nil {
		_, err = f.plain.ReadFrom(io.LimitReader(f.flate, int64(maxPlain(cells))+1))
	}
	if err != nil || !decode(cells, f.plain.Bytes(), func(int, score.Score) bool { return true }) {
		return nil, damaged("a chunk cannot be decoded")
	}
	return func(yield func(int, score.Score) bool) { decode(cells, f.plain.Bytes(), yield) }, nil
}

// decode yields the solved cells of a chunk, and reports whether it got through a sound one.
func decode(cells int, plain []byte, yield func(int, score.Score) bool) bool {
	if len(plain) < bitmapBytes(cells) {
		return false
	}
	ranks := plain[bitmapBytes(cells):]
	for i, held := range plain[:bitmapBytes(cells)] {
		for ; held != 0; held &= held - 1 {
			at := 8*i + bits.TrailingZeros8(held)
			if at >= cells { // the spare bits of the last byte mean nothing
				break
			}
			rank, n := binary.Uvarint(ranks)
			if n <= 0 || rank == 0 || rank > uint64(score.MaxRank) || !yield(at, score.OfRank(uint32(rank))) {
				return false
			}
			ranks = ranks[n:]
		}
	}
	return len(ranks) == 0
}

// readPart reads a part of n bytes and its checksum. The result is good until the next call.
// It is not io.ReadFull, which neither polls nor tells a reader's own io.ErrUnexpectedEOF from a short file.
func (f *Reader) readPart(n int) ([]byte, error) {
	f.part = slices.Grow(f.part[:0], n+4)
	for empty := 0; len(f.part) < n+4; {
		f.job.Poll()
		got, err := f.r.Read(f.part[len(f.part) : n+4])
		f.part = f.part[:len(f.part)+got]
		switch {
		case len(f.part) == n+4 && err == io.EOF:
		case err == io.EOF: // not errors.Is: an error that only wraps it is the reader's own
			return nil, bad("the file is cut short")
		case err != nil:
			return nil, err
		case got > 0:
			empty = 0
		case empty == maxEmptyReads:
			return nil, io.ErrNoProgress
		default:
			empty++
		}
	}
	f.sum = crc32.Update(f.sum, castagnoli, f.part[:n])
	if f.sum != order.Uint32(f.part[n:]) {
		return nil, damaged("a checksum does not match")
	}
	return f.part[:n], nil
}
