package boards

// The games on grids. A board is cut at its blocked squares into regions, each small enough for a bit set.

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/partizan"
)

// A gridGame is the rules for one shape of grid, with their shortcuts.
type gridGame interface {
	partizan.Game[position]
	Representative(p position) position
	AppendParts(dst []position, p position) []position
}

// gridRules are a ruleset whose boards are rows of one length, joined by "|".
type gridRules struct {
	title       string
	left, right string // the letters of each side's pieces, the usual one first
	startsEmpty bool
	joined      []image.Point // the neighbours of a square that play can reach from it
	game        func(*grid) gridGame
}

var (
	inRow     = []image.Point{{-1, 0}, {1, 0}}
	byEdges   = slices.Concat(inRow, []image.Point{{0, -1}, {0, 1}})
	byCorners = slices.Concat(byEdges, []image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}})
)

func (r *gridRules) name() string { return r.title }

// A region is a part of a board that blocked squares cut off from the rest.
type region struct {
	squares []image.Point
	box     image.Rectangle
}

// A layout is a board as rows and columns.
type layout struct {
	text        string
	stride      int  // the bytes of a row, with its bar
	left, right byte // the letters that it is written with
	regions     []region
}

func (l *layout) index(p image.Point) int { return p.Y*l.stride + p.X }

// layOut returns an error only for a board that parse has not passed.
func (r *gridRules) layOut(board string) (*layout, error) {
	l := &layout{text: board, stride: strings.IndexByte(board+"|", '|') + 1}
	l.left, l.right = r.letters(board)
	whole := image.Rect(0, 0, l.stride-1, (len(board)+1)/l.stride)
	seen := make([]bool, len(board))
	visit := func(squares []image.Point, p image.Point) []image.Point {
		if !p.In(whole) || seen[l.index(p)] || board[l.index(p)] == blocked {
			return squares
		}
		seen[l.index(p)] = true
		return append(squares, p)
	}
	for i := range len(board) {
		found := region{squares: visit(nil, image.Pt(i%l.stride, i/l.stride))}
		for next := 0; next < len(found.squares); next++ {
			p := found.squares[next]
			found.box = found.box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			if found.box.Dx()*found.box.Dy() > maxSquares {
				return nil, fmt.Errorf("%w: each region must fit in a rectangle of %d squares, and that at row %d, column %d does not",
					cgt.ErrLimit, maxSquares, i/l.stride+1, i%l.stride+1)
			}
			for _, step := range r.joined {
				found.squares = visit(found.squares, p.Add(step))
			}
		}
		if found.squares != nil {
			l.regions = append(l.regions, found)
		}
	}
	return l, nil
}

// bit returns a square of the region in a grid, with the region in its corner.
func (r region) bit(g *grid, p image.Point) squareSet {
	p = p.Sub(r.box.Min)
	return 1 << (p.Y*int(g.columns) + p.X)
}

func (l *layout) position(g *grid, r region) (pos position) {
	for _, p := range r.squares {
		switch l.text[l.index(p)] {
		case free:
			pos.free |= r.bit(g, p)
		case l.left:
			pos.left |= r.bit(g, p)
		default:
			pos.right |= r.bit(g, p)
		}
	}
	return pos
}

// after returns the whole board, once play in a region has led to a position.
func (l *layout) after(g *grid, r region, pos position) string {
	board := []byte(l.text)
	for _, p := range r.squares {
		switch mark, square := &board[l.index(p)], pos.only(r.bit(g, p)); {
		case square.free != 0:
			*mark = free
		case square.left != 0:
			*mark = l.left
		case square.right != 0:
			*mark = l.right
		default:
			*mark = blocked
		}
	}
	return string(board)
}

func (r *gridRules) moves(board string, mover partizan.Side) (moves []string) {
	l, _ := r.layOut(board)
	for _, region := range l.regions {
		g := newGrid(region.box.Dx())
		appendMoves := r.game(g).AppendLeft
		if mover == partizan.Right {
			appendMoves = r.game(g).AppendRight
		}
		for _, move := range appendMoves(nil, l.position(g, region)) {
			moves = append(moves, l.after(g, region, move))
		}
	}
	return moves
}

// A gridEvaluator serves every region that fits its grid, so what is left of a region after a move is known to it.
type gridEvaluator struct {
	*grid
	*partizan.Evaluator[position]
}

func (r *gridRules) value(ctx context.Context, e *Evaluator, board string) (partizan.Value, error) {
	l, _ := r.layOut(board)
	values := make([]partizan.Value, len(l.regions))
	for i, region := range l.regions {
		on := r.evaluatorFor(e, region.box.Size())
		var err error
		if values[i], err = on.Value(ctx, l.position(on.grid, region)); err != nil {
			return partizan.Value{}, err
		}
	}
	return e.u.Sum(ctx, values...)
}

func (r *gridRules) evaluatorFor(e *Evaluator, size image.Point) gridEvaluator {
	for _, on := range e.grids[r] {
		if size.X <= int(on.columns) && size.Y <= int(on.rows) {
			return on
		}
	}
	g := newGrid(size.X)
	game := r.game(g)
	on := gridEvaluator{g, partizan.NewEvaluator(e.u, game, &partizan.Shortcuts[position]{Representative: game.Representative, AppendParts: game.AppendParts})}
	e.grids[r] = append(e.grids[r], on)
	return on
}
