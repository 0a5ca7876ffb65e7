package montecarlo

// A scan plays each move of a node, to see whether it ends the game. That proves a win in one at
// once, but costs about a playout, so nodes are scanned early only while scans find something.

import "github.com/cgt/cgt/internal/job"

func (w *worker[S, M]) scanIsDue(n *node[M]) bool {
	if n.visits == 0 && (w.scanYield >= minScanYield || w.below(scanEvery) == 0) {
		return true
	}
	return len(w.path) == 0 || n.visits >= scanVisits*float64(len(n.edges))
}

// scan scans n, which is the node of the present position.
func (w *worker[S, M]) scan(n *node[M]) {
	var yield float32
	for i := range n.edges {
		w.poll(i)
		e := &n.edges[i]
		w.rules.Copy(&w.scratch, &w.position)
		w.rules.Game.Play(&w.scratch, e.move)
		if len(w.rules.Game.AppendMoves(w.moves[:0], &w.scratch)) == 0 {
			end := proof{endings: endingOf(w.rules.Winner(&w.scratch))}
			yield = 1 / float32(len(n.edges))
			w.tree.lock(n)
			n.learnProof(e, end)
			w.tree.unlock(n)
		}
	}
	w.scanYield += (yield - w.scanYield) / 32
	w.tree.lock(n)
	n.scanned = true
	w.tree.unlock(n)
}

// scanRoot sees that a win in one is never missed. No other worker may be in the tree.
func (w *worker[S, M]) scanRoot(j *job.Job) {
	w.job, w.clockMask = j, 0
	if root := w.tree.node(w.tree.root); !root.scanned {
		w.rewind()
		w.scan(root)
	}
}

// scanReplies sees that the best move allows no win in one, unless every move does. No other worker may be in the tree.
func (w *worker[S, M]) scanReplies(j *job.Job) {
	w.job, w.clockMask = j, 0
	defer func() { w.path = w.path[:0] }()
	root := w.tree.node(w.tree.root)
	for {
		// A move that is proved to lose may yet lose sooner than its proof says.
		best := w.best(root)
		e := best.edge
		if !best.open && (best.outcome != loss || best.plies <= 1) {
			return
		}
		w.rewind()
		w.path = append(w.path[:0], step[M]{node: root, edge: e, value: 0.5})
		w.rules.Game.Play(&w.position, e.move)
		n, found := w.tree.node(e.child), proof{}
		if e.child == 0 {
			n, found = w.expand()
		}
		if n != nil {
			if !n.scanned {
				w.scan(n)
			}
			found = n.proof
		}
		root.learnProof(e, found)
		if e.proof == best.proof {
			return
		}
	}
}
