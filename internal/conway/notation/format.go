package notation

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

const (
	// MaxFormat is the most bytes that Format returns.
	MaxFormat = 1 << 20
	cutMark   = "..."
	// maxBars is the longest run of bars that is easier to read than braces.
	maxBars = 3
)

// Format returns v as Parse reads it. If that is too long, it returns the start of it and "...".
func Format(v conway.Value) (text string, whole bool) {
	if word, ok := wordFor(v); ok {
		return word, true
	}
	var p printer
	p.push(item{game: v})
	for p.todo.Height > 0 && p.out.Len() <= MaxFormat {
		next := *p.todo.Top()
		p.todo.Height--
		p.print(next)
	}
	if p.out.Len() > MaxFormat {
		return p.out.String()[:MaxFormat-len(cutMark)] + cutMark, false
	}
	return p.out.String(), true
}

// A printer only reads its Value, whose Universe may have other readers.
type printer struct {
	out       strings.Builder
	todo      paged.Stack[item] // the top comes next
	unlimited job.Job
	matcher   conway.Matcher
}

// An item is what is still to be written of a game. A deep game has one waiting at each level.
type item struct {
	game  conway.Value
	part  part
	bare  bool  // the game goes without braces
	comma bool  // one comes before it
	bars  uint8 // so many come before its Right side
}

type part uint8

const (
	wholeGame part = iota
	rightSide
	closingBrace
	closingParenthesis
)

func (p *printer) push(it item) { p.todo.Push(&p.unlimited, it) }

func (p *printer) print(it item) {
	switch it.part {
	case wholeGame:
		if it.comma {
			p.out.WriteByte(',')
		}
		p.open(it)
	case rightSide:
		p.out.WriteString(strings.Repeat("|", int(it.bars)))
		if !it.bare {
			p.push(item{part: closingBrace})
		}
		p.pushOptions(it.game, conway.Right, p.bareBars(it.game, conway.Right) > 0)
	case closingBrace:
		p.out.WriteByte('}')
	case closingParenthesis:
		p.out.WriteByte(')')
	}
}

// open writes the start of a game, and leaves the rest to do.
func (p *printer) open(it item) {
	v := it.game
	if word, ok := wordFor(v); ok {
		p.out.WriteString(word)
		return
	}
	if p.matcher.IsOwnNegative(v) {
		p.openSwitch(v)
		return
	}
	if !it.bare {
		p.out.WriteByte('{')
	}
	left, right := p.bareBars(v, conway.Left), p.bareBars(v, conway.Right)
	p.push(item{game: v, part: rightSide, bare: it.bare, bars: uint8(max(left, right) + 1)})
	p.pushOptions(v, conway.Left, left > 0)
}

func (p *printer) openSwitch(v conway.Value) {
	p.out.WriteString("+-")
	option, only := v.OnlyOption(conway.Left)
	// +-1* reads as +-1 plus *, which is also +-(1*), since a nimber is its own negative.
	if x, s, _ := option.NUS(); !only || (x <= 0 || s.Ups != 0) && !p.inBraces(option) {
		p.out.WriteByte('(')
		p.push(item{part: closingParenthesis})
	}
	p.pushOptions(v, conway.Left, false)
}

func (p *printer) pushOptions(v conway.Value, side conway.Side, bare bool) {
	for i, o := range slices.Backward(v.Options(side)) {
		p.push(item{game: o, bare: bare, comma: i > 0})
	}
}

// bareBars returns the longest run of bars in a side's option if that is to go without braces, and else 0.
func (p *printer) bareBars(v conway.Value, side conway.Side) int {
	if inner := p.innerBars(v, side, maxBars-1); inner < maxBars {
		return inner
	}
	return 0
}

// innerBars returns the longest run of bars that a side's option needs if it goes without braces, counting no
// further than most+1. It is 0 if the option has no braces to drop, or would be hard to tell from a list.
func (p *printer) innerBars(v conway.Value, side conway.Side, most int) int {
	option, only := v.OnlyOption(side)
	if _, otherOnly := v.OnlyOption(1 - side); !only || !otherOnly || !p.inBraces(option) {
		return 0
	}
	if most == 0 {
		return 1
	}
	return 1 + max(p.innerBars(option, conway.Left, most-1), p.innerBars(option, conway.Right, most-1))
}

func (p *printer) inBraces(v conway.Value) bool {
	_, hasWord := wordFor(v)
	return !hasWord && !p.matcher.IsOwnNegative(v)
}

// wordFor returns the text of a game that is not written by its options.
func wordFor(v conway.Value) (string, bool) {
	if x, s, ok := v.NUS(); ok {
		return nusText(x, s), true
	}
	x, right := v.Stops()
	if x != right {
		return "", false
	}
	for side, name := range tinyNames {
		if size, s, ok := tinySize(v, x, conway.Side(side)); ok {
			if x != 0 {
				name = x.String() + name
			}
			if size == bareTiny && s == (conway.UpStar{}) {
				return name, true
			}
			return name + "(" + nusText(size, s) + ")", true
		}
	}
	return "", false
}

// tinySize returns the number-up-star g for which v is x + {0||0|-g}, if side is Left, or x minus that, if it is Right.
func tinySize(v conway.Value, x dyadic.Number, side conway.Side) (size dyadic.Number, s conway.UpStar, ok bool) {
	for range 2 {
		mine, onlyMine := v.OnlyOption(side)
		theirs, onlyTheirs := v.OnlyOption(1 - side)
		if !onlyMine || !onlyTheirs || mine != conway.NUSValue(x, conway.UpStar{}) {
			return 0, s, false
		}
		v = theirs
	}
	y, s, ok := v.NUS()
	size = y - x
	if side == conway.Left {
		size = -size
		s = s.Neg()
	}
	return size, s, ok && size > 0 && size.InRange()
}

func nusText(x dyadic.Number, s conway.UpStar) string {
	var text string
	if x != 0 || s == (conway.UpStar{}) {
		text = x.String()
	}
	arrow, ups := "^", int(s.Ups)
	if ups < 0 {
		arrow, ups = "v", -ups
	}
	if ups > 2 {
		text += arrow + strconv.Itoa(ups)
	} else {
		text += strings.Repeat(arrow, ups)
	}
	if s.Star > 0 {
		text += "*"
	}
	if s.Star > 1 {
		text += strconv.Itoa(int(s.Star))
	}
	return text
}
