package blockfile

import (
	"bytes"
	"errors"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/job"
	_ "github.com/cgt/cgt/internal/testkit" // seeds rapid
)

const seal = 77

func build(w *Writer, form Form, fill func()) []byte {
	var out bytes.Buffer
	w.Begin(&out, form)
	fill()
	w.Finish(5, seal)
	return out.Bytes()
}

func open(data []byte) *File { return Open("file", bytes.NewReader(data), int64(len(data)), seal) }

type rows struct {
	Keys   []uint64
	Values []uint32
}

func readAll(f *File) map[uint64]rows {
	all := map[uint64]rows{}
	var c Cursor
	for number := range f.Sections() {
		for c.Open(f.Section(number)); c.Next(); {
			all[number] = rows{append(all[number].Keys, c.Keys()...), append(all[number].Values, c.Values()...)}
		}
	}
	return all
}

func TestAgainstSlices(t *testing.T) {
	var w Writer
	rapid.Check(t, func(t *rapid.T) {
		want := map[uint64]rows{}
		f := open(build(&w, Form(rapid.IntRange(0, 1).Draw(t, "form")), func() {
			for range rapid.IntRange(0, 12).Draw(t, "appends") {
				section := rapid.SampledFrom([]uint64{0, 2, math.MaxUint64}).Draw(t, "section")
				steps := rapid.SliceOfN(rapid.OneOf(rapid.Uint64Range(1, 130), rapid.Uint64Range(1, 1<<46)), 1, 12).Draw(t, "steps")
				r, old := want[section], len(want[section].Keys)
				key := slices.Max(append([]uint64{0}, r.Keys...))
				for i := range rapid.SampledFrom([]int{1, 2, 30, 300, BlockKeys + 1}).Draw(t, "keys") {
					key += steps[i%len(steps)]
					r = rows{append(r.Keys, key), append(r.Values, uint32(steps[i%len(steps)]))}
				}
				w.Append(section, r.Keys[old:], r.Values[old:])
				want[section] = r
			}
		}))
		if !maps.EqualFunc(want, readAll(f), func(a, b rows) bool { return slices.Equal(a.Keys, b.Keys) && slices.Equal(a.Values, b.Values) }) || f.Tally() != 5 {
			t.Fatalf("the file does not hold what was written")
		}
		for _, section := range []uint64{0, 1, 2, math.MaxUint64} {
			near := rapid.Custom(func(t *rapid.T) uint64 {
				return rapid.SampledFrom(append([]uint64{0}, want[section].Keys...)).Draw(t, "key") + uint64(rapid.IntRange(-1, 1).Draw(t, "off"))
			})
			for range 5 {
				checkSearches(t, f.Section(section), want[section], near.Draw(t, "lo"), near.Draw(t, "hi"))
			}
		}
	})
}

func checkSearches(t rapid.TB, s Section, want rows, lo, hi uint64) {
	var c Cursor
	c.Open(s)
	i := slices.Index(want.Keys, lo)
	if value, found := c.Find(lo); found != (i >= 0) || found && value != want.Values[i] {
		t.Fatalf("Find(%d) = %d, %v; it is at %d", lo, value, found, i)
	}
	var got []uint64
	c.Between(lo, hi, func(keys []uint64) { got = append(got, keys...) })
	if inside := slices.DeleteFunc(slices.Clone(want.Keys), func(key uint64) bool { return key < lo || key > hi }); !slices.Equal(got, inside) {
		t.Fatalf("Between(%d, %d) (-want +got):\n%s", lo, hi, cmp.Diff(inside, got, cmpopts.EquateEmpty()))
	}
}

func TestTallTrees(t *testing.T) {
	var w Writer
	for _, blocks := range []int{fanOut, fanOut + 1, fanOut*fanOut + 1} {
		var want rows
		f := open(build(&w, Plain, func() {
			for i := range blocks {
				want = rows{append(want.Keys, uint64(2*i)), append(want.Values, uint32(i))}
				w.Append(0, want.Keys[i:], want.Values[i:])
				if i > 0 && i < 2*fanOut {
					w.Append(uint64(i), want.Keys[i:], want.Values[i:])
				}
			}
		}))
		if all := readAll(f); len(all) != min(blocks, 2*fanOut) || !slices.Equal(all[0].Keys, want.Keys) {
			t.Fatalf("%d blocks came back as %d, in one of %d sections", blocks, len(all[0].Keys), len(all))
		}
		for _, edge := range []uint64{2 * fanOut, 2 * fanOut * fanOut} {
			for lo := edge - 3; lo < edge+3; lo++ {
				checkSearches(t, f.Section(0), want, lo, lo+2)
			}
		}
	}
}

// readHostile searches and reads a file, which may only fail as a bad one.
func readHostile(t *testing.T, data []byte) {
	err := job.Catch(func() {
		f := open(data)
		var c Cursor
		c.Open(f.Section(0))
		c.Find(100)
		c.Between(0, math.MaxUint64, func(keys []uint64) {
			if !slices.IsSorted(keys) {
				t.Errorf("a block has the keys %v", keys)
			}
		})
		readAll(f)
	})
	if err != nil && !errors.Is(err, job.ErrBadFile) {
		t.Error(err)
	}
}

// Checksums would stop all that a fuzzer makes, so its bytes are given right ones:
// as a block, and as a node whose references lead to that block or to each other.
func FuzzParts(f *testing.F) {
	var w Writer
	for _, form := range []Form{Plain, Packed} {
		keys, values := make([]uint64, 200), make([]uint32, 200)
		for i := range keys {
			keys[i], values[i] = uint64(i*i/3*9), uint32(i%3<<10)
		}
		build(&w, form, func() { w.Append(0, keys, values) })
		f.Add(slices.Clone(w.block), ref{key: 1}.appendTo([]byte{0}), uint8(form))
	}
	f.Fuzz(func(t *testing.T, block, index []byte, height uint8) {
		readHostile(t, index)
		readHostile(t, build(&w, Plain, func() {
			below := w.write(0, block)
			for range height % 12 {
				n := node(slices.Clone(index))
				for i := 0; 1+(i+1)*refBytes <= len(n); i++ {
					if below.key = n.key(i); below.key%8 != 7 {
						below.appendTo(n[:1+i*refBytes])
					}
				}
				below = w.write(0, n)
			}
			w.sections[0] = &tree{below.appendTo(node{min(height, 1)})}
		}))
	})
}
