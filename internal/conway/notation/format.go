package notation

import (
	"context"
	"strconv"
	"strings"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
)

const (
	// MaxFormat is the most bytes that Format returns.
	MaxFormat = 1 << 20
	cutMark   = "..."
	// maxBars is the longest run of bars that is easier to read than braces.
	maxBars = 3
)

// Format returns v as Parse reads it, or the start of that and "..." if it is too long.
func Format(v conway.Value) string {
	if x, s, ok := v.Plain(); ok {
		return plainText(x, s)
	}
	// The Universe of v may be in use by other readers, so negatives are found in one of the printer's own.
	p := printer{u: conway.NewUniverse(-1, nil)}
	job.Check(p.u.Run(context.Background(), nil, nil, func(*job.Job) { p.print(v) }))
	if p.out.Len() > MaxFormat {
		return p.out.String()[:MaxFormat-len(cutMark)] + cutMark
	}
	return p.out.String()
}

type printer struct {
	u    *conway.Universe
	out  strings.Builder
	todo []item // the last comes next
}

// An item is text or, if that is empty, a game.
type item struct {
	text string
	game conway.Value
	bare bool // its options go without braces
}

func (p *printer) print(v conway.Value) {
	p.todo = append(p.todo, item{game: v})
	for len(p.todo) > 0 && p.out.Len() <= MaxFormat {
		next := p.todo[len(p.todo)-1]
		p.todo = p.todo[:len(p.todo)-1]
		if next.text != "" {
			p.out.WriteString(next.text)
			continue
		}
		items := p.spell(next)
		for i := range items {
			p.todo = append(p.todo, items[len(items)-1-i])
		}
	}
}

// spell returns the items that make up a game.
func (p *printer) spell(it item) []item {
	v := it.game
	if word, ok := wordFor(v); ok {
		return []item{{text: word}}
	}
	if p.isSwitch(v) {
		return p.spellSwitch(v.Options(conway.Left))
	}
	var sides [2][]item
	bars := 1
	options := bothSides(v)
	for side := range sides {
		sides[side] = list(options[side])
		if inner := p.innerBars(options, side, maxBars-1); 0 < inner && inner < maxBars {
			sides[side][0].bare = true
			bars = max(bars, inner+1)
		}
	}
	items := append(append(sides[conway.Left], item{text: strings.Repeat("|", bars)}), sides[conway.Right]...)
	if it.bare {
		return items
	}
	return enclose("{", items, "}")
}

func (p *printer) spellSwitch(options []conway.Value) []item {
	items := list(options)
	if x, s, _ := options[0].Plain(); len(options) == 1 && (x > 0 && s.Ups == 0 || p.inBraces(options[0])) {
		// +-1* reads as +-1 plus *, which is also +-(1*), since a nimber is its own negative.
		return append([]item{{text: "+-"}}, items...)
	}
	return enclose("+-(", items, ")")
}

// innerBars returns the longest run of bars that a side's option needs if it goes without braces, counting no
// further than most+1. It is 0 if the option has no braces to drop, or would be hard to tell from a list.
func (p *printer) innerBars(options [2][]conway.Value, side, most int) int {
	if len(options[conway.Left]) != 1 || len(options[conway.Right]) != 1 || !p.inBraces(options[side][0]) {
		return 0
	}
	if most == 0 {
		return 1
	}
	inner := bothSides(options[side][0])
	return 1 + max(p.innerBars(inner, 0, most-1), p.innerBars(inner, 1, most-1))
}

func bothSides(v conway.Value) [2][]conway.Value {
	return [2][]conway.Value{v.Options(conway.Left), v.Options(conway.Right)}
}

func (p *printer) inBraces(v conway.Value) bool {
	_, hasWord := wordFor(v)
	return !hasWord && !p.isSwitch(v)
}

// isSwitch reports whether v is its own negative.
func (p *printer) isSwitch(v conway.Value) bool {
	// Whoever starts wins such a game, which spares most others the search for their negatives.
	if left, right := v.Stops(); left != -right || v.Wins(conway.Left) || v.Wins(conway.Right) {
		return false
	}
	g := p.u.Ref(v)
	return p.u.Neg(g) == g
}

func list(options []conway.Value) (items []item) {
	for _, o := range options {
		items = append(items, item{text: ","}, item{game: o})
	}
	return items[1:]
}

func enclose(opener string, items []item, closer string) []item {
	return append(append([]item{{text: opener}}, items...), item{text: closer})
}

// wordFor returns the text of a game that is not written by its options.
func wordFor(v conway.Value) (string, bool) {
	if x, s, ok := v.Plain(); ok {
		return plainText(x, s), true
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
			if size == bareTiny && s == (conway.Speck{}) {
				return name, true
			}
			return name + "(" + plainText(size, s) + ")", true
		}
	}
	return "", false
}

// tinySize returns the plain g for which v is x + {0||0|-g}, if side is Left, or x minus that, if it is Right.
func tinySize(v conway.Value, x dyadic.Number, side conway.Side) (size dyadic.Number, s conway.Speck, ok bool) {
	for range 2 {
		mine, theirs := v.Options(side), v.Options(1-side)
		if len(mine) != 1 || len(theirs) != 1 || mine[0] != conway.PlainValue(x, conway.Speck{}) {
			return 0, s, false
		}
		v = theirs[0]
	}
	y, s, ok := v.Plain()
	size = y - x
	if side == conway.Left {
		size = -size
		s = s.Neg()
	}
	return size, s, ok && size > 0 && size.InRange()
}

func plainText(x dyadic.Number, s conway.Speck) string {
	var text string
	if x != 0 || s == (conway.Speck{}) {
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
