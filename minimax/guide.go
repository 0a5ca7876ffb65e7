// Most positions have few below them, and a look in a large table costs up to half a visit. Whether
// it pays depends on the game: with a look at every position, Othello takes a third longer; with
// none near the leaves, Kalah takes twice as long. So a worker always looks in its own small table
// of recent entries, and learns for each ply whether to use the shared one.

package minimax

const (
	// heavyWork is how many positions below a frame repay its being heavy, and
	// sortedWork is the same where heavy frames sort their moves.
	heavyWork  = 64
	sortedWork = 16
	// fewMoves is the most moves that are not worth fetching together.
	fewMoves = 2

	guidedPlies = 64 // deeper plies share the records of these
	effortScale = 16

	looksPerVisit = 2
	// A ply uses the shared table until its balance is so many looks in debt. After that, one
	// position in sampleOdds still does, and what those save can bring the ply back.
	maxDebt    = 256
	maxBalance = 1024
	sampleOdds = 64
)

// A guide learns where frames should be heavy, and where the shared table pays. It counts
// positions and never reads the clock, so that the same calls give the same answers.
type guide struct {
	effort    [guidedPlies]int32 // by ply, the recent mean of the positions below a frame, times effortScale
	balance   [guidedPlies]int32 // by ply, what the shared table has saved its moves, less the looks
	threshold int32              // the least effort of a heavy frame
}

func (g *guide) isHeavy(ply int32) bool {
	return g.effort[uint32(ply)%guidedPlies] >= g.threshold || ply == 1
}

func (g *guide) countWork(ply int32, work int64) {
	effort := &g.effort[uint32(ply)%guidedPlies]
	*effort += (int32(min(work, 1<<20))*effortScale - *effort) >> 3
}

// shares reports whether the position after a move of a light frame is looked up and stored in the shared
// table. The sample goes by the hash, so that its positions find each other as all would.
func (g *guide) shares(ply int32, hash uint64) bool {
	return g.pays(ply) || hash>>8%sampleOdds == 0
}

// pays reports whether the shared table has lately repaid the looks for the moves at a ply.
func (g *guide) pays(ply int32) bool { return g.balance[uint32(ply)%guidedPlies] > -maxDebt }

// countLookUp takes note of a look in the shared table that saved so many visits.
func (g *guide) countLookUp(ply int32, saved int32) {
	balance := &g.balance[uint32(ply)%guidedPlies]
	*balance = min(max(*balance+saved*looksPerVisit-1, -maxBalance), maxBalance)
}
