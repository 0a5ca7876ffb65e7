package connectfour

// Columns returns the cells of each column, from the centre outwards. The caller must not change them.
func (g *Game) Columns() []uint64 { return g.columns }

// Open returns the cells that can be played in, given the stones of both players.
func (g *Game) Open(all uint64) uint64 { return (all + g.bottom) & g.cells }

// Threats returns the empty cells that would give one player's stones a line of four.
func (g *Game) Threats(stones, all uint64) uint64 {
	h := uint(g.height)
	return (completions(stones, 1) | completions(stones, h) | completions(stones, h+1) | completions(stones, h+2)) & g.cells &^ all
}

// completions returns the cells that have stones in the other three places of some line with the given step.
func completions(stones uint64, step uint) uint64 {
	if 3*step > 63 {
		return 0 // no such line fits a word
	}
	step &= 31 // changes nothing, but spares each shift a check
	back, on := stones<<step, stones>>step
	twoBack, twoOn := back&(back<<step), on&(on>>step)
	return twoBack&(twoBack<<step|on) | twoOn&(twoOn>>step|back)
}
