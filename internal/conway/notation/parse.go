// Package notation reads and writes games as text.
package notation

import (
	"fmt"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/mem/paged"
)

// MaxText is the most bytes that Parse reads.
const MaxText = 16 << 20

// Parse returns the value of an expression. It checks all of the text before it does any
// arithmetic, which may take long. Board gives the value of a term such as toads(T.F), and may be nil.
func Parse(u *conway.Universe, text string, board func(Board) (conway.Value, bool)) conway.Ref {
	for _, run := range [...]func(step){func(step) {}, func(s step) { s.run(u, text) }} {
		p := parser{scanner: scanner{text: text, poll: u.Poll}, job: u.Job(), run: run, board: board}
		p.read()
	}
	return u.Pop()
}

// A parser turns an expression into steps, by operator precedence on a stack of its own.
type parser struct {
	scanner
	job     *job.Job
	run     func(step)
	board   func(Board) (conway.Value, bool)
	outline *Outline // nil unless one is wanted
	height  int      // of the stack of games, after the steps so far
	waiting paged.Stack[operator]
}

// An operator is one whose last operand is still being read.
type operator struct {
	kind     kind
	function uint8 // whose arguments these are
	length   int32 // of a run of bars; for arguments, the offset of their function's name
	list     int32 // for a group or bars, the height at which the list after it starts
}

type kind uint8

// From the tightest, as in CGSuite. Methods bind tighter still, and commas come just before bars.
const (
	negative kind = iota
	plusOrMinus
	product
	ordinalSum
	plus
	minus
	addedSwitch // the +- of g +- h, with a plus under it
	bars
	// The rest are groups.
	whole
	braces
	parentheses
	tinyOf
	minyOf
	functionOf
	methodOf
)

// steps has the step of each kind before bars.
var steps = [bars]step{
	negative: {op: negate, takes: 1}, plusOrMinus: {op: switchOf, takes: 1}, addedSwitch: {op: switchOf, takes: 1},
	product: {op: times, takes: 2}, ordinalSum: {op: colon, takes: 2}, plus: {op: add, takes: 2}, minus: {op: subtract, takes: 2},
}

func (p *parser) read() {
	if len(p.text) > MaxText {
		job.Exceed("an expression has at most %d bytes", MaxText)
	}
	defer p.waiting.Release(p.job.Budget)
	p.push(whole)
	for wantTerm := true; p.waiting.Height > 0; {
		p.skipSpace()
		if wantTerm {
			wantTerm = p.beforeTerm()
		} else {
			wantTerm = p.afterTerm()
		}
	}
}

// beforeTerm reads a sign, an opening bracket or a whole term. It reports whether a term is still wanted.
func (p *parser) beforeTerm() bool {
	switch start := p.offset; {
	case p.atNumber():
		return p.literal()
	case p.takeSwitchSign():
		p.push(plusOrMinus)
	case p.take("+"):
		if p.skipSpace(); p.atAny(minusSigns) {
			p.failAt(start, fmt.Errorf(`%w: expected "+-" with no space inside, or "-" alone`, errSyntax))
		}
	case p.takeAny(minusSigns):
		p.push(negative)
	case p.take("{"):
		p.push(braces)
	case p.take("("):
		p.push(parentheses)
	case p.takeEmptySide():
		return false
	default:
		return p.named()
	}
	return true
}

// takeEmptySide reports whether a side has no options, and takes the dot that may stand for them.
func (p *parser) takeEmptySide() bool {
	top := p.waiting.Top()
	if top.kind < bars || int(top.list) != p.height {
		return false
	}
	start := p.offset
	if p.takeAny(dots + "∅") {
		p.skipSpace()
	}
	if p.atAny(barSigns) || top.kind == bars && p.atCloser() {
		return true
	}
	p.offset = start
	return false
}

// afterTerm reads what may follow a term. It reports whether a term is wanted next.
func (p *parser) afterTerm() bool {
	switch start := p.offset; {
	case p.atAny(dots):
		return p.dot()
	case p.take(":"):
		p.apply(ordinalSum)
		p.push(ordinalSum)
	case p.takeSwitchSign():
		p.startSummand(start, plus)
		p.push(addedSwitch)
	case p.take("+"):
		p.startSummand(start, plus)
	case p.takeAny(minusSigns):
		p.startSummand(start, minus)
	case p.take(","):
		p.apply(addedSwitch)
	case p.atAny(barSigns):
		p.apply(addedSwitch)
		p.bars()
	case p.atCloser():
		p.apply(addedSwitch)
		p.closeGroup()
		return false
	default:
		p.expectWithAdvice(`"+", "-", ".", ":", ",", "|" or `+p.group().closer(), p.productAdvice())
	}
	return true
}

