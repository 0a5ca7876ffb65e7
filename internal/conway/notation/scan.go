package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/text/plain"
)

const (
	minusSigns = "-−–" // the last two are the minus sign and the en dash of print
	dots       = ".·⋅∙•"
	doubleBars = "‖∥"
	barSigns   = "|" + doubleBars
	starSigns  = "*∗⋆★"
	arrowSigns = "^↑⇑vV↓⇓"
	maxName    = 32
)

var errSyntax = errors.New("cgt: bad expression")

// A scanner reads the words of an expression. Where one is wrong, it ends the job.
type scanner struct {
	text   string
	offset int
	poll   func()
}

func (s *scanner) peek() (rune, int) { return utf8.DecodeRuneInString(s.text[s.offset:]) }

func (s *scanner) at(word string) bool { return strings.HasPrefix(s.text[s.offset:], word) }

func (s *scanner) atAny(runes string) bool {
	r, _ := s.peek()
	return strings.ContainsRune(runes, r)
}

func (s *scanner) take(word string) bool {
	found := s.at(word)
	if found {
		s.offset += len(word)
	}
	return found
}

func (s *scanner) takeAny(runes string) bool {
	found := s.atAny(runes)
	if found {
		_, size := s.peek()
		s.offset += size
	}
	return found
}

// follows reports whether one of some ASCII characters stands just before an offset.
func (s *scanner) follows(offset int, characters string) bool {
	return offset > 0 && strings.IndexByte(characters, s.text[offset-1]) >= 0
}

// atName is at in any case.
func (s *scanner) atName(name string) bool {
	return strings.EqualFold(s.text[s.offset:min(s.offset+len(name), len(s.text))], name)
}

// name returns the ASCII letters that start here, without taking them.
func (s *scanner) name() string {
	end := s.offset
	for end < min(len(s.text), s.offset+maxName) && (s.text[end]|0x20)-'a' < 26 {
		end++
	}
	return s.text[s.offset:end]
}

func (s *scanner) takeSwitchSign() bool { return s.take("+-") || s.take("+−") || s.take("±") }

// takeOpening takes "(" with any space before it, or else nothing.
func (s *scanner) takeOpening() bool {
	start := s.offset
	if s.skipSpace(); s.take("(") {
		return true
	}
	s.offset = start
	return false
}

// countRun reads a run of signs that stand for one and for two, and returns their sum.
func (s *scanner) countRun(single, double string) (n int32) {
	for {
		switch s.poll(); {
		case s.takeAny(single):
			n++
		case s.takeAny(double):
			n += 2
		default:
			return n
		}
	}
}

func (s *scanner) skipSpace() {
	s.poll()
	for r, size := s.peek(); plain.IsSpace(r); r, size = s.peek() {
		s.poll()
		s.offset += size
	}
}

// ups reads a multiple or a power of up or of down, if there is one.
func (s *scanner) ups() (step, bool) {
	single, double, sign := "^↑", "⇑", int32(1)
	if s.atAny("vV↓⇓") {
		single, double, sign = "vV↓", "⇓", -1
	} else if !s.atAny(single + double) {
		return step{}, false
	}
	start := s.offset
	if s.takeAny(single) {
		switch unit := (conway.UpStar{Ups: sign}); {
		case s.atAny(digits):
			return step{op: constant, upStar: conway.UpStar{Ups: sign * s.count()}}, true
		case s.take("["):
			return step{op: sumOfPowers, upStar: unit, n: s.power("]")}, true
		case s.take("<"):
			return step{op: power, upStar: unit, n: s.power(">")}, true
		case s.atAny(superscripts[len("⁰"):]):
			return step{op: power, upStar: unit, n: s.smallDigits(superscripts)}, true
		case sign < 0 && s.atAny(subscripts[len("₀"):]): // as Winning Ways writes the powers of down
			return step{op: power, upStar: unit, n: s.smallDigits(subscripts)}, true
		}
	}
	s.offset = start
	n := s.countRun(single, double)
	if n >= conway.UpStarLimit {
		s.failAt(start, conway.ErrUpStar)
	}
	return step{op: constant, upStar: conway.UpStar{Ups: sign * n}}, true
}

func (s *scanner) power(closer string) int {
	start := s.offset
	n := s.count()
	if n == 0 {
		s.offset = start
		s.expect("a power of 1 or more")
	}
	if !s.take(closer) {
		s.expect(strconv.Quote(closer))
	}
	return int(n)
}

// nimber reads one, if there is one.
func (s *scanner) nimber() (step, bool) {
	if !s.takeAny(starSigns) {
		return step{}, false
	}
	n := int32(1)
	if s.atAny(digits) {
		n = s.count()
	}
	return step{op: constant, upStar: conway.UpStar{Star: n}}, true
}

func (s *scanner) expect(what string) { s.expectWithAdvice(what, "") }

func (s *scanner) expectWithAdvice(what, advice string) {
	found := "the end"
	if _, size := s.peek(); size > 0 {
		found = `"` + plain.Line(s.text[s.offset:s.offset+size]) + `"`
	}
	s.failAt(s.offset, fmt.Errorf("%w: expected %s, but found %s%s", errSyntax, what, found, advice))
}

func (s *scanner) failAt(offset int, err error) {
	job.Fail(fmt.Errorf("%w (at column %d)", err, utf8.RuneCountInString(s.text[:offset])+1))
}
