package montecarlo

// The search's constants, and what each of its pieces buys. They were chosen by matches against the textbook
// search at 1 or 2 ms a move, on the games of internal/testgames/arcade and others, with the settings drawn
// at random for each game. The figures are points in a hundred, with a standard error of about 5.
//
//	AMAF, against almost none                19 in Connect Four, 15 in Sliders, 9 in Gomoku
//	MAST in playouts                         21 in Breakthrough, and 19 more by more entrants among more moves
//	MAST in a new edge's first estimate      13 in Ultimate Tic-Tac-Toe
//	the last good reply                      18 in Connect Four
//	keys that count a move's earlier times   11 in Connect Four
//	the bonuses for ending a game             5 in Connect Four and Breakthrough
//	scans                                    10 in Connect Four and Ultimate Tic-Tac-Toe
//	uniform playouts where guidance fails    11 in Kalah
//	more exploring there                     14 in Kalah, 9 in Clobber
//	and more again at the root                9 in Clobber
//	more exploring with chance                6 in Pig
//	less exploring in a decided game          3 on average
//
// No one bias of AMAF suits every game: 0.03 beat 0.3 in the three above, while Kalah and Pig learn 0.1 to 0.25.
// A look for a win in one at each move of a playout lost 10. Starting a node's AMAF from an
// ancestor's, in the manner of GRAVE, lost 4. Weighing every move of a playout by MAST gained nothing.

// Selection.
const (
	defaultExploration = 0.25
	// blindSpread widens the search where nothing learnt of moves narrows it, and more so at the root.
	blindSpread     = 4.0
	blindRootSpread = 2.5
	// luckySpread widens it in a game with chance, where going deep does little to sharpen a value.
	luckySpread = 2.0
	// amafCertainty is how far the visits that AMAF is worth also stand in for exploring.
	amafCertainty = 0.3
	// priorVisits is the weight of a new edge's first estimate, and priorScale the part that MAST has in it.
	priorVisits = 2.0
	priorScale  = 0.5
	// blindPriorVisits is that weight where MAST does not pay.
	blindPriorVisits = 0.75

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
