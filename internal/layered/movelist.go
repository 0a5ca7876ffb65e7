package layered

const (
	listedPositions = 16   // are given to the rules at a time
	listedMoves     = 2048 // make a list full
)

// A moveList has the moves of some positions end to end: those that stay in the layer, or those that leave it.
type moveList struct {
	stays, exits []uint64
	ends         []moveEnds // of each position

	all    []uint64
	counts []int
}

// moveEnds says where a position's moves end in stays and in exits.
type moveEnds struct{ stays, exits int }

// fill lists the moves of the first of some positions in the task's layer, and returns how many it has taken.
func (m *moveList) fill(w *worker, positions []uint64) (taken int) {
	m.all, m.counts = m.all[:0], m.counts[:0]
	add := func(moves []uint64) {
		m.all = append(m.all, moves...)
		m.counts = append(m.counts, len(m.all))
	}
	for taken < len(positions) && len(m.all) < listedMoves {
		end := min(taken+listedPositions, len(positions))
		w.rules.EachMoves(w.job, positions[taken:end], add)
		taken = end
	}
	m.split(w.rules.Layers(w.job, m.all), w.Layer)
	return taken
}

// split parts the moves by their layers. No branch depends on a layer.
func (m *moveList) split(layers []int, own int) {
	if cap(m.stays) < len(m.all) {
		m.stays, m.exits = make([]uint64, cap(m.all)), make([]uint64, cap(m.all))
	}
	all, stays, exits := m.all, m.stays[:len(m.all)], m.exits[:len(m.all)]
	m.ends = m.ends[:0]
	i, staying := 0, 0
	for _, end := range m.counts {
		for ; i < end; i++ {
			stays[staying], exits[i-staying] = all[i], all[i]
			if layers[i] == own {
				staying++
			}
		}
		m.ends = append(m.ends, moveEnds{staying, end - staying})
	}
	m.stays, m.exits = stays[:staying], exits[:i-staying]
}

// eachExits calls f with the moves out of the task's layer from each position.
func (m *moveList) eachExits(w *worker, positions []uint64, f func(exits []uint64)) {
	for len(positions) > 0 {
		positions = positions[m.fill(w, positions):]
		start := 0
		for _, end := range m.ends {
			f(m.exits[start:end.exits])
			start = end.exits
		}
	}
}
