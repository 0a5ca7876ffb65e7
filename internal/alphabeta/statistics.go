// Most positions have few below them, and whether a probe or a look at their successors pays depends
// on the game. So each worker learns that for each ply. It counts nodes and never reads the clock,
// so that the same calls give the same answers.

package alphabeta

const (
	// A frame with so many nodes below it may be ordered, and one with so many is large.
	orderedNodes = 16
	largeNodes   = 64

	meanScale = 16

	// probeCost is what a probe, or a look at one successor, is taken to cost in visits.
	probeCost = 1
	// A ply looks at successors only while that is in credit, and otherwise in one frame of so many.
	lookOdds = 32
	// A ply probes until it is so many visits in debt. After that one
	// run of nodes in sampleOdds still does, and what those save can bring the ply back.
	maxDebt    = 256
	maxBalance = 1024
	sampleOdds = 64
	sampleRun  = 1 << 10
	// A sample misses the hits from afar, so those that it has count for more.
	sampleWeight = 2
)

// plyStatistics are about the frames that one ply has had of late.
type plyStatistics struct {
	meanNodes int32   // below a frame, times meanScale
	probes    balance // of their children
	looks     balance // at all their successors, for a cutoff
}

func (p *plyStatistics) countNodes(nodes int64) {
	p.meanNodes += (int32(min(nodes, 1<<20))*meanScale - p.meanNodes) >> 3
}

// expects reports whether the frames have had at least so many nodes below them.
func (p *plyStatistics) expects(nodes int32) bool { return p.meanNodes >= nodes*meanScale }

// A balance is the visits that some work has saved, less those that it has cost.
type balance int16

func (b balance) pays() bool { return b > -maxDebt }

func (b *balance) add(saved, cost int32) {
	if !b.pays() {
		saved *= sampleWeight
	}
	*b = balance(min(max(int32(*b)+saved-cost, -maxBalance), maxBalance))
}

// isSample reports whether a count of nodes is in the sample, which is probed at every ply.
// The sample is runs of nodes, so that its positions can find each other.
func isSample(nodes int64) bool { return nodes&((sampleOdds-1)*sampleRun) == 0 }
