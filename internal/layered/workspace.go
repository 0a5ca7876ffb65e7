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
	// leastWorkspace is the memory that a worker takes however little is allowed.
	leastWorkspace = 4 << 20
	// fixedBytes is the part of that for blocks and their compression.
	fixedBytes = 3 << 20
)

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

// newWorkspace returns a workspace that grows to at most so many bytes.
func newWorkspace(bytes int64) *workspace {
	// Little more than half is given out, since the collector lets garbage grow to the size of what is live.
	free := max(bytes, leastWorkspace) - fixedBytes
	w := &workspace{space: keysort.NewSpace(free / 2)}
	w.sorter.batch = int(min(max(free/16/layerSorterBytes, blockfile.BlockKeys), maxBatch))
	w.scores.limit = int(min(max(free/16/4, blockfile.BlockKeys), maxWindow))
	return w
}

// workspaces is a semaphore over the workspaces that fit in memory together,
// so that no more tasks run at once, however many calls there are.
type workspaces struct {
	memory int64           // of all together
	idle   chan *workspace // nil stands for one that holds no memory
	turn   chan struct{}   // held by the task that waits at the head of the queue
}

func newWorkspaces(workers int, maxMemory int64) *workspaces {
	if maxMemory == 0 {
		maxMemory = defaultMemory
	}
	if maxMemory < 0 {
		maxMemory = math.MaxInt64
	}
	ws := &workspaces{memory: maxMemory, idle: make(chan *workspace, workersIn(maxMemory, workers)), turn: make(chan struct{}, 1)}
	ws.turn <- struct{}{}
	for range ws.count() {
		ws.idle <- nil
	}
	return ws
}

// workersIn returns how many of the wanted workers have room in so many bytes, and at least one.
func workersIn(bytes int64, wanted int) int {
	return int(max(min(int64(wanted), job.MaxWorkers, bytes/leastWorkspace), 1))
}

func (ws *workspaces) count() int { return cap(ws.idle) }

// borrow waits for a workspace, and has it while work runs.
func (ws *workspaces) borrow(ctx context.Context, work func(*workspace)) {
	ws.hold(ctx, 1, func(held []*workspace) {
		if held[0] == nil {
			held[0] = newWorkspace(ws.memory / int64(ws.count()))
		}
		work(held[0])
	})
}

// borrowAll waits for all the workspaces and frees them, so that work has their memory and their cores.
func (ws *workspaces) borrowAll(ctx context.Context, work func()) {
	ws.hold(ctx, ws.count(), func(held []*workspace) {
		clear(held)
		work()
	})
}

func (ws *workspaces) hold(ctx context.Context, n int, work func(held []*workspace)) {
	var held []*workspace
	defer func() {
		for _, w := range held {
			ws.idle <- w
		}
	}()
	func() {
		// Two tasks that each had some of the workspaces would wait for ever for the rest.
		defer func(turn struct{}) { ws.turn <- turn }(await(ctx, ws.turn))
		for range n {
			held = append(held, await(ctx, ws.idle))
		}
	}()
	work(held)
}

func await[T any](ctx context.Context, c <-chan T) (v T) {
	select {
	case v = <-c:
	case <-ctx.Done():
		job.Fail(ctx.Err())
	}
	return v
}

// free lets go of the memory of the workspaces that are idle.
func (ws *workspaces) free() {
	for range ws.count() {
		select {
		case <-ws.idle:
			ws.idle <- nil
		default:
		}
	}
}
