package rulesets

import (
	"bytes"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"github.com/cgt/cgt/internal/text/plain"
)

const (
	free    = '.'
	blocked = '#'
)

// A Region is a part of a board that blocked squares cut off from the rest.
type Region struct {
	Game  Game
	Start Position

	board *board
	box   image.Rectangle // its grid, within the board
}

type board struct {
	rows        [][]byte
	left, right byte // the letters that it was written with
}

var sizePattern = regexp.MustCompile(`^(\d+)[xX×](\d+)$`)

// Parse returns the regions of a board: rows joined by "|" or on lines of their own, or a size
// such as 4x5 if the game starts empty. Spaces are ignored.
func (r *Ruleset) Parse(text string) ([]Region, error) {
	b, err := r.read(text)
	var regions []Region
	if err == nil {
		regions, err = r.split(b)
	}
	if err != nil {
		return nil, fmt.Errorf("board %.40q: %w", text, err)
	}
	return regions, nil
}

func (r *Ruleset) read(text string) (*board, error) {
	rows, err := r.rowsOf(text)
	if err != nil {
		return nil, err
	}
	b := new(board)
	for y, row := range rows {
		for x, mark := range []rune(row) {
			switch {
			case strings.ContainsRune(r.left, mark):
				b.left = byte(mark)
			case strings.ContainsRune(r.right, mark):
				b.right = byte(mark)
			case mark != free && mark != blocked:
				return nil, fmt.Errorf("row %d, column %d has %q; %s", y+1, x+1, mark, r.legend())
			}
		}
		if len(row) != len(rows[0]) {
			return nil, fmt.Errorf("rows 1 and %d differ in length; fill the shorter with #", y+1)
		}
		b.rows = append(b.rows, []byte(row))
	}
	b.left, b.right = letterFor(b.left, b.right, r.left, r.right), letterFor(b.right, b.left, r.right, r.left)
	return b, nil
}

// letterFor returns a side's letter. One with no piece yet follows the other's way of writing.
func letterFor(mine, theirs byte, myLetters, theirLetters string) byte {
	if mine != 0 || myLetters == "" {
		return mine
	}
	return myLetters[max(strings.IndexByte(theirLetters, theirs), 0)]
}

func (r *Ruleset) rowsOf(text string) (rows []string, err error) {
	for row := range strings.SplitSeq(strings.NewReplacer("\n", "|", "\r", "|").Replace(text), "|") {
		if row = strings.Join(strings.FieldsFunc(row, plain.IsSpace), ""); row != "" {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("it has no squares; %s", r.legend())
	}
	size := sizePattern.FindStringSubmatch(strings.Join(rows, "|"))
	if size == nil {
		return rows, nil
	}
	height, _ := strconv.Atoi(size[1])
	width, _ := strconv.Atoi(size[2])
	switch {
	case !r.startsEmpty:
		return nil, fmt.Errorf("%s does not start empty, so give its rows; %s", r.name, r.legend())
	case min(height, width) < 1 || max(height, width) > MaxSquares:
		return nil, fmt.Errorf("a size is from 1x1 up to %d squares", MaxSquares)
	}
	for range height {
		rows = append(rows, strings.Repeat(string(free), width))
	}
	return rows[1:], nil
}

func (r *Ruleset) legend() string {
	text := `write rows joined by "|", with . for a free square and # for a blocked one`
	if r.left != "" {
		text += fmt.Sprintf(", %c for Left's pieces and %c for Right's", r.left[0], r.right[0])
	}
	return text
}

func (r *Ruleset) split(b *board) (regions []Region, err error) {
	whole := image.Rect(0, 0, len(b.rows[0]), len(b.rows))
	seen := map[image.Point]bool{}
	visit := func(squares []image.Point, p image.Point) []image.Point {
		if !p.In(whole) || seen[p] || b.rows[p.Y][p.X] == blocked {
			return squares
		}
		seen[p] = true
		return append(squares, p)
	}
	for i := range whole.Dx() * whole.Dy() {
		squares := visit(nil, image.Pt(i%whole.Dx(), i/whole.Dx()))
		var box image.Rectangle
		for next := 0; next < len(squares); next++ {
			p := squares[next]
			box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			if box.Dx()*box.Dy() > MaxSquares {
				return nil, fmt.Errorf("each region must fit in a rectangle of %d squares, and that at row %d, column %d does not", MaxSquares, squares[0].Y+1, squares[0].X+1)
			}
			for _, d := range r.joined {
				squares = visit(squares, p.Add(image.Pt(d.across, d.down)))
			}
		}
		if squares != nil {
			regions = append(regions, r.region(b, box, squares))
		}
	}
	return regions, nil
}

func (r *Ruleset) region(b *board, box image.Rectangle, squares []image.Point) Region {
	region := Region{Game: r.game(newGrid(box.Dy(), box.Dx())), board: b, box: box}
	for _, p := range squares {
		switch mark := b.rows[p.Y][p.X]; {
		case mark == free:
			region.Start.Free |= region.square(p)
		case strings.IndexByte(r.left, mark) >= 0:
			region.Start.Left |= region.square(p)
		default:
			region.Start.Right |= region.square(p)
		}
	}
	return region
}

func (r Region) square(p image.Point) Squares {
	p = p.Sub(r.box.Min)
	return 1 << (p.Y*r.box.Dx() + p.X)
}

// Show returns the whole board as Parse reads it, once play in the region has led to a position.
func (r Region) Show(after Position) string {
	rows := make([][]byte, len(r.board.rows))
	for y, row := range r.board.rows {
		rows[y] = bytes.Clone(row)
		for x := range row {
			if p := image.Pt(x, y); p.In(r.box) && r.Start.squares()&r.square(p) != 0 {
				rows[y][x] = r.board.mark(after.only(r.square(p)))
			}
		}
	}
	return string(bytes.Join(rows, []byte("|")))
}

// mark returns the letter of a position of one square.
func (b *board) mark(p Position) byte {
	switch {
	case p.Free != 0:
		return free
	case p.Left != 0:
		return b.left
	case p.Right != 0:
		return b.right
	}
	return blocked
}
