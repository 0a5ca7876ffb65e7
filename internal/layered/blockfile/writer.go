package blockfile

import (
	"bufio"
	"encoding/binary"
	"io"
	"maps"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/cgt/cgt/internal/job"
)

const writeBuffer = 1 << 17

// A Writer writes one file after another, and keeps its buffers. The zero value is ready to Begin.
type Writer struct {
	out      *bufio.Writer
	form     Form
	offset   uint64
	sections map[uint64]*tree

	encoder              *zstd.Encoder
	varints, keys, block []byte
}

// A tree is an index that is being written: for each height, the node that is not yet full.
type tree []node

// Begin starts a file, and forgets any that was not finished.
func (w *Writer) Begin(out io.Writer, form Form) {
	if w.out == nil {
		w.out = bufio.NewWriterSize(nil, writeBuffer)
		w.varints = make([]byte, maxColumnBytes)
	}
	if form == Packed && w.encoder == nil {
		w.encoder = newEncoder()
	}
	w.out.Reset(out)
	w.form, w.offset, w.sections = form, 0, map[uint64]*tree{}
}

// Append adds keys to a section, in as few new blocks as can hold them. They must be in
// order, and none below a key that the section has. Values is nil, or has one for each key.
func (w *Writer) Append(section uint64, keys []uint64, values []uint32) {
	for block := range slices.Chunk(keys, BlockKeys) {
		w.keys = w.appendColumn(w.keys[:0], putDifferences(w.varints, block))
		n := min(len(block), len(values))
		w.writeBlock(section, block[0], len(block), w.keys, values[:n])
		values = values[n:]
	}
}

// Copy adds the keys of the block that c is at to a section, each with a new value.
func (w *Writer) Copy(section uint64, c *Cursor, values []uint32) {
	w.writeBlock(section, c.First(), c.Len(), c.keyColumn, values)
}

// Finish writes the indexes and the trailer. A reader can ask for the tally, and must know the seal.
func (w *Writer) Finish(tally uint64, seal uint32) {
	var directory tree
	for _, section := range slices.Sorted(maps.Keys(w.sections)) {
		root := w.finishTree(w.sections[section])
		root.key = section
		w.addRef(&directory, 0, root)
	}
	root := w.finishTree(&directory)
	root.key = tally
	trailer := root.appendTo(nil)
	w.write(0, binary.LittleEndian.AppendUint32(trailer, Checksum(seal, trailer)))
	job.Check(w.out.Flush())
}

func (w *Writer) appendColumn(b, varints []byte) []byte {
	if w.form == Packed {
		packed := w.encoder.EncodeAll(varints, append(b, byte(Packed)))
		if len(packed) <= len(b)+len(varints) && len(varints) > 0 {
			return packed
		}
	}
	return append(append(b, byte(Plain)), varints...)
}

func (w *Writer) writeBlock(section, first uint64, count int, keyColumn []byte, values []uint32) {
	w.block = binary.LittleEndian.AppendUint16(w.block[:0], uint16(count))
	w.block = binary.LittleEndian.AppendUint16(w.block, uint16(len(keyColumn)))
	w.block = append(w.block, keyColumn...)
	if len(values) > 0 {
		w.block = w.appendColumn(w.block, putValues(w.varints, values))
	}
	if w.sections[section] == nil {
		w.sections[section] = new(tree)
	}
	w.addRef(w.sections[section], 0, w.write(first, w.block))
}

func (w *Writer) write(key uint64, part []byte) ref {
	r := ref{key: key, offset: w.offset, size: uint32(len(part)), checksum: Checksum(0, part)}
	_, err := w.out.Write(part)
	job.Check(err)
	w.offset += uint64(len(part))
	return r
}

func (w *Writer) addRef(t *tree, height int, r ref) {
	if height == len(*t) {
		*t = append(*t, node{byte(height)})
	}
	if (*t)[height].len() == fanOut {
		w.flushNode(t, height)
	}
	(*t)[height] = r.appendTo((*t)[height])
}

func (w *Writer) flushNode(t *tree, height int) {
	n := (*t)[height]
	w.addRef(t, height+1, w.write(n.key(0), n))
	(*t)[height] = n[:1]
}

// finishTree returns the root of a tree, which is the zero ref if it is empty.
func (w *Writer) finishTree(t *tree) ref {
	if len(*t) == 0 {
		return ref{}
	}
	for height := 0; height < len(*t)-1; height++ {
		w.flushNode(t, height)
	}
	root := (*t)[len(*t)-1]
	return w.write(root.key(0), root)
}
