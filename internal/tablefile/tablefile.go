// Package tablefile reads and writes saved tables. docs/file-format.md describes the format.
// What is wrong with a file is a job.ErrBadFile; any other error is the reader's or writer's own.
package tablefile

import (
	"encoding/binary"
	"hash/crc32"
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

// bitmapBytes returns the length of the bitmap with which a chunk of so many cells starts.
func bitmapBytes(cells int) int { return (cells + 7) / 8 }

// maxPlain returns the most bytes that so many cells take before compression.
func maxPlain(cells int) int { return bitmapBytes(cells) + cells*binary.MaxVarintLen32 }

// maxPacked returns the most bytes that they may take after it.
func maxPacked(cells int) int { return maxPlain(cells) + maxPlain(cells)/16 + 64 }
