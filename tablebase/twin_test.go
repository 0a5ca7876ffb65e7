package tablebase_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/tablebase"
)

var ctx = context.Background()

// A place is a node of a graph, in one of two spellings.
type place struct {
	node    int
	flipped bool
}

type node struct {
	layer   int
	key     uint64
	over    bool
	outcome cgt.Outcome
	moves   []place
}

type graph []node

func (g graph) Over(p place) (cgt.Outcome, bool) { return g[p.node].outcome, g[p.node].over }

// AppendMoves returns a slice of the game's own, as a game may.
func (g graph) AppendMoves(_ []place, p place) []place { return g[p.node].moves }

func drawConfig(t *rapid.T) (graph, tablebase.Config[place]) {
	keys := rapid.SliceOfNDistinct(rapid.Uint64Max(math.MaxUint64/2), 1, 40, rapid.ID).Draw(t, "keys")
	g, layer := make(graph, len(keys)), 0
	for i, key := range keys {
		layer += rapid.SampledFrom([]int{0, 0, 0, 0, 0, 1, 1e7}).Draw(t, "step")
		g[i] = node{layer: layer, key: key, over: rapid.IntRange(0, 4).Draw(t, "over") == 3}
		g[i].outcome = cgt.Outcome(rapid.IntRange(0, 3).Draw(t, "outcome"))
	}
	places := func(from, end, most int) []place {
		return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) place {
			return place{rapid.IntRange(from, end-1).Draw(t, "node"), rapid.Bool().Draw(t, "flipped")}
		}), 0, most).Draw(t, "places")
	}
	cyclic := rapid.Uint8().Draw(t, "layers with cycles")
	for i := range g {
		later := slices.IndexFunc(g, func(n node) bool { return n.layer > g[i].layer })
		if cyclic>>(g[i].layer%7)&1 == 0 {
			if later >= 0 {
				g[i].moves = places(later, len(g), 6)
			}
			continue
		}
		own := slices.IndexFunc(g, func(n node) bool { return n.layer == g[i].layer })
		if later < 0 {
			later = len(g)
		}
		g[i].moves = append(places(own, later, 3), places(own, len(g), 2)...)
	}
	c := tablebase.Config[place]{
		Game: g, Starts: places(0, len(g), 12),
		Layer: func(p place) int { return g[p.node].layer },
		Key: func(p place) uint64 {
			if p.flipped {
				return 2*g[p.node].key + 1
			}
			return 2 * g[p.node].key
		},
		Position: func(key uint64) place { return place{slices.Index(keys, key/2), key%2 == 1} },
		Shards:   rapid.SampledFrom([]int{0, 1, 3, 30}).Draw(t, "shards"),
		Workers:  rapid.IntRange(0, 3).Draw(t, "workers"),
	}
	if rapid.Bool().Draw(t, "misere") {
		c.Game = cgt.Misere(c.Game)
	}
	if rapid.Bool().Draw(t, "representative") {
		c.Representative = func(p place) place { return place{node: p.node} }
	}
	return g, c
}

func TestRandomGamesAgainstSolve(t *testing.T) {
	skipInWasm(t)
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		g, c := drawConfig(t)
		db := solve(t, must(os.MkdirTemp(root, "")), c)
		table := must(cgt.NewSolver(c.Game, &cgt.Options[place]{Representative: c.Representative}).Solve(ctx, c.Starts...))
		if got := must(db.Len()); got != int64(table.Len()) {
			t.Fatalf("Len() = %d, want %d", got, table.Len())
		}
		for i := range 2 * len(g) {
			checkQuestions(t, db, table, place{i / 2, i%2 == 1})
		}
		if err := db.Verify(ctx); err != nil {
			t.Fatal(err)
		}
	})
}

func checkQuestions(t *rapid.T, db *tablebase.DB[place], table *cgt.Table[place], p place) {
	seeded := func() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }
	wantMove, tableErr := table.Player(seeded())(ctx, p)
	wantBest, _ := table.BestMove(p)
	var wantErr, wantMoveErr error
	if errors.Is(tableErr, cgt.ErrNotSolved) {
		wantErr, wantMoveErr = cgt.ErrNotSolved, cgt.ErrNotSolved
	} else if tableErr != nil {
		wantMoveErr = cgt.ErrGameOver
	}
	if got, err := db.Result(p); got != table.Result(p) || !errors.Is(err, wantErr) {
		t.Fatalf("Result(%v) = %v, %v; want %v, %v", p, got, err, table.Result(p), wantErr)
	}
	got, err := db.WinningMoves(p)
	if d := cmp.Diff(table.WinningMoves(p), got, cmp.AllowUnexported(p)); d != "" || !errors.Is(err, wantErr) {
		t.Fatalf("WinningMoves(%v) gave %v, want %v (-want +got):\n%s", p, err, wantErr, d)
	}
	if got, err := db.BestMove(p); got != wantBest || !errors.Is(err, wantMoveErr) {
		t.Fatalf("BestMove(%v) = %v, %v; want %v, %v", p, got, err, wantBest, wantMoveErr)
	}
	if got, err := db.Player(seeded())(ctx, p); got != wantMove || !errors.Is(err, wantMoveErr) {
		t.Fatalf("the player at %v gave %v, %v; want %v, %v", p, got, err, wantMove, wantMoveErr)
	}
}

