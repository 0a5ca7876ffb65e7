package blockfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"sort"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/text/plain"
)

// A File is a finished file. It is safe for many goroutines.
type File struct {
	name      string
	in        io.ReaderAt
	directory ref
}

// Open reads the trailer of a file of the given size. The name is for errors.
func Open(name string, in io.ReaderAt, size int64, seal uint32) *File {
	f := &File{name: name, in: in}
	if size < trailerBytes {
		Reject(name, "is cut short")
	}
	trailer := make([]byte, trailerBytes)
	f.readAt(trailer, size-trailerBytes)
	f.directory = readRef(trailer)
	if Checksum(seal, trailer[:refBytes]) != binary.LittleEndian.Uint32(trailer[refBytes:]) ||
		f.directory.offset+uint64(f.directory.size) != uint64(size-trailerBytes) {
		Reject(name, "is damaged or cut short, or belongs elsewhere")
	}
	return f
}

// Reject ends the job with an ErrBadFile that says what is wrong with the named file.
func Reject(name, fault string) {
	job.Fail(fmt.Errorf("%w: %s %s", job.ErrBadFile, plain.Line(name), fault))
}

// Require ends the job, and calls the file damaged, unless ok.
func (f *File) Require(ok bool) {
	if !ok {
		Reject(f.name, "is damaged")
	}
}

// Tally returns the number that the file was finished with.
func (f *File) Tally() uint64 { return f.directory.key }

// A Section is the blocks of a file that have one number. The zero Section has none.
type Section struct {
	file *File
	root ref
}

// Section returns the section with a number, which may be empty.
func (f *File) Section(number uint64) Section {
	p := path{file: f, root: f.directory}
	if p.seek(number) && p.leaf().key == number {
		return Section{f, p.leaf()}
	}
	return Section{file: f}
}

// Sections yields the numbers of the sections that are not empty, in order.
func (f *File) Sections() iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for p := (path{file: f, root: f.directory}); p.next() && yield(p.leaf().key); {
			continue
		}
	}
}

func (f *File) readAt(b []byte, offset int64) {
	n, err := f.in.ReadAt(b, offset)
	if n < len(b) {
		if errors.Is(err, io.EOF) {
			Reject(f.name, "is cut short")
		}
		job.Fail(err)
	}
}

// read returns the part that r refers to, in the memory of b if it fits.
func (f *File) read(b []byte, r ref) []byte {
	f.Require(r.size > 0 && r.size <= maxPartBytes && r.offset <= f.directory.offset)
	b = slices.Grow(b[:0], int(r.size))[:r.size]
	f.readAt(b, int64(r.offset))
	f.Require(Checksum(0, b) == r.checksum)
	return b
}

// A path leads from the root of a tree to one of its leaves. With a depth of 0 it is before the first.
type path struct {
	file  *File
	root  ref
	depth int
	steps [maxHeight]struct {
		from  ref // what node was read from; zero for nothing
		node  node
		index int
	}
}

// restart puts p before the first leaf of a tree, and keeps its buffers.
func (p *path) restart(f *File, root ref) {
	p.file, p.root, p.depth = f, root, 0
	for i := range p.steps {
		p.steps[i].from = ref{}
	}
}

func (p *path) leaf() ref {
	step := &p.steps[p.depth-1]
	return step.node.ref(step.index)
}

// seek goes to the last leaf whose key is at most key, or else to the first. It reports whether there is any.
func (p *path) seek(key uint64) bool {
	if p.root.size == 0 {
		return false
	}
	p.descend(0, p.root, func(n node) int {
		return sort.Search(n.len()-1, func(i int) bool { return n.key(i+1) > key })
	})
	return true
}

// next goes to the next leaf, and reports whether there is one.
func (p *path) next() bool {
	first := func(node) int { return 0 }
	if p.depth == 0 {
		if p.root.size > 0 {
			p.descend(0, p.root, first)
		}
		return p.depth > 0
	}
	level := p.fork()
	if level < 0 {
		return false
	}
	before, step := p.leaf(), &p.steps[level]
	step.index++
	if level < p.depth-1 {
		p.descend(level+1, step.node.ref(step.index), first)
	}
	// Leaves lie in order, so no tree has more of them than its file has bytes.
	p.file.Require(p.leaf().offset > before.offset)
	return true
}

// fork returns the deepest level with a reference after the path's, or -1.
func (p *path) fork() int {
	level := p.depth - 1
	for level >= 0 && p.steps[level].index == p.steps[level].node.len()-1 {
		level--
	}
	return level
}

// descend goes down from the node that r refers to, by the references that choose picks.
func (p *path) descend(level int, r ref, choose func(node) int) {
	for ; ; level++ {
		p.file.Require(level < maxHeight)
		step := &p.steps[level]
		if step.from != r || r.size == 0 {
			step.from = ref{}
			step.node = p.file.read(step.node, r)
			p.file.Require(len(step.node)%refBytes == 1 && step.node.len() > 0)
			step.from = r
		}
		step.index = choose(step.node)
		if step.node.height() == 0 {
			p.depth = level + 1
			return
		}
		r = step.node.ref(step.index)
	}
}
