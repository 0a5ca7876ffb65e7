package notation

// The terms of an expression: literals, calls and boards.

import (
	"fmt"
	"strings"

	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/text/plain"
)

// named reads a term that is no number and no group. It reports whether it has stopped before an argument.
func (p *parser) named() bool {
	name := p.name()
	if f, found := findFunction(name); found {
		return p.call(functionOf, f)
	}
	if name != "" && p.board != nil && p.takeBoard(name) {
		return false
	}
	if ahead := p.scanner; len(name) > 1 && !p.atInfinitesimal() && ahead.take(name) && ahead.takeOpening() {
		p.failAt(p.offset, fmt.Errorf("%w: expected a function, such as Heat or Cool, but found %q", errSyntax, name))
	}
	return p.literal()
}

// literal reads a number, ups, a nimber and a tiny, as far as they touch.
// It reports whether it has stopped before the tiny's argument.
func (p *parser) literal() bool {
	start := p.offset
	if p.atNumber() {
		x := p.number()
		p.emit(step{op: constant, x: x})
		p.refuseProductWithStar(x)
		if p.atInfinitesimal() {
			p.applySwitch(1)
		}
	} else {
		p.emit(step{op: constant})
	}
	p.addUpStar(start)
	for kind := tinyOf; kind <= minyOf; kind++ {
		if p.atName(tinyNames[kind-tinyOf]) {
			p.offset += len(tinyNames[kind-tinyOf])
			return p.tiny(kind)
		}
	}
	if p.offset == start {
		p.expect("a value, such as 1/2, ^* or {1|0}")
	}
	return false
}

func (p *parser) atInfinitesimal() bool {
	return p.atAny(arrowSigns+starSigns) || p.atName(tinyNames[0]) || p.atName(tinyNames[1])
}

// addUpStar adds to the term that began at an offset the ups and the nimber that touch it, in either order.
func (p *parser) addUpStar(start int) {
	parts := [...]func() (step, bool){p.ups, p.nimber}
	if p.atAny(starSigns) {
		parts[0], parts[1] = parts[1], parts[0]
	}
	p.noteLookalike(start)
	for _, part := range parts {
		if s, found := part(); found {
			p.emit(s)
			p.emit(step{op: add, takes: 2})
		}
	}
}

// refuseProductWithStar refuses 3*^, which is three ups to CGSuite but 3^* by the rule for signs that touch.
func (p *parser) refuseProductWithStar(x dyadic.Number) {
	ahead := p.scanner
	if x.Exponent() == 0 && max(x, -x) > dyadic.One && ahead.take("*") && ahead.atAny(arrowSigns) {
		p.failAt(p.offset, fmt.Errorf("%w: expected a product such as %v.^ or a sum such as %[2]v^*; this could be either", errSyntax, x))
	}
}

// productAdvice returns what to say if a term has ended at a star that was meant for a product.
func (p *parser) productAdvice() string {
	star := p.offset
	if !p.at("*") {
		star = len(strings.TrimRight(p.text[:p.offset], " ")) - 1
	}
	if star < 1 || p.text[star] != '*' || star == len(p.text)-1 {
		return ""
	}
	example := "2.{1|0}"
	if len(p.text) <= 40 && strings.Count(p.text, "**") == 0 {
		example = plain.Line(p.text[:star] + "." + p.text[star+1:])
	}
	return "; * is star, and a product is written " + example
}

// tiny reads what follows the name of a tiny or a miny, and reports whether that opens an argument.
func (p *parser) tiny(which kind) bool {
	if p.takeOpening() {
		p.push(which)
		return true
	}
	p.emit(step{op: constant, x: bareTiny})
	p.emitTiny(which)
	p.addUpStar(p.offset)
	return false
}

// emitTiny adds a tiny or a miny to the rest of its literal.
func (p *parser) emitTiny(which kind) {
	p.emit(step{op: tiny, takes: 1})
	if which == minyOf {
		p.emit(steps[minus])
	} else {
		p.emit(steps[plus])
	}
}

// call reads the name of a function or a method, and reports whether that opens its arguments.
func (p *parser) call(style kind, f uint8) bool {
	group := operator{kind: style, function: f, length: int32(p.offset), list: int32(p.height)}
	p.offset += len(functions[f].name)
	if !p.takeOpening() {
		p.emitCall(group, 0)
		return false
	}
	if p.skipSpace(); p.take(")") {
		p.emitCall(group, 0)
		return false
	}
	p.waiting.Push(p.job, group)
	return true
}

// emitCall calls a function, given how many games stand in its parentheses.
func (p *parser) emitCall(group operator, count int) {
	f := &functions[group.function]
	if group.kind == methodOf {
		count++
	}
	if count != len(f.parameters) {
		p.failAt(int(group.length), fmt.Errorf("%w: expected %s", errSyntax, f.usage()))
	}
	p.emit(step{op: callOf, takes: count, function: f, n: int(group.length)})
}

// takeBoard reads a term such as toads(T.F), if the name is one of rules.
func (p *parser) takeBoard(name string) bool {
	ahead := p.scanner
	ahead.offset += len(name)
	if !ahead.takeOpening() {
		return false
	}
	text, _, closed := strings.Cut(p.text[ahead.offset:], ")")
	end := ahead.offset + len(text)
	v, known := p.board(Board{name, text})
	if !known {
		return false
	}
	start := p.offset
	if p.offset = end; !closed {
		p.expect(`")"`)
	}
	p.offset++
	p.emit(step{op: given, value: v})
	p.noteBoard(start, Board{name, text})
	p.addUpStar(end)
	return true
}
