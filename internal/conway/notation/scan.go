package notation

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/text/plain"
)

const (
	digits     = "0123456789"
	minusSigns = "-−–" // the last two are the minus sign and the en dash of print
	fractions  = "½¼¾⅛⅜⅝⅞"
	maxDigits  = 1000
)

var eighths = map[rune]dyadic.Number{'⅛': 1, '¼': 2, '⅜': 3, '½': 4, '⅝': 5, '¾': 6, '⅞': 7}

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

// takeName is take in any case.
func (s *scanner) takeName(name string) bool {
	end := min(s.offset+len(name), len(s.text))
	found := strings.EqualFold(s.text[s.offset:end], name)
	if found {
		s.offset = end
	}
	return found
}

func (s *scanner) skipSpace() {
	s.poll()
	for r, size := s.peek(); plain.IsSpace(r); r, size = s.peek() {
		s.poll()
		s.offset += size
	}
}

// digits reads any count of them.
func (s *scanner) digits() string {
	start := s.offset
	for s.takeAny(digits) {
		if s.offset-start > maxDigits {
			s.failAt(start, fmt.Errorf("%w: a number has at most %d digits", job.ErrLimit, maxDigits))
		}
	}
	return s.text[start:s.offset]
}

func (s *scanner) someDigits() string {
	if !s.atAny(digits) {
		s.expect("a digit")
	}
	return s.digits()
}

// atNumber reports whether a number starts here, with or without a minus sign.
func (s *scanner) atNumber() bool {
	ahead := *s
	ahead.takeAny(minusSigns)
	return ahead.atAny(digits + fractions + ".")
}

// number reads an integer, a fraction, a decimal or a mixed number such as 1½.
func (s *scanner) number() dyadic.Number {
	start := s.offset
	negative := s.takeAny(minusSigns)
	numerator, denominator := s.digits(), "1"
	var rest dyadic.Number
	switch r, _ := s.peek(); {
	case s.takeAny(fractions):
		rest = eighths[r] * dyadic.One / 8
	case s.take("."):
		places := s.someDigits()
		numerator += places
		denominator += strings.Repeat("0", len(places))
	case s.takeAny("/⁄"):
		denominator = s.someDigits()
	}
	x, err := ratio(numerator, denominator)
	if err != nil {
		s.failAt(start, err)
	}
	if negative {
		return -x - rest
	}
	return x + rest
}

// ratio divides two runs of digits. An empty one is 0.
func ratio(numerator, denominator string) (dyadic.Number, error) {
	n, nErr := strconv.ParseInt(numerator, 10, 64)
	d, dErr := strconv.ParseUint(denominator, 10, 64)
	if nErr == nil && dErr == nil && bits.OnesCount64(d) == 1 {
		return dyadic.New(n, int64(bits.TrailingZeros64(d)))
	}
	p, _ := new(big.Int).SetString("0"+numerator, 10)
	q, _ := new(big.Int).SetString(denominator, 10)
	if q.Sign() == 0 {
		return 0, fmt.Errorf("%w: expected a denominator other than 0", errSyntax)
	}
	x := new(big.Rat).SetFrac(p, q)
	exponent := x.Denom().BitLen() - 1
	switch {
	case x.Denom().TrailingZeroBits() != uint(exponent):
		return 0, fmt.Errorf("%w: expected a dyadic number, one whose denominator is a power of 2, such as 3/8", errSyntax)
	case exponent > dyadic.Places:
		return 0, dyadic.ErrFine
	case !x.Num().IsInt64():
		return 0, dyadic.ErrLarge
	}
	return dyadic.New(x.Num().Int64(), int64(exponent))
}

// count reads how many ups or which nimber.
func (s *scanner) count() int32 {
	start := s.offset
	n, err := strconv.ParseInt(s.someDigits(), 10, 32)
	if err != nil || n >= conway.SpeckLimit {
		s.failAt(start, conway.ErrSpeck)
	}
	return int32(n)
}

// ups reads a multiple or a power of up or of down, if there is one.
func (s *scanner) ups() (step, bool) {
	for _, arrows := range [...]struct {
		single, double string
		sign           int32
	}{{"^↑", "⇑", 1}, {"vV↓", "⇓", -1}} {
		start := s.offset
		if s.takeAny(arrows.single) {
			switch {
			case s.atAny(digits):
				return step{op: constant, speck: conway.Speck{Ups: arrows.sign * s.count()}}, true
			case s.take("["):
				return s.power(sumOfPowers, arrows.sign, "]"), true
			case s.take("<"):
				return s.power(power, arrows.sign, ">"), true
			}
		}
		s.offset = start
		if n := s.arrows(arrows.single, arrows.double); n > 0 {
			return step{op: constant, speck: conway.Speck{Ups: arrows.sign * n}}, true
		}
	}
	return step{}, false
}

// arrows reads a run of them, and returns how many they stand for.
func (s *scanner) arrows(single, double string) (n int32) {
	for start := s.offset; ; {
		switch {
		case n >= conway.SpeckLimit:
			s.failAt(start, conway.ErrSpeck)
		case s.takeAny(single):
			n++
		case s.takeAny(double):
			n += 2
		default:
			return n
		}
	}
}

func (s *scanner) power(op operation, sign int32, closer string) step {
	start := s.offset
	n := s.count()
	if n == 0 {
		s.offset = start
		s.expect("a power of 1 or more")
	}
	if !s.take(closer) {
		s.expect(strconv.Quote(closer))
	}
	return step{op: op, n: int(sign * n)}
}

// nimber reads one, if there is one.
func (s *scanner) nimber() (step, bool) {
	if !s.takeAny("*∗") {
		return step{}, false
	}
	n := int32(1)
	if s.atAny(digits) {
		n = s.count()
	}
	return step{op: constant, speck: conway.Speck{Star: n}}, true
}

func (s *scanner) expect(what string) {
	found := "the end"
	if _, size := s.peek(); size > 0 {
		found = `"` + plain.Line(s.text[s.offset:s.offset+size]) + `"`
	}
	s.failAt(s.offset, fmt.Errorf("%w: expected %s, but found %s", errSyntax, what, found))
}

func (s *scanner) failAt(offset int, err error) {
	job.Fail(fmt.Errorf("%w (at column %d)", err, utf8.RuneCountInString(s.text[:offset])+1))
}
