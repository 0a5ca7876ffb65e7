package notation

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/conway/dyadic"
	"github.com/cgt/cgt/internal/job"
)

const (
	digits       = "0123456789"
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉"
	fractions    = "½¼¾⅛⅜⅝⅞"
	maxDigits    = 1000
)

var (
	eighths    = map[rune]dyadic.Number{'⅛': 1, '¼': 2, '⅜': 3, '½': 4, '⅝': 5, '¾': 6, '⅞': 7}
	errTooLong = fmt.Errorf("%w: a number has at most %d digits", job.ErrLimit, maxDigits)
)

// takeBeforeDigit is take for a word that a digit follows.
func (s *scanner) takeBeforeDigit(word string) bool {
	ahead := *s
	return ahead.take(word) && ahead.atAny(digits) && s.take(word)
}

// digits reads any count of them, and drops single underscores between them.
func (s *scanner) digits() string {
	start := s.offset
	for s.takeAny(digits) || s.offset > start && s.takeBeforeDigit("_") {
		if s.offset-start > maxDigits {
			s.failAt(start, errTooLong)
		}
	}
	return strings.ReplaceAll(s.text[start:s.offset], "_", "")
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
	return ahead.atAny(digits+fractions) || ahead.takeBeforeDigit(".")
}

// number reads an integer, a fraction, a decimal, one with a power of ten, or a mixed number such as 1½.
func (s *scanner) number() dyadic.Number {
	start := s.offset
	negative := s.takeAny(minusSigns)
	numerator, denominator := s.digits(), "1"
	var rest dyadic.Number
	tens := 0
	switch r, _ := s.peek(); {
	case s.takeAny(fractions):
		rest = eighths[r] * dyadic.One / 8
	case s.takeBeforeDigit("."):
		places := s.digits()
		numerator += places
		tens = s.exponent() - len(places)
	default:
		tens = s.exponent()
		if s.takeAny("/⁄") {
			denominator = s.someDigits()
		}
	}
	x, err := ratio(numerator+strings.Repeat("0", max(tens, 0)), denominator+strings.Repeat("0", max(-tens, 0)))
	if err != nil {
		s.failAt(start, err)
	}
	if negative {
		return -x - rest
	}
	return x + rest
}

// exponent reads the e3 of 1e3, or returns 0.
func (s *scanner) exponent() int {
	start := s.offset
	if !s.takeAny("eE") {
		return 0
	}
	s.takeAny("+-")
	if s.digits() == "" {
		s.offset = start
		return 0
	}
	tens, err := strconv.Atoi(s.text[start+1 : s.offset])
	if err != nil || tens > maxDigits || tens < -maxDigits {
		s.failAt(start, errTooLong)
	}
	return tens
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
	if err != nil || n >= conway.UpStarLimit {
		s.failAt(start, conway.ErrUpStar)
	}
	return int32(n)
}

// smallDigits reads a count that is written with ten other signs.
func (s *scanner) smallDigits(signs string) (n int) {
	for start := s.offset; s.atAny(signs); s.takeAny(signs) {
		r, _ := s.peek()
		n = 10*n + slices.Index([]rune(signs), r)
		if n >= conway.UpStarLimit {
			s.failAt(start, conway.ErrUpStar)
		}
	}
	return n
}
