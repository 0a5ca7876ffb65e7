package layered

import "slices"

// A moveList has the moves of some positions end to end, parted into those that stay in the layer and those that leave it.
type moveList struct {
	stays, exits       []uint64
	stayEnds, exitEnds []int // where the moves of each position end
}

// fill lists the moves from the first of some positions of the task's layer, and returns how many it has taken.
func (m *moveList) fill(w *worker, positions []uint64) (taken int) {
	moves, ends := w.rules.Moves(w.job, positions)
	m.stays, m.exits = sized(m.stays, len(moves)), sized(m.exits, len(moves))
	m.stayEnds, m.exitEnds = sized(m.stayEnds, len(ends)), sized(m.exitEnds, len(ends))
	layers := w.rules.MoveLayers(w.job)
	staying := part(m.stays, m.exits, moves, layers, w.Layer)
	m.stays, m.exits = m.stays[:staying], m.exits[:len(moves)-staying]
	for i, end := range ends {
		m.stayEnds[i] = 0
		if end > 0 {
			m.stayEnds[i] = layers[end-1]
		}
		m.exitEnds[i] = end - m.stayEnds[i]
	}
	return len(ends)
}

// part copies each move to stays or to exits, and returns how many stay. It replaces
// each move's layer by the number that stay up to there. No branch depends on a layer.
func part(stays, exits, moves []uint64, layers []int, own int) (staying int) {
	layers = layers[:len(moves)]
	for i, move := range moves {
		stays[staying], exits[i-staying] = move, move
		stayed := 0
		if layers[i] == own {
			stayed = 1
		}
		staying += stayed
		layers[i] = staying
	}
	return staying
}

// sized returns a slice of n elements with any values, in the memory of s if that has room.
func sized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
