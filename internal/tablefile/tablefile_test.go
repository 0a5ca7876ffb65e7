package tablefile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

func write(cells int, ranks map[int]uint32) []byte {
	var file bytes.Buffer
	testkit.Must(0, Write(new(job.Job), &file, Header{"name", uint64(cells)}, func(yield func(int, score.Score) bool) {
		for _, i := range slices.Sorted(maps.Keys(ranks)) {
			yield(i, score.OfRank(ranks[i]))
		}
	}))
	return file.Bytes()
}

func read(ctx context.Context, r io.Reader) (ranks map[int]uint32, err error) {
	ranks = map[int]uint32{}
	return ranks, job.Run(ctx, job.Config{}, func(j *job.Job) {
		f, err := NewReader(j, r)
		job.Check(err)
		for first := 0; first < int(f.Cells); first += ChunkSize {
			solved, err := f.ReadChunk(min(ChunkSize, int(f.Cells)-first))
			job.Check(err)
			if solved == nil {
				continue
			}
			for at, s := range solved {
				ranks[first+at] = s.Rank()
			}
		}
	})
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cells := rapid.OneOf(rapid.IntRange(1, 40), rapid.IntRange(3*ChunkSize-1, 3*ChunkSize+1)).Draw(t, "cells")
		want := rapid.MapOf(rapid.IntRange(0, cells-1), rapid.Uint32Range(1, score.MaxRank)).Draw(t, "ranks")
		file := bytes.NewReader(append(write(cells, want), "rest"...))
		testkit.Equal(t, "the cells", testkit.Must(read(t.Context(), iotest.HalfReader(file))), want)
		testkit.Equal(t, "the bytes left unread", file.Len(), len("rest"))
	})
}

func TestOnlyEOFItselfIsTheEnd(t *testing.T) {
	file := write(20, map[int]uint32{3: 4})
	for _, own := range []error{fmt.Errorf("the link broke: %w", io.EOF), io.ErrUnexpectedEOF} {
		for at := range file {
			_, err := read(t.Context(), io.MultiReader(bytes.NewReader(file[:at]), iotest.ErrReader(own)))
			if !errors.Is(err, own) || errors.Is(err, job.ErrBadFile) {
				t.Fatalf("after %d bytes the error is %v, want %v", at, err, own)
			}
		}
	}
}

type idleReader struct{}

func (idleReader) Read([]byte) (int, error) { return 0, nil }

func TestAReaderThatGivesNothing(t *testing.T) {
	testkit.WantError(t, testkit.ErrOf(read(testkit.StopAtPoll(1000), idleReader{})), context.Canceled)
	testkit.Long(t)
	testkit.WantError(t, testkit.ErrOf(read(t.Context(), idleReader{})), io.ErrNoProgress)
}
