package connectfour

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
)

// Parse returns the board after the given moves. Each is the name of a column, and
// spaces and commas between them are ignored.
func (g *Game) Parse(moves string) (uint64, error) {
	b := g.Start()
	for _, name := range moves {
		if unicode.IsSpace(name) || name == ',' {
			continue
		}
		mine, all := g.Split(b)
		move := g.Stones(b) + 1
		column, err := strconv.ParseInt(string(name), 36, 0)
		if err != nil || column < 1 || int(column) > g.width {
			return 0, fmt.Errorf("move %d, %q, is not a column from 1 to %s", move, name, columnName(g.width-1))
		}
		if _, over := g.Over(b); over {
			return 0, fmt.Errorf("move %d comes after the end of the game", move)
		}
		cell := (all + g.bottom) & g.Column(int(column)-1)
		if cell == 0 {
			return 0, fmt.Errorf("move %d is in column %c, which is full", move, name)
		}
		b = g.Drop(mine, all, cell)
	}
	return b, nil
}

// columnName names the columns 1 to 9 from the left, and then a, b and so on.
func columnName(column int) string { return strconv.FormatInt(int64(column+1), 36) }

// MoveName returns the name of the column that a move was made in.
func (g *Game) MoveName(from, to uint64) string {
	_, before := g.Split(from)
	_, after := g.Split(to)
	return columnName(bits.TrailingZeros64(before^after) / (g.height + 1))
}

// Picture draws a board above the names of its columns. X moved first.
func (g *Game) Picture(b uint64) string {
	first, all := g.Split(b)
	if g.Stones(b)%2 == 1 {
		first ^= all
	}
	var text strings.Builder
	for row := g.height - 1; row >= 0; row-- {
		for column := range g.width {
			at := column*(g.height+1) + row
			text.WriteString([...]string{" .", " O", " X"}[all>>at&1+first>>at&1])
		}
		text.WriteString("\n")
	}
	for column := range g.width {
		text.WriteString(" " + columnName(column))
	}
	return text.String() + "\n"
}
