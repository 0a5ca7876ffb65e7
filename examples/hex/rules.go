package main

// A stone is 0 for an empty cell, and otherwise its player plus 1.
type stone uint8

// A board holds slices, so the rules have a Copy method.
type board struct {
	stones []stone // row by row
	joined []bool  // whether a stone has a path to its player's first side
	turn   int
	won    bool
}

// hex is the game on so many cells a side. Player 0 joins top and bottom, and player 1 left and right.
// A move is a cell's index.
type hex struct{ side int }

func (g hex) start() board {
	return board{stones: make([]stone, g.side*g.side), joined: make([]bool, g.side*g.side)}
}

func (hex) Copy(dst, src *board) {
	dst.stones = append(dst.stones[:0], src.stones...)
	dst.joined = append(dst.joined[:0], src.joined...)
	dst.turn, dst.won = src.turn, src.won
}

func (hex) Turn(b *board) int { return b.turn }

func (hex) AppendMoves(dst []int, b *board) []int {
	if b.won {
		return dst
	}
	for cell, s := range b.stones {
		if s == 0 {
			dst = append(dst, cell)
		}
	}
	return dst
}

func (g hex) Play(b *board, cell int) {
	b.stones[cell] = stone(b.turn + 1)
	joins := g.distance(b.turn, cell) == 0
	g.eachFriend(b, cell, func(friend int) { joins = joins || b.joined[friend] })
	if joins {
		g.join(b, cell)
	}
	b.turn = 1 - b.turn
}

// Winner names whoever moved last, since Hex has no draws.
func (hex) Winner(b *board) (int, bool) { return 1 - b.turn, true }

// distance returns how far a cell is from a player's first side.
func (g hex) distance(player, cell int) int {
	if player == 0 {
		return cell / g.side
	}
	return cell % g.side
}

// join marks the group of a stone as joined, and sees whether it reaches the far side.
func (g hex) join(b *board, cell int) {
	if !b.joined[cell] {
		b.joined[cell] = true
		b.won = b.won || g.distance(b.turn, cell) == g.side-1
		g.eachFriend(b, cell, func(friend int) { g.join(b, friend) })
	}
}

// eachFriend visits the neighbours of a cell that hold the same stone.
func (g hex) eachFriend(b *board, cell int, visit func(friend int)) {
	row, column := cell/g.side, cell%g.side
	for _, step := range [...][2]int{{0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}} {
		r, c := row+step[0], column+step[1]
		if min(r, c) >= 0 && max(r, c) < g.side && b.stones[r*g.side+c] == b.stones[cell] {
			visit(r*g.side + c)
		}
	}
}