// dot reads a method, or the sign of a product. It reports whether a term is wanted next.
func (p *parser) dot() bool {
	start := p.offset
	if !p.take(".") {
		p.takeAny(dots)
		if p.follows(start, "0") && !p.follows(start-1, digits+"_.") && p.atAny(digits) {
			p.failAt(start, fmt.Errorf("%w: expected a decimal point on the line, as in 0.5; a raised one is a product", errSyntax))
		}
	} else if f, found := findFunction(p.name()); found {
		return p.call(methodOf, f)
	} else if p.atAny(digits) && p.follows(start, digits+" ") {
		p.failAt(start, fmt.Errorf("%w: expected a product such as (1/2).(5), since this point could be a decimal one", errSyntax))
	}
	p.apply(product)
	p.push(product)
	return true
}

func (p *parser) startSummand(offset int, sign kind) {
	p.apply(addedSwitch)
	if p.outline != nil && p.waiting.Height == 1 {
		p.outline.starts = append(p.outline.starts, offset)
	}
	p.push(sign)
}

// apply gives the term that has just ended to the waiting operators that are no looser than a kind.
func (p *parser) apply(loosest kind) {
	for ; p.waiting.Top().kind <= loosest; p.waiting.Height-- {
		p.poll()
		p.emit(steps[p.waiting.Top().kind])
	}
}

// applySwitch gives so many games to a +- that stands just before them, if one does.
func (p *parser) applySwitch(count int) {
	if p.atSwitch() {
		p.waiting.Height--
		p.emit(step{op: switchOf, takes: count})
	}
}

func (p *parser) atSwitch() bool {
	return p.waiting.Top().kind == plusOrMinus || p.waiting.Top().kind == addedSwitch
}

func (p *parser) bars() {
	start := p.offset
	length := p.countRun("|", doubleBars)
	p.applyBars(length)
	if top := p.waiting.Top(); top.kind == bars && top.length == length {
		p.failAt(start, fmt.Errorf("%w: expected a longer or a shorter run of bars, as in {2|1||0}; two of one length are ambiguous", errSyntax))
	}
	if p.outline != nil && p.waiting.Height == 1 {
		p.outline.BareBars = true
	}
	p.push(bars)
	p.waiting.Top().length = length
}

// applyBars builds the games of the waiting runs of bars that are shorter than so many.
func (p *parser) applyBars(length int32) {
	for top := p.waiting.Top(); top.kind == bars && top.length < length; top = p.waiting.Top() {
		right := p.height - int(top.list)
		p.waiting.Height--
		p.emit(step{op: build, takes: p.height - int(p.waiting.Top().list), n: right})
	}
}

func (k kind) closer() string {
	switch k {
	case whole:
		return "the end"
	case braces:
		return `"}"`
	}
	return `")"`
}

func (p *parser) atCloser() bool { return p.offset == len(p.text) || p.atAny("})") }

// group returns the kind of the innermost open group.
func (p *parser) group() kind {
	i := p.waiting.Height - 1
	for p.waiting.At(i).kind < whole {
		i--
	}
	return p.waiting.At(i).kind
}

func (p *parser) closeGroup() {
	start := p.offset
	hasBars := p.waiting.Top().kind == bars
	p.applyBars(MaxText + 1)
	group := *p.waiting.Top()
	p.waiting.Height--
	switch {
	case group.kind == whole && p.offset == len(p.text):
	case group.kind == braces && p.take("}"):
	case group.kind > braces && p.take(")"):
	default:
		p.expect(group.kind.closer())
	}
	switch count := p.height - int(group.list); {
	case group.kind >= functionOf:
		p.emitCall(group, count)
	case (group.kind == braces || group.kind == parentheses) && p.atSwitch():
		if count > 1 || p.atInfinitesimal() {
			p.applySwitch(count)
		}
	case count > 1 || group.kind == braces && !hasBars:
		p.offset = start
		p.expect(`"|" between Left's options and Right's`)
	case group.kind >= tinyOf:
		p.emitTiny(group.kind)
	}
	if group.kind != whole {
		p.addUpStar(start)
	}
}

func (p *parser) push(k kind) { p.waiting.Push(p.job, operator{kind: k, list: int32(p.height)}) }

func (p *parser) emit(s step) {
	p.height += 1 - s.takes
	p.run(s)
}