// With the least memory, sorts go through files and merge in several passes, and windows are many.
func TestLargeLayersInAnyMemory(t *testing.T) {
	skipInWasm(t)
	width := int64(60_000)
	if testing.Short() {
		width = 10_000
	}
	for _, test := range []struct {
		name   string
		game   scatter
		shards int
		phases string
	}{
		{"one shard", scatter{layers: 3, width: width, moves: 6}, 1, "find score"},
		{"skips", scatter{layers: 4, width: width, moves: 3, skips: true}, 2, "find score"},
		{"gathered", scatter{layers: 4, width: width, moves: 2, skips: true}, 12, "answer ask find score"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c, dir := test.game.config(test.shards), t.TempDir()
			c.MaxMemory = 1
			db := open(t, dir, c)
			var phases []string
			for _, task := range doSteps(db, math.MaxInt) {
				phases = append(phases, strings.Split(string(task), "-")[0])
			}
			if got := strings.Join(slices.Compact(slices.Sorted(slices.Values(phases))), " "); got != test.phases {
				t.Errorf("the tasks were to %s, want %s", got, test.phases)
			}
			mustAgree(t, db, c, 1000)
			c.MaxMemory, c.Workers = -1, 3
			solved(t, c).mustBe(t, dir)
		})
	}
}

// A small layer asks of one whose shards do not fit in memory, and of one with a single shard.
func TestGatheringFromLayersOfAnySize(t *testing.T) {
	const small, large = 400, 50_000
	c := tablebase.Config[int]{
		Shards: 2, MaxMemory: 1,
		Layer: func(n int) int { return min(n/small, 1) + n/large },
		Game: cgt.NormalPlay(func(dst []int, n int) []int {
			if n < small {
				dst = append(dst, small+n*121)
			}
			if n < large && n%3 == 0 && n%small > 100 {
				dst = append(dst, large)
			}
			return dst
		}),
	}
	for n := range large {
		c.Starts = append(c.Starts, n)
	}
	db := open(t, t.TempDir(), c)
	if tasks := doSteps(db, math.MaxInt); !slices.Contains(tasks, "answer-0-1") {
		t.Errorf("the tasks were %v", tasks)
	}
	table := must(cgt.Solve(ctx, c.Game, c.Starts...))
	for n := range small {
		if got := must(db.Result(n)); got != table.Result(n) {
			t.Fatalf("Result(%d) = %v, want %v", n, got, table.Result(n))
		}
	}
}

// doSteps does all the tasks of so many calls of Next, and returns them.
func doSteps[S comparable](db *tablebase.DB[S], steps int) (done []tablebase.Task) {
	for range steps {
		tasks := must(db.Next(ctx))
		if len(tasks) == 0 {
			break
		}
		for _, task := range tasks {
			must(0, db.Do(ctx, task))
		}
		done = append(done, tasks...)
	}
	return done
}

// It also has more files than questions keep open.
func TestPliesBeyond255(t *testing.T) {
	skipInWasm(t)
	const length = 300
	c := tablebase.Config[int16]{
		Starts: []int16{-length},
		Layer:  func(n int16) int { return length + int(n) },
		Game: cgt.NormalPlay(func(dst []int16, n int16) []int16 {
			if n < 0 {
				dst = append(dst, n+1)
			}
			return dst
		}),
	}
	db := solve(t, t.TempDir(), c)
	if got, want := must(db.Result(-length)), (cgt.Result{Outcome: cgt.Loss, Plies: length}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	t.Run("from many goroutines", func(t *testing.T) {
		for i := range 3 {
			t.Run(strconv.Itoa(i), func(t *testing.T) {
				t.Parallel()
				mustAgree(t, db, c, math.MaxInt)
			})
		}
	})
}

func TestKeysAtBothEndsOfTheirRange(t *testing.T) {
	edges := []uint64{0, 1, 1 << 63, math.MaxUint64 - 1, math.MaxUint64}
	for _, shards := range []int{1, 5} {
		c := tablebase.Config[uint64]{
			Starts: []uint64{7}, Shards: shards,
			Layer: func(n uint64) int { return map[uint64]int{7: -math.MaxInt + 1, 8: 1}[n] + math.MaxInt - 1 },
			Game: cgt.NormalPlay(func(_ []uint64, n uint64) []uint64 {
				return map[uint64][]uint64{7: edges, 0: {8}, math.MaxUint64: {8}}[n]
			}),
		}
		mustAgree(t, solve(t, t.TempDir(), c), c, math.MaxInt)
	}
}
