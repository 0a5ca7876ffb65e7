package montecarlo

import (
	"context"
	"math"
	"testing"

	"github.com/cgt/cgt/internal/engine/referee"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testgames/arcade"
	"github.com/cgt/cgt/internal/testkit"
)

var connectFour = &arcade.Rows{Width: 7, Height: 6, Length: 4, Players: 2, Gravity: true}

func begin[S any, M comparable](g referee.Game[S, M], start S, c Config[S, M]) (*Search[S, M], *referee.Match[S, M]) {
	r := referee.NewRules(g)
	c.Rand = testkit.Seeded(1)
	return New(r, c), testkit.Must(referee.New(r, &start, referee.Laws{DrawAt: referee.DrawAt, MaxMoves: 1000}))
}

// checkTree checks what holds of every node between calls, and returns how many there are from this one down.
// It does not count those under the other moves of a player who has a proved win, since nothing needs them.
func checkTree[S any, M comparable](t *testing.T, s *Search[S, M], number uint32, position *S) (nodes int) {
	t.Helper()
	n := s.tree.node(number)
	var moves []M
	var visits float64
	for i := range n.edges {
		e := &n.edges[i]
		moves, visits = append(moves, e.move), visits+e.visits
		if e.wins < 0 || e.wins > e.visits || e.child == 0 && e.endings == n.endings && e.plies > 0 && e.endings.settled() {
			t.Fatalf("node %d has the edge %+v", number, *e)
		}
		if e.child == 0 {
			continue
		}
		if e.child <= number || int(e.child) >= s.tree.nodes || s.tree.node(e.child).visits > e.visits {
			t.Fatalf("node %d of %d has the edge %+v, to %+v", number, s.tree.nodes, *e, s.tree.node(e.child).state)
		}
		next := s.rules.Clone(position)
		s.rules.Game.Play(&next, e.move)
		below := checkTree(t, s, e.child, &next)
		if number == s.tree.root || n.endings != winOf(n.turn) || e.endings == n.endings {
			nodes += below
		}
	}
	testkit.Equal(t, "a node's moves", moves, s.rules.List(nil, position))
	testkit.Equal(t, "a node's visits", n.visits, visits)
	return nodes + 1
}

func TestTheTreeIsSoundWhereverACallIsStopped(t *testing.T) {
	rng := testkit.Seeded(1)
	for game := range testkit.Size(6, 2) {
		s, m := begin(connectFour, arcade.RowsBoard{}, Config[arcade.RowsBoard, int]{MaxMemory: 200 << 10, Workers: 1 + game%2})
		for !m.Over() {
			if s.Workers == 1 { // the first polls of a call are in its compaction
				_, _ = s.Run(testkit.StopAtPoll(1+rng.IntN(6)), m, Request{Simulations: 100})
				checkTree(t, s, s.tree.root, m.Now())
				_, _ = s.Run(testkit.StopAtPoll(1+rng.IntN(500)), m, Request{Simulations: 1000})
			}
			best := testkit.Must(s.Run(t.Context(), m, Request{Simulations: 1500}))[0]
			checkTree(t, s, s.tree.root, m.Now())
			testkit.Must(0, m.Play(best.Line[0]))
		}
	}
}

func TestCompactionKeepsWhatIsNeededAndNothingElse(t *testing.T) {
	s, m := begin(connectFour, arcade.RowsBoard{}, Config[arcade.RowsBoard, int]{})
	best := testkit.Must(s.Run(t.Context(), m, Request{Simulations: 1000}))[0]
	testkit.Must(0, m.Play(best.Line[0]))
	s.tree.follow(best.Line[:1])
	before, below := s.advise(true), checkTree(t, s, s.tree.root, m.Now())
	testkit.Must(0, job.Run(context.Background(), job.Config{}, func(j *job.Job) { s.tree.compact(j, -1) }))
	testkit.Equal(t, "the advice", s.advise(true), before)
	testkit.Equal(t, "the nodes", []int{s.tree.nodes, checkTree(t, s, 0, m.Now())}, []int{below, below})
}

func TestALongProofOfALossDoesNotHideAWinInOne(t *testing.T) {
	s, m := begin(connectFour, arcade.RowsBoard{}, Config[arcade.RowsBoard, int]{})
	for _, column := range []int{0, 6, 0, 6, 0} {
		testkit.Must(0, m.Play(column))
	}
	s.match = m
	s.reroot()
	root := s.tree.node(s.tree.root)
	for i := range root.edges {
		// Only the first move blocks. The proofs of the others are said to be longer.
		root.learnProof(&root.edges[i], proof{winOf(0), uint16(5 + 2*i)})
	}
	testkit.Equal(t, "the move", testkit.Must(s.Run(t.Context(), m, Request{Simulations: 1}))[0].Line[0], 0)
}

func taught[S any, M comparable](t *testing.T, g referee.Game[S, M], start S) *worker[S, M] {
	s, m := begin(g, start, Config[S, M]{})
	testkit.Must(s.Run(t.Context(), m, Request{Simulations: 4000}))
	return s.workers[0]
}

func TestPlayoutsAreGuidedOnlyWhereThatPays(t *testing.T) {
	hex, pawns, clobber := arcade.Hex{Side: 7}, arcade.Breakthrough{}, arcade.Clobber{}
	testkit.Equal(t, "guidance in Hex", taught(t, hex, hex.Start()).policy.pays(), true)
	testkit.Equal(t, "guidance in Breakthrough", taught(t, pawns, pawns.Start()).policy.pays(), true)
	testkit.Equal(t, "guidance where no move comes twice", taught(t, clobber, clobber.Start()).policy.pays(), false)
}

func TestBiasGradient(t *testing.T) {
	const step = 1.01
	for _, reward := range []float32{0, 0.5, 1} {
		known := edge[int]{tally: tally{visits: 10, wins: 3, amaf: amafTally{40, 30}}}
		loss := func(bias float32) float64 {
			value, _ := known.blend(bias)
			return math.Pow(float64(reward-value), 2) / 2
		}
		want := (loss(0.05*step) - loss(0.05/step)) / (2 * math.Log(step))
		known.visits++ // the virtual loss
		if got := float64(known.biasGradient(0.05, reward)); math.Abs(got-want) > 1e-4 {
			t.Errorf("for a reward of %v the gradient is %v, want %v", reward, got, want)
		}
	}
}

func TestRoughLog(t *testing.T) {
	for x := 2.0; x < 1e15; x *= 1.07 {
		if got := float64(roughLog(float32(x))); math.Abs(got-math.Log(x)) > 0.06 {
			t.Fatalf("roughLog(%v) = %v", x, got)
		}
	}
}

func TestSmallMovesGetSlotsOfTheirOwn(t *testing.T) {
	numbers, pairs := newSlots[int](maxSlotBits), newSlots[[2]uint8](maxSlotBits)
	var cells []int
	var points [][2]uint8
	for i := range 19 * 19 {
		cells, points = append(cells, i), append(points, [2]uint8{uint8(i / 19), uint8(i % 19)})
	}
	for i := range cells {
		testkit.Equal(t, "the number found", numbers.find(cells, numbers.of(&cells[i])), i)
		testkit.Equal(t, "the pair found", pairs.find(points, pairs.of(&points[i])), i)
	}
}
