package cgt_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/testgames"
	"github.com/cgt/cgt/internal/testkit"
)

// sampler has every kind of result, ranks of two bytes, unused numbers and a chunk with nothing in it.
type sampler struct{}

const samplerName = "sampler ✓"

var samplerNumbers = cgt.Range(0, 600_000)

func (sampler) Over(n int) (cgt.Outcome, bool) {
	o, over := map[int]cgt.Outcome{0: cgt.Loss, 590_000: cgt.Win, 590_001: cgt.Draw, 590_002: cgt.Unknown}[n]
	return o, over
}

func (sampler) AppendMoves(dst []int, n int) []int {
	if n > 590_000 {
		return append(dst, n-10)
	}
	return append(dst, n-3)
}

func solveSampler() *cgt.Table[int] {
	return must(cgt.Solve(ctx, sampler{}, 300, 590_020, 590_021, 590_022))
}

func saved[S comparable](table *cgt.Table[S], ix cgt.Indexer[S], name string) []byte {
	var file bytes.Buffer
	must(0, table.Save(ctx, &file, ix, name))
	return file.Bytes()
}

func loadSampler(file []byte) (*cgt.Table[int], error) {
	return cgt.Load(ctx, bytes.NewReader(file), sampler{}, samplerNumbers, samplerName)
}

func TestFormat1Opens(t *testing.T) {
	testgames.SameResults(t, "format1.cgt", must(loadSampler(must(os.ReadFile("testdata/format1.cgt")))), testgames.Results(solveSampler()))
}

func TestRoundTrips(t *testing.T) {
	wide, _ := tabulateMultiply(600_000, 1)
	ix := cgt.Range(1, 600_000)
	both := io.MultiReader(bytes.NewReader(saved(wide, ix, "")), bytes.NewReader(saved(must(cgt.Solve(ctx, testgames.Countdown)), cgt.Range(0, 0), "empty")))
	testgames.SameResults(t, "wide cells", must(cgt.Load(ctx, both, testgames.Multiply(600_000), ix, "")), testgames.Results(wide))
	equal(t, "an empty table after it", must(cgt.Load(ctx, iotest.DataErrReader(both), testgames.Countdown, cgt.Range(0, 0), "empty")).Len(), 0)
}

func TestSaveOfAFewPositionsAmongMany(t *testing.T) {
	table, ix := must(cgt.Solve(ctx, testgames.Countdown, 5000)), cgt.Range(-150_000_001, 1_000_000)
	testgames.SameResults(t, "Load", must(cgt.Load(ctx, bytes.NewReader(saved(table, ix, "")), testgames.Countdown, ix, "")), testgames.Results(table))
}

func TestSaveLeavesOutEndsWithNoNumber(t *testing.T) {
	table, ix := must(cgt.Solve(ctx, cgt.LeMonde(), 1)), cgt.Range(1, 1000)
	loaded := must(cgt.Load(ctx, bytes.NewReader(saved(table, ix, "")), cgt.LeMonde(), ix, ""))
	equal(t, "Len", loaded.Len(), 999)
	for n, r := range table.All() {
		equal(t, "a result", loaded.Result(n), r)
	}
}

func TestFileWithRepresentative(t *testing.T) {
	sorted := cgt.NewSolver(testgames.Wythoff, &cgt.Options[[2]int]{Representative: func(p [2]int) [2]int { return [2]int{min(p[0], p[1]), max(p[0], p[1])} }})
	ix := cgt.Grid([2]int{20, 20})
	table := must(sorted.Tabulate(ctx, ix))
	file := saved(table, ix, "wythoff")
	testgames.SameResults(t, "Load", must(sorted.Load(ctx, bytes.NewReader(file), ix, "wythoff")), testgames.Results(table))
	testkit.WantError(t, testkit.ErrOf(cgt.Load(ctx, bytes.NewReader(file), testgames.Wythoff, ix, "wythoff")), cgt.ErrBadFile, "Representative")
	file = saved(must(cgt.Tabulate(ctx, testgames.Wythoff, ix)), ix, "wythoff")
	testkit.WantError(t, testkit.ErrOf(sorted.Load(ctx, bytes.NewReader(file), ix, "wythoff")), cgt.ErrBadFile, "representative")
}

func TestEveryCutAndEveryFlippedBit(t *testing.T) {
	ix := cgt.Range(1, 1000)
	file := saved(must(cgt.Tabulate(ctx, cgt.LeMonde(), ix)), ix, "le monde")
	load := func(file []byte) error {
		return testkit.ErrOf(cgt.Load(ctx, bytes.NewReader(file), cgt.LeMonde(), ix, "le monde"))
	}
	for at := range file {
		testkit.WantError(t, load(file[:at]), cgt.ErrBadFile, "cut short")
		for bit := range 8 {
			file[at] ^= 1 << bit
			testkit.WantError(t, load(file), cgt.ErrBadFile, "damaged")
			file[at] ^= 1 << bit
		}
	}
	must(0, load(file))
}

