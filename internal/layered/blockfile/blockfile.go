// Package blockfile writes and reads files of sorted keys, each key with a value or none.
//
// A file has numbered sections. A section is a row of blocks under a tree that finds the
// block of a key, and one more tree finds the sections. A reference carries the checksum
// of what it refers to, so every byte is checked on the way down from the file's trailer.
// Neither side holds more than a path of a tree. docs/file-format.md has the layout.
//
// An error ends the current job. One in the bytes of a file is job.ErrBadFile, and names it.
package blockfile

import (
	"encoding/binary"
	"hash/crc32"
)

const (
	// BlockKeys is the most keys in a block. Twice as many make Connect Four's files
	// an eighth smaller, and a question takes longer.
	BlockKeys = 4096

	maxColumnBytes = BlockKeys * binary.MaxVarintLen64
	maxPartBytes   = 2 * maxColumnBytes

	fanOut    = 256 // the most references in a node
	maxHeight = 8

	refBytes     = 24
	trailerBytes = refBytes + 4
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Checksum returns the CRC-32C of whatever had the checksum before, followed by data.
func Checksum(before uint32, data []byte) uint32 { return crc32.Update(before, castagnoli, data) }

// A ref refers to a part of a file: a block, or a node of a tree.
type ref struct {
	key      uint64 // the first under it
	offset   uint64
	size     uint32
	checksum uint32
}

func (r ref) appendTo(b []byte) []byte {
	b = binary.LittleEndian.AppendUint64(b, r.key)
	b = binary.LittleEndian.AppendUint64(b, r.offset)
	b = binary.LittleEndian.AppendUint32(b, r.size)
	return binary.LittleEndian.AppendUint32(b, r.checksum)
}

func readRef(b []byte) ref {
	return ref{
		key:      binary.LittleEndian.Uint64(b),
		offset:   binary.LittleEndian.Uint64(b[8:]),
		size:     binary.LittleEndian.Uint32(b[16:]),
		checksum: binary.LittleEndian.Uint32(b[20:]),
	}
}

// A node is a byte for its height, and then references. At height 0 they are the tree's leaves.
type node []byte

func (n node) height() int      { return int(n[0]) }
func (n node) len() int         { return len(n) / refBytes }
func (n node) ref(i int) ref    { return readRef(n[1+i*refBytes:]) }
func (n node) key(i int) uint64 { return binary.LittleEndian.Uint64(n[1+i*refBytes:]) }
