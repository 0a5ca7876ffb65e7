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

// Parse returns the value of an expression. It checks all of the text before it does
// any arithmetic, which may take long.
func Parse(u *conway.Universe, text string) conway.Ref {
	if len(text) > MaxText {
		job.Exceed("an expression has at most %d bytes", MaxText)
	}
	read(u, text, func(step) {})
	read(u, text, func(s step) { s.run(u) })
	return u.Pop()
}

// A parser turns an expression into steps, by operator precedence on a stack of its own.
// From the loosest, the operators are runs of bars, the longer first; commas; + and -; and signs.
type parser struct {
	scanner
	u       *conway.Universe
	run     func(step)
	height  int // of the stack of games, after the steps so far
	waiting paged.Stack[operator]
}

// An operator is one whose last operand is still being read.
type operator struct {
	kind   kind
	length int32 // of a run of bars
	list   int32 // for a group or bars, the height at which the list after it starts
}

type kind uint8

const (
	plus kind = iota
	minus
	plusOrMinus
	bars
	// The rest are groups.
	whole
	braces
	parentheses
	tinyOf
	minyOf
)

func read(u *conway.Universe, text string, run func(step)) {
	p := parser{scanner: scanner{text: text, poll: u.Poll}, u: u, run: run}
	defer p.waiting.Release(u.Job().Budget)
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
	switch top := p.waiting.Top(); {
	case p.atNumber():
		return p.literal()
	case p.take("+-") || p.take("+−") || p.take("±"):
		p.push(plusOrMinus)
	case p.takeAny(minusSigns):
		p.push(minus)
	case p.take("{"):
		p.push(braces)
	case p.take("("):
		p.push(parentheses)
	case top.kind >= bars && int(top.list) == p.height && (p.atAny("|") || top.kind == bars && p.atCloser()):
		return false // a side with no options
	default:
		return p.literal()
	}
	return true
}

// afterTerm reads what may follow a term. It reports whether a term is wanted next.
func (p *parser) afterTerm() bool {
	p.applySigns()
	switch {
	case p.atAny("|"):
		p.bars()
	case p.atCloser():
		p.closeGroup()
		return false
	case p.take(","):
	case p.at("+-") || p.at("+−") || p.at("±") || p.take("+"):
		p.push(plus)
	case p.takeAny(minusSigns):
		p.push(plus)
		p.push(minus)
	default:
		p.expect(`"+", "-", ",", "|" or ` + closers[p.group()])
	}
	return true
}

// applySigns gives the term that has just ended to the operators that wait for it.
func (p *parser) applySigns() {
	for ; p.waiting.Top().kind < bars; p.waiting.Height-- {
		p.poll()
		switch p.waiting.Top().kind {
		case plus:
			p.emit(step{op: add, takes: 2})
		case minus:
			p.emit(step{op: negate, takes: 1})
		default:
			p.emit(step{op: switchOf, takes: 1})
		}
	}
}

func (p *parser) bars() {
	start := p.offset
	for p.take("|") {
		p.poll()
	}
	length := int32(p.offset - start)
	p.applyBars(length)
	if top := p.waiting.Top(); top.kind == bars && top.length == length {
		p.failAt(start, fmt.Errorf("%w: expected a longer or a shorter run of bars, as in {2|1||0}; two of one length are ambiguous", errSyntax))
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

var closers = map[kind]string{whole: "the end", braces: `"}"`, parentheses: `")"`, tinyOf: `")"`, minyOf: `")"`}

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
		p.expect(closers[group.kind])
	}
	count := p.height - int(group.list)
	switch {
	case group.kind != whole && p.waiting.Top().kind == plusOrMinus:
		p.waiting.Height--
		p.emit(step{op: switchOf, takes: count})
	case count > 1 || group.kind == braces && !hasBars:
		p.offset = start
		p.expect(`"|" between Left's options and Right's`)
	case group.kind >= tinyOf:
		p.emitTiny(group.kind)
	}
}

// literal reads a number, ups, a nimber and a tiny, in that order, as far as they touch.
// It reports whether it has stopped before the tiny's argument.
func (p *parser) literal() bool {
	start := p.offset
	if p.atNumber() {
		p.emit(step{op: constant, x: p.number()})
		if p.waiting.Top().kind == plusOrMinus {
			p.waiting.Height--
			p.emit(step{op: switchOf, takes: 1})
		}
	} else {
		p.emit(step{op: constant})
	}
	for _, part := range [...]func() (step, bool){p.ups, p.nimber} {
		if s, found := part(); found {
			p.emit(s)
			p.emit(step{op: add, takes: 2})
		}
	}
	for kind := tinyOf; kind <= minyOf; kind++ {
		if p.takeName(tinyNames[kind-tinyOf]) {
			return p.tiny(kind)
		}
	}
	if p.offset == start {
		p.expect("a value, such as 1/2, ^* or {1|0}")
	}
	return false
}

// tiny reads what follows the name of a tiny or a miny, and reports whether that opens an argument.
func (p *parser) tiny(which kind) bool {
	p.push(plus)
	p.skipSpace()
	if p.take("(") {
		p.push(which)
		return true
	}
	p.emit(step{op: constant, x: bareTiny})
	p.emitTiny(which)
	return false
}

func (p *parser) emitTiny(which kind) {
	p.emit(step{op: tiny, takes: 1})
	if which == minyOf {
		p.emit(step{op: negate, takes: 1})
	}
}

func (p *parser) push(k kind) { p.waiting.Push(p.u.Job(), operator{kind: k, list: int32(p.height)}) }

func (p *parser) emit(s step) {
	p.height += 1 - s.takes
	p.run(s)
}
