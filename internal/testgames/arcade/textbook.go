package arcade

import (
	"math"
	"math/rand/v2"
	"slices"
)

// chance is match.Chance.
const chance = -1

// A Game is a match.Rules that can also play a position out.
type Game[S any, M comparable] interface {
	Turn(s *S) int
	AppendMoves(dst []M, s *S) []M
	Play(s *S, m M)
	Winner(s *S) (player int, ok bool)
	Rollout(s *S, buf []M, rng *rand.Rand)
}

// A branch is a position of the textbook's tree. The first len(below) of its moves have been tried.
type branch[M comparable] struct {
	turn          int
	moves         []M
	below         []*branch[M]
	reward, count float64 // for the player who moved here
}

// A Textbook is plain UCT (Kocsis and Szepesvári) from one position, with uniform playouts.
type Textbook[S any, M comparable] struct {
	game     Game[S, M]
	copy     func(dst, src *S)
	start, s S
	root     *branch[M]
	path     []*branch[M]
	buf      []M
	rng      *rand.Rand
}

// NewTextbook returns a search that has made no simulation.
func NewTextbook[S any, M comparable](g Game[S, M], start S, rng *rand.Rand) *Textbook[S, M] {
	t := &Textbook[S, M]{game: g, copy: func(dst, src *S) { *dst = *src }, start: start, buf: make([]M, 0, 128), rng: rng}
	if deep, ok := g.(interface{ Copy(dst, src *S) }); ok {
		t.copy = deep.Copy
	}
	t.root = t.grow(&t.start)
	return t
}

func (t *Textbook[S, M]) grow(s *S) *branch[M] {
	b := &branch[M]{moves: slices.Clone(t.game.AppendMoves(t.buf, s))}
	if len(b.moves) > 0 {
		b.turn = t.game.Turn(s)
	}
	return b
}

// Simulate adds a position to the tree and plays it out.
func (t *Textbook[S, M]) Simulate() {
	t.copy(&t.s, &t.start)
	t.path = append(t.path[:0], t.root)
	for b := t.root; len(b.moves) > 0; b = t.path[len(t.path)-1] {
		if tried := len(b.below); tried < len(b.moves) {
			pick := tried + t.rng.IntN(len(b.moves)-tried)
			b.moves[tried], b.moves[pick] = b.moves[pick], b.moves[tried]
			t.game.Play(&t.s, b.moves[tried])
			b.below = append(b.below, t.grow(&t.s))
			t.path = append(t.path, b.below[tried])
			break
		}
		i := t.choose(b)
		t.game.Play(&t.s, b.moves[i])
		t.path = append(t.path, b.below[i])
	}
	t.game.Rollout(&t.s, t.buf, t.rng)
	winner, decided := t.game.Winner(&t.s)
	t.root.count++
	for i, b := range t.path[1:] {
		b.count++
		if !decided {
			b.reward += 0.5
		} else if t.path[i].turn == winner {
			b.reward++
		}
	}
}

func (t *Textbook[S, M]) choose(b *branch[M]) (best int) {
	if b.turn == chance {
		return t.rng.IntN(len(b.moves))
	}
	highest, spread := 0.0, 0.5*math.Log(b.count)
	for i, next := range b.below {
		if bound := next.reward/next.count + math.Sqrt(spread/next.count); bound > highest {
			best, highest = i, bound
		}
	}
	return best
}

// Best returns the move with the most simulations.
func (t *Textbook[S, M]) Best() M {
	best := 0
	for i, next := range t.root.below {
		if next.count > t.root.below[best].count {
			best = i
		}
	}
	return t.root.moves[best]
}
