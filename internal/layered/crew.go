package layered

import (
	"context"
	"math"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/layered/blockfile"
	"github.com/cgt/cgt/internal/layered/keysort"
)

const (
	defaultMemory = 1 << 30
	// leastShare is the memory that a worker takes however little is allowed.
	leastShare = 4 << 20
	// fixedBytes is the part of that for blocks and their compression.
	fixedBytes = 3 << 20
)

// A crew lends out the workspaces that fit in memory together, so no more tasks run at once.
type crew struct {
	share int64
	idle  chan *workspace // nil stands for one that holds no memory
}

// A workspace is the memory of one task after another.
type workspace struct {
	space   *keysort.Space
	writer  blockfile.Writer
	cursors [3]blockfile.Cursor
	sorter  layerSorter
	keys    []uint64
	values  []uint32
	scores  scoreBoard
}

func newCrew(workers int, maxMemory int64) *crew {
	if maxMemory == 0 {
		maxMemory = defaultMemory
	}
	if maxMemory < 0 {
		maxMemory = math.MaxInt64
	}
	workers = int(max(min(int64(workers), job.MaxWorkers, maxMemory/leastShare), 1))
	c := &crew{share: max(maxMemory/int64(workers), leastShare), idle: make(chan *workspace, workers)}
	for range workers {
		c.idle <- nil
	}
	return c
}

// borrow waits for a workspace, and has it while work runs.
func (c *crew) borrow(ctx context.Context, work func(*workspace)) {
	var w *workspace
	select {
	case w = <-c.idle:
	case <-ctx.Done():
		job.Fail(ctx.Err())
	}
	defer func() { c.idle <- w }()
	if w == nil {
		// Little more than half is given out, since the collector lets garbage grow to the size of what is live.
		free := c.share - fixedBytes
		w = &workspace{space: keysort.NewSpace(free / 2)}
		w.sorter.batch = int(min(max(free/16/layerSorterBytes, blockfile.BlockKeys), maxBatch))
		w.scores.limit = int(min(max(free/16/4, blockfile.BlockKeys), maxWindow))
	}
	work(w)
}

// rest frees the memory of the workspaces that are idle.
func (c *crew) rest() {
	for range cap(c.idle) {
		select {
		case <-c.idle:
			c.idle <- nil
		default:
		}
	}
}
