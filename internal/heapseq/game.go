package heapseq

// What a take may leave of a heap: the bits of an octal digit.
const (
	LeavesNothing = 1 << iota
	LeavesOne
	LeavesTwo
)

// A Take is the moves that take so many tokens.
type Take struct {
	Tokens int
	Leaves uint8
}

// A Game is either takes, in ascending order, or a function.
type Game struct {
	Takes   []Take
	Unequal bool // the two heaps that a take leaves must differ in size
	// NewMoves returns the function, for one goroutine.
	NewMoves func() Moves
}

// Moves lists the pairs of heaps that a move can leave. Each is smaller than heap, and 0 is no heap.
// It may keep a buffer with room for a quarter more.
type Moves func(dst [][2]int, heap int) [][2]int

// Unsplit reports whether t can be taken from heap so as to leave at most one heap.
func (t Take) Unsplit(heap int) bool {
	return t.Tokens < heap && t.Leaves&LeavesOne != 0 || t.Tokens == heap && t.Leaves&LeavesNothing != 0
}

// Splits returns the largest size of the smaller heap when t leaves two of heap, or less than 1 if it cannot.
func (g *Game) Splits(t Take, heap int) int {
	if t.Leaves&LeavesTwo == 0 {
		return 0
	}
	return g.largestPart(heap - t.Tokens)
}

func (g *Game) largestPart(total int) int {
	if g.Unequal {
		total--
	}
	return total / 2
}

// splitTakes returns the tokens of the takes that can leave two heaps.
func (g *Game) splitTakes() (tokens []int) {
	for _, t := range g.Takes {
		if t.Leaves&LeavesTwo != 0 {
			tokens = append(tokens, t.Tokens)
		}
	}
	return tokens
}