// seal joins the parts of a file, each with the checksum of all so far.
func seal(parts ...[]byte) (file []byte) {
	var sum uint32
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), part)
		file = binary.LittleEndian.AppendUint32(append(file, part...), sum)
	}
	return file
}

// forge makes a file with right checksums for 16 numbers, whose one chunk is stored without compression.
func forge(version byte, plain []byte) []byte {
	n := uint16(len(plain))
	chunk := append(binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16([]byte{1}, n), ^n), plain...)
	return seal(append([]byte("\x89cgt\r\n\x1a\n"), version, 0, 0, 0), []byte{16, 0, 0, 0, 0, 0, 0, 0, 1, 0}, []byte("x"),
		binary.LittleEndian.AppendUint32(nil, uint32(len(chunk))), chunk)
}

func loadForged(file []byte) (*cgt.Table[int], error) {
	return cgt.Load(ctx, bytes.NewReader(file), testgames.Countdown, cgt.Range(0, 16), "x")
}

func TestFilesAsDocumented(t *testing.T) {
	testgames.SameResults(t, "a file made from the description", must(loadForged(forge(1, []byte{0b111, 0, 3, 6, 7}))), testgames.Results(must(cgt.Solve(ctx, testgames.Countdown, 2))))
	testkit.WantError(t, testkit.ErrOf(loadForged(forge(2, nil))), cgt.ErrBadFile, "newer format")
	for _, plain := range [][]byte{{1}, {1, 0}, {1, 0, 0}, {1, 0, 3, 3}, {1, 0, 255, 255, 255, 255, 15}, make([]byte, 5000)} {
		testkit.WantError(t, testkit.ErrOf(loadForged(forge(1, plain))), cgt.ErrBadFile, "damaged")
	}
	testkit.WantError(t, testkit.ErrOf(loadForged([]byte("name,score\n1,2\n3,4\n"))), cgt.ErrBadFile, "not a saved table")
}

func TestLoadOfAnotherTable(t *testing.T) {
	file := saved(must(cgt.Solve(ctx, testgames.Countdown, 50)), cgt.Range(0, 100), "a")
	load := func(g cgt.Game[int], n int, name string) error {
		return testkit.ErrOf(cgt.Load(ctx, bytes.NewReader(file), g, cgt.Range(0, n), name))
	}
	testkit.WantError(t, load(testgames.Countdown, 100, "b"), cgt.ErrBadFile, "name", `"a"`, `"b"`)
	testkit.WantError(t, load(testgames.Countdown, 101, "a"), cgt.ErrBadFile, "size", "100", "101")
	testkit.WantError(t, load(testgames.TakeAway{}, 100, "a"), cgt.ErrBadFile, "rules")
	testkit.WantError(t, load(cgt.Misere(testgames.Countdown), 100, "a"), cgt.ErrBadFile, "rules")
	testkit.WantError(t, load(testgames.Countdown, math.MaxInt, "a"), cgt.ErrLimit)
}

// failingWriter takes so many bytes.
type failingWriter struct{ room int }

var errDisk = errors.New("disk")

func (w *failingWriter) Write(p []byte) (int, error) {
	if w.room -= len(p); w.room < 0 {
		return 0, errDisk
	}
	return len(p), nil
}

func TestFileErrors(t *testing.T) {
	table := solveSampler()
	file := saved(table, samplerNumbers, samplerName)
	for at := 0; at < len(file); at += 7 {
		testkit.WantError(t, table.Save(ctx, &failingWriter{at}, samplerNumbers, samplerName), errDisk)
		err := testkit.ErrOf(cgt.Load(ctx, io.MultiReader(bytes.NewReader(file[:at]), iotest.ErrReader(errDisk)), sampler{}, samplerNumbers, samplerName))
		equal(t, "the reader's error alone", errors.Is(err, errDisk) && !errors.Is(err, cgt.ErrBadFile), true)
	}
	testkit.WantError(t, table.Save(ctx, &failingWriter{}, cgt.Range(0, 1000), ""), cgt.ErrInvalidGame, "no number")
	testkit.WantError(t, table.Save(ctx, &failingWriter{}, samplerNumbers, strings.Repeat("x", 1<<16)), cgt.ErrLimit, "name")
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	testkit.WantError(t, table.Save(cancelled, io.Discard, samplerNumbers, ""), context.Canceled)
	testkit.WantError(t, testkit.ErrOf(cgt.Load(cancelled, bytes.NewReader(file), sampler{}, samplerNumbers, samplerName)), context.Canceled)
}

// FuzzLoad tries each input as a whole file, and as a chunk behind right checksums.
func FuzzLoad(f *testing.F) {
	f.Add([]byte{0b111, 0, 3, 6, 7})
	f.Add(saved(must(cgt.Solve(ctx, testgames.Countdown, 9)), cgt.Range(0, 16), "x"))
	right := must(cgt.Solve(ctx, testgames.Countdown, 15))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range [][]byte{data, forge(1, data)} {
			table, err := loadForged(file)
			if err != nil {
				testkit.WantError(t, err, cgt.ErrBadFile)
				continue
			}
			for n, r := range table.All() {
				equal(t, "a loaded result", r, right.Result(n))
			}
		}
	})
}
