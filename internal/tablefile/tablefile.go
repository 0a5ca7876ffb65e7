// Package tablefile reads and writes saved tables. docs/file-format.md describes the format.
package tablefile

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/cgt/cgt/internal/graph/score"
)

const (
	// Version is the format that is written, and the newest that is read.
	Version = 1
	// ChunkSize is the number of cells in each chunk but the last.
	ChunkSize = 1 << 18
	// MaxName is the longest name, in bytes.
	MaxName = 1<<16 - 1

	magic = "\x89cgt\r\n\x1a\n"
)

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// A Header says which table a file holds.
type Header struct {
	Name  string
	Cells uint64
}

// A Fault is what is wrong with a file. Any other error is the reader's or writer's own.
type Fault string

func (f Fault) Error() string { return string(f) }

const cutShort = Fault("the file is cut short")

func damaged(how string) Fault { return Fault("the file is damaged: " + how) }

// WorkingBytes is about the most memory that reading or writing so many cells holds.
func WorkingBytes(cells int) int64 {
	return 64<<10 + int64(min(cells, ChunkSize))*(4+2*binary.MaxVarintLen32+1)
}

// maxPlain returns the most bytes that so many cells take before compression.
func maxPlain(cells int) int { return (cells+7)/8 + cells*binary.MaxVarintLen32 }

// maxPacked returns the most bytes that they may take after it.
func maxPacked(cells int) int { return maxPlain(cells) + maxPlain(cells)/16 + 64 }

// A Writer writes a header and then the chunks in order.
type Writer struct {
	w      io.Writer
	sum    uint32
	plain  []byte
	packed bytes.Buffer
	flate  *flate.Writer
}

// NewWriter writes the header, whose name must be at most MaxName long.
func NewWriter(w io.Writer, h Header) (*Writer, error) {
	f := &Writer{w: w}
	var err error
	if f.flate, err = flate.NewWriter(&f.packed, flate.DefaultCompression); err != nil {
		return nil, err
	}
	return f, f.sealed(
		order.AppendUint32([]byte(magic), Version),
		order.AppendUint16(order.AppendUint64(nil, h.Cells), uint16(len(h.Name))),
		[]byte(h.Name))
}

// WriteChunk writes the next cells.
func (f *Writer) WriteChunk(cells []score.Score) error {
	held := (len(cells) + 7) / 8
	f.plain = append(f.plain[:0], make([]byte, held)...)
	for i, s := range cells {
		if s.Solved() {
			f.plain[i/8] |= 1 << (i % 8)
			f.plain = binary.AppendUvarint(f.plain, uint64(s.Rank()))
		}
	}
	f.packed.Reset()
	if len(f.plain) > held {
		f.flate.Reset(&f.packed)
		// The flush gives the bitmap and the ranks a code each. A bytes.Buffer cannot fail.
		_, _ = f.flate.Write(f.plain[:held])
		_ = f.flate.Flush()
		_, _ = f.flate.Write(f.plain[held:])
		_ = f.flate.Close()
	}
	return f.sealed(order.AppendUint32(nil, uint32(f.packed.Len())), f.packed.Bytes())
}

// sealed writes each part, and after it the checksum of all parts so far.
func (f *Writer) sealed(parts ...[]byte) error {
	for _, part := range parts {
		f.sum = crc32.Update(f.sum, castagnoli, part)
		part = order.AppendUint32(part, f.sum)
		if n, err := f.w.Write(part); err != nil {
			return err
		} else if n < len(part) {
			return io.ErrShortWrite
		}
	}
	return nil
}

// A Reader reads what a Writer wrote, and no byte more.
type Reader struct {
	Header
	r     io.Reader
	sum   uint32
	part  []byte
	plain bytes.Buffer
	flate io.ReadCloser
}

// NewReader reads the header.
func NewReader(r io.Reader) (*Reader, error) {
	f := &Reader{r: r, flate: flate.NewReader(bytes.NewReader(nil))}
	part, err := f.sealed(len(magic) + 4)
	if start := f.part[:min(len(f.part), len(magic))]; string(start) != magic[:len(start)] {
		return nil, Fault("this is not a saved table, or its first bytes are damaged")
	}
	if err != nil {
		return nil, err
	}
	switch version := order.Uint32(part[len(magic):]); {
	case version == 0:
		return nil, damaged("its format version is 0")
	case version > Version:
		return nil, Fault(fmt.Sprintf("the file is of a newer format, version %d; this library reads up to version %d", version, Version))
	}
	if part, err = f.sealed(8 + 2); err != nil {
		return nil, err
	}
	f.Cells = order.Uint64(part)
	if part, err = f.sealed(int(order.Uint16(part[8:]))); err != nil {
		return nil, err
	}
	f.Name = string(part)
	return f, nil
}

// ReadChunk fills cells with the next chunk.
func (f *Reader) ReadChunk(cells []score.Score) error {
	part, err := f.sealed(4)
	if err != nil {
		return err
	}
	size := order.Uint32(part)
	if size > uint32(maxPacked(len(cells))) {
		return damaged("a chunk is too long")
	}
	if part, err = f.sealed(int(size)); err != nil {
		return err
	}
	if clear(cells); size == 0 {
		return nil
	}
	f.plain.Reset()
	if err = f.flate.(flate.Resetter).Reset(bytes.NewReader(part), nil); err == nil {
		_, err = f.plain.ReadFrom(io.LimitReader(f.flate, int64(maxPlain(len(cells)))+1))
	}
	if err != nil || !decode(cells, f.plain.Bytes()) {
		return damaged("a chunk cannot be decoded")
	}
	return nil
}

func decode(cells []score.Score, plain []byte) bool {
	held := (len(cells) + 7) / 8
	if len(plain) < held {
		return false
	}
	ranks := plain[held:]
	for i := range cells {
		if plain[i/8]>>(i%8)&1 == 0 {
			continue
		}
		rank, n := binary.Uvarint(ranks)
		if n <= 0 || rank == 0 || rank > uint64(score.MaxRank) {
			return false
		}
		cells[i], ranks = score.OfRank(uint32(rank)), ranks[n:]
	}
	return len(ranks) == 0
}

// sealed reads a part of n bytes and its checksum. The result is good until the next call.
func (f *Reader) sealed(n int) ([]byte, error) {
	f.part = append(f.part[:0], make([]byte, n+4)...)
	for got := 0; got < n+4; {
		// Not io.ReadFull, which would hide a reader's own io.ErrUnexpectedEOF.
		k, err := f.r.Read(f.part[got:])
		if got += k; err != nil && got < n+4 {
			if f.part = f.part[:got]; errors.Is(err, io.EOF) {
				err = cutShort
			}
			return nil, err
		}
	}
	if f.sum = crc32.Update(f.sum, castagnoli, f.part[:n]); f.sum != order.Uint32(f.part[n:]) {
		return nil, damaged("a checksum does not match")
	}
	return f.part[:n], nil
}
