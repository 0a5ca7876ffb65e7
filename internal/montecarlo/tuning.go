package montecarlo

// The search's constants. They were chosen by matches at equal time on the games
// of internal/testgames/arcade; docs/performance.md says what each piece buys.

// Selection.
const (
	defaultExploration = 0.25
	// blindSpread widens the search where nothing learnt of moves narrows it.
	blindSpread = 4.0
	// luckySpread widens it in a game with chance, where going deep does little to sharpen a value.
	luckySpread = 2.0
	// amafCertainty is how far the visits that AMAF is worth also stand in for exploring.
	amafCertainty = 0.3
	// priorVisits is the weight of a new edge's first estimate, and priorScale the part that MAST has in it.
	priorVisits = 2.0
	priorScale  = 0.5
	// The stem of a path is its first moves, as far as they have stemVisits. It serves for burst simulations.
	stemVisits = 128.0
	burst      = 8
)

// The bias of AMAF: with it, any number of AMAF visits is worth less than 1/bias real ones.
const (
	firstBias = 0.03
	minBias   = 0.002
	maxBias   = 2.0
	biasRate  = 2.0
	// One simulation in sampleEvery is a sample. Only those adapt the bias, or add to the AMAF of a node
	// with more than amafVisits, which has nearly all the weight it can get. So workers seldom write all over a hot node.
	sampleEvery = 8
	amafVisits  = 256.0
)

// Scans for a move that ends the game.
const (
	// minScanYield is the chance, for each move tried, of finding an end, from which every new node is scanned.
	minScanYield = 0.003
	// Below that yield one node in scanEvery is scanned at once, and the rest at scanVisits for each move.
	scanEvery  = 32
	scanVisits = 8.0
)

// The policy of playouts.
const (
	// A tournament is among minEntrants moves, and one more for each movesPerEntrant.
	minEntrants     = 2
	movesPerEntrant = 4
	// valueShift sets MAST's memory: the last 2^valueShift or so games with the move.
	valueShift = 4
	// The move that ended a game gains so much more, and so much for the player who could have taken it first.
	finishBonus = 1.0
	blockBonus  = 0.7
	// replyChance is how often, in 256, a playout makes the last good reply.
	replyChance = 230
	// One playout in trialEvery is a trial. Below minAdvantage, playouts are uniform.
	trialEvery   = 16
	minAdvantage = 0.3
)
