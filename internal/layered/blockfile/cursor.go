package blockfile

import (
	"encoding/binary"
	"math"
	"slices"
	"sort"
)

// A Cursor reads the blocks of one section after another, and keeps its buffers.
// What its methods return is good until it moves.
type Cursor struct {
	path path

	at                     ref // the block in memory
	block                  []byte
	count                  int
	keyColumn, valueColumn []byte

	varints []byte
	keys    []uint64 // empty until they are asked for
	values  []uint32
}

// CursorBytes is about the most memory that a Cursor holds.
const CursorBytes = 160 << 10

// Open puts c before the first block of a section.
func (c *Cursor) Open(s Section) {
	c.path.restart(s.file, s.root)
	c.at = ref{}
}

// Use is Open for a cursor that will seek. If it is in the section already, it keeps what it has read.
func (c *Cursor) Use(s Section) {
	if s != (Section{c.path.file, c.path.root}) {
		c.Open(s)
	}
}

// Next goes to the next block, and reports whether there is one.
func (c *Cursor) Next() bool {
	if !c.path.next() {
		return false
	}
	c.load()
	return true
}

// Seek goes to the block that would hold key, and reports whether the section has any.
func (c *Cursor) Seek(key uint64) bool {
	if !c.path.seek(key) {
		return false
	}
	c.load()
	return true
}

// Len returns the number of keys in the block.
func (c *Cursor) Len() int { return c.count }

// First returns the first key in the block.
func (c *Cursor) First() uint64 { return c.at.key }

// Reach returns the greatest key for which Seek goes to this block.
func (c *Cursor) Reach() uint64 {
	level := c.path.fork()
	if level < 0 {
		return math.MaxUint64
	}
	step := &c.path.steps[level]
	return step.node.key(step.index+1) - 1
}

// Keys returns the keys in the block.
func (c *Cursor) Keys() []uint64 {
	if len(c.keys) == 0 {
		keys := slices.Grow(c.keys, c.count)[:c.count]
		c.path.file.Require(getKeys(keys, c.at.key, c.unpack(c.keyColumn)))
		c.keys = keys
	}
	return c.keys
}

// Values returns the values in the block, which must have them.
func (c *Cursor) Values() []uint32 {
	if len(c.values) == 0 {
		values := slices.Grow(c.values, c.count)[:c.count]
		c.path.file.Require(getValues(values, c.unpack(c.valueColumn)))
		c.values = values
	}
	return c.values
}

// Index goes to the block that would hold key, and returns the key's index in it, or -1.
func (c *Cursor) Index(key uint64) int {
	before := c.at
	if !c.Seek(key) {
		return -1
	}
	if c.at == before { // a block that is asked twice is worth decoding
		if i, found := slices.BinarySearch(c.Keys(), key); found {
			return i
		}
		return -1
	}
	i := indexOf(key, c.at.key, c.unpack(c.keyColumn))
	c.path.file.Require(i < c.count)
	return i
}

// Find returns the value of a key in the section.
func (c *Cursor) Find(key uint64) (uint32, bool) {
	i := c.Index(key)
	if i < 0 {
		return 0, false
	}
	if len(c.keys) == 0 {
		if varints := c.unpack(c.valueColumn); len(varints) == c.count {
			return uint32(varints[i]), true // each takes one byte
		}
	}
	return c.Values()[i], true
}

// Between calls f with the keys from lo to hi, both included, a block at a time.
func (c *Cursor) Between(lo, hi uint64, f func(keys []uint64)) {
	for more := c.Seek(lo); more && c.First() <= hi; more = c.Reach() < hi && c.Next() {
		f(Between(c.Keys(), lo, hi))
	}
}

// Between returns the part of some sorted keys from lo to hi, both included.
func Between(keys []uint64, lo, hi uint64) []uint64 {
	from, _ := slices.BinarySearch(keys, lo)
	keys = keys[from:]
	return keys[:sort.Search(len(keys), func(i int) bool { return keys[i] > hi })]
}

func (c *Cursor) load() {
	f, r := c.path.file, c.path.leaf()
	if r == c.at && r.size > 0 {
		return
	}
	c.at, c.keys, c.values = ref{}, c.keys[:0], c.values[:0]
	c.block = f.read(c.block, r)
	f.Require(len(c.block) > 4)
	c.count = int(binary.LittleEndian.Uint16(c.block))
	keyBytes, columns := int(binary.LittleEndian.Uint16(c.block[2:])), c.block[4:]
	f.Require(c.count > 0 && c.count <= BlockKeys && keyBytes <= len(columns))
	c.at, c.keyColumn, c.valueColumn = r, columns[:keyBytes], columns[keyBytes:]
}

// unpack returns the varints of a column.
func (c *Cursor) unpack(column []byte) []byte {
	c.path.file.Require(len(column) > 0 && Form(column[0]) <= Packed)
	if Form(column[0]) == Plain {
		return column[1:]
	}
	var err error
	c.varints, err = decoder().DecodeAll(column[1:], c.varints[:0])
	c.path.file.Require(err == nil)
	return c.varints
}
