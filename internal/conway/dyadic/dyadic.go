// Package dyadic has the numbers of short games, in fixed point.
package dyadic

import (
	"fmt"
	"math/bits"
	"strconv"

	"github.com/cgt/cgt/internal/job"
)

// A Number is a count of units of 2^-30. Those that users see lie within [Max] of 0,
// which leaves room to add or subtract any four.
type Number int64

const (
	// Places is the count of binary places after the point.
	Places = 30
	// One is the number 1.
	One Number = 1 << Places
	// Max is the greatest number, one unit short of 2^31.
	Max = One<<31 - 1
)

// The errors for a number that cannot be held.
var (
	ErrLarge = fmt.Errorf("%w: numbers must lie between -2^31 and 2^31", job.ErrLimit)
	ErrFine  = fmt.Errorf("%w: denominators must be at most 2^%d", job.ErrLimit, Places)
)

// New returns numerator / 2^exponent.
func New(numerator, exponent int64) (Number, error) {
	if numerator == 0 {
		return 0, nil
	}
	if exponent > Places {
		if exponent-Places > int64(bits.TrailingZeros64(uint64(numerator))) {
			return 0, ErrFine
		}
		numerator >>= exponent - Places
		exponent = Places
	}
	shift := Places - max(exponent, -64)
	if most := int64(Max) >> shift; numerator > most || numerator < -most {
		return 0, ErrLarge
	}
	return Number(numerator << shift), nil
}

// Simplest returns the number from lo to hi that was born first. There must be one.
func Simplest(lo, hi Number) Number {
	switch {
	case hi < 0:
		return -Simplest(-hi, -lo)
	case lo <= 0:
		return 0
	case lo.Ceil() <= hi:
		return lo.Ceil()
	}
	// Past the first bit in which the two ends differ, all bits can be 0.
	spare := bits.Len64(uint64((lo-1)^hi)) - 1
	return hi >> spare << spare
}

// InRange reports whether x is within Max of 0.
func (x Number) InRange() bool { return -Max <= x && x <= Max }

// Floor returns the greatest integer that is at most x.
func (x Number) Floor() Number { return x &^ (One - 1) }

// Ceil returns the least integer that is at least x.
func (x Number) Ceil() Number { return -(-x).Floor() }

// Exponent returns the n for which the denominator of x is 2^n.
func (x Number) Exponent() int { return Places - bits.TrailingZeros64(uint64(x|One)) }

// Step returns one over the denominator of x.
func (x Number) Step() Number { return One >> x.Exponent() }

// Float64 returns the float64 that is nearest to x.
func (x Number) Float64() float64 { return float64(x) / float64(One) }

// String returns x as an integer, or as a fraction in its lowest terms.
func (x Number) String() string {
	text := strconv.FormatInt(int64(x/x.Step()), 10)
	if n := x.Exponent(); n > 0 {
		text += "/" + strconv.Itoa(1<<n)
	}
	return text
}
