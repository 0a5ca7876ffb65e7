package layered

// Package tablebase tests the solver as a whole.

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cgt/cgt/internal/graph/score"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/folder"
	_ "github.com/cgt/cgt/internal/testkit" // seeds rapid
)

func FuzzParseTask(f *testing.F) {
	for _, name := range []string{"find-12-3", "score-0-0", "ask--1-0", "answer-1-+2"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if task, ok := ParseTask(name); ok && (task.Layer < 0 || task.shard < 0 || outputs[task.Phase] == nil) {
			t.Errorf("%q is the task %#v", name, task)
		}
	})
}

func TestSampleIsTheLeastHashes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys, size := rapid.SliceOf(rapid.Uint64Max(60)).Draw(t, "keys"), rapid.IntRange(1, 9).Draw(t, "size")
		s := newSample(size)
		s.add(keys)
		want := slices.Compact(slices.SortedFunc(slices.Values(keys), byHash))
		want = slices.Sorted(slices.Values(want[:min(size, len(want))]))
		if got := s.sorted(); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// One task has the first half of the keys twice over, and nine share the second.
func TestUnevenSamplesCutEvenly(t *testing.T) {
	const n = 9 * shardPositions
	whole := newSample(maxLayerSample)
	for task := range 11 {
		lo, hi := 0, n/2
		if task >= 2 {
			lo, hi = n/2+(task-2)*n/18, n/2+(task-1)*n/18
		}
		part := newSample(sampleKeys)
		for key := lo; key < hi; key++ {
			part.add([]uint64{uint64(key)})
		}
		whole.addSample(part.sorted())
	}
	if middle := whole.cut(2)[0]; middle < n*4/10 || middle > n*6/10 {
		t.Errorf("%d keys are halved at %d", n, middle)
	}
	if shards := whole.cut(0).shards(); shards < 7 || shards > 10 {
		t.Errorf("the default is %d shards, want about 9", shards)
	}
}

// countUp is the game from 0 to 2 by steps of 1. A position is its layer.
type countUp struct{ moves []uint64 }

func (*countUp) Layers(_ *job.Job, keys []uint64) (layers []int) {
	for _, key := range keys {
		layers = append(layers, int(key))
	}
	return layers
}

func (c *countUp) Moves(_ *job.Job, keys []uint64) (moves []uint64, ends []int) {
	c.moves = []uint64{keys[0] + 1}[:min(2-keys[0], 1)]
	return c.moves, []int{len(c.moves)}
}

func (c *countUp) MoveLayers(j *job.Job) []int { return c.Layers(j, c.moves) }

func (*countUp) AppendUnfinished(_ *job.Job, dst, keys []uint64) []uint64 {
	return append(dst, keys...)
}
func (*countUp) IsStored(uint64) bool                { return true }
func (*countUp) Over(uint64) score.Score             { return score.Unsolved }
func (*countUp) Stuck() score.Score                  { return score.Loss(0) }
func (*countUp) Fail(_ uint64, kind error, _ string) { job.Fail(kind) }

type rawNote struct{ json.RawMessage }

func (rawNote) Format() int { return 1 }

// The fuzzer's JSON gets a right checksum, and stands as the next entry of the log or as the summary.
func FuzzNotes(f *testing.F) {
	f.Add(uint8(1), false, `{"phase":"find","layer":1,"splits":[0,9],"found":{"layer":0,"positions":1,"moves":1,"targets":[1]}}`)
	f.Add(uint8(1), false, `{"phase":"answer","layer":0,"found":{"layer":0,"targets":[7]}}`)
	f.Add(uint8(3), false, `{"phase":"ask","layer":1,"found":{"layer":2,"splits":[3]}}`)
	f.Add(uint8(1), false, `{"phase":"close","layer":0}`)
	f.Add(uint8(1), false, `{"phase":"score","layer":0,"with":[1],"found":{"layer":0,"closed":1}}`)
	f.Add(uint8(4), false, `{"phase":"score","layer":-1}`)
	f.Add(uint8(6), true, `{"positions":3,"layers":[{"layer":0,"splits":[5,1]},null]}`)
	f.Add(uint8(6), true, `{"positions":-3,"layers":[{"layer":2},{"layer":0}]}`)
	f.Fuzz(func(t *testing.T, steps uint8, isSummary bool, text string) {
		if !json.Valid([]byte(text)) {
			t.Skip()
		}
		dir, config := t.TempDir(), Config{Disk: folder.OS, Starts: []uint64{0}, NewRules: func() Rules { return new(countUp) }}
		j := new(job.Job)
		db := Open(j, dir, config)
		for range (steps-1)%6 + 1 {
			db.Do(t.Context(), j, db.Next(j)[0])
		}
		name, note := fmt.Sprintf(entryName, db.plan.entries), rawNote{json.RawMessage(text)}
		if isSummary {
			name = summaryName
		}
		folder.WriteNote(j, db.folder, "fuzz", name, &note)
		defer db.Close()
		err := job.Catch(func() {
			db.Solve(t.Context(), j)
			db.Score(0, 0)
			db.Verify(j)
		})
		if err != nil && !errors.Is(err, job.ErrBadFile) && !errors.Is(err, job.ErrInvalidGame) && !errors.Is(err, fs.ErrNotExist) {
			t.Error(err)
		}
	})
}
