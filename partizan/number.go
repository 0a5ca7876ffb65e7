package partizan

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/conway/dyadic"
)

// A Number is a fraction whose denominator is a power of two, as is every number that
// a short game can be worth. Equal Numbers are ==, and the zero Number is 0.
type Number struct{ x dyadic.Number }

// Int returns the number n. Unless |n| < 2^31, it panics with an error that wraps [cgt.ErrLimit].
func Int(n int) Number { return Dyadic(n, 0) }

// Dyadic returns numerator / 2^exponent, so Dyadic(-3, 2) is -3/4. If that is 2^31 or more in size, or its
// denominator in lowest terms is over 2^30, it panics with an error that wraps [cgt.ErrLimit].
func Dyadic(numerator, exponent int) Number {
	x, err := dyadic.New(int64(numerator), int64(exponent))
	if err != nil {
		panic(err)
	}
	return Number{x}
}

// Value returns the game that is worth x.
func (x Number) Value() Value { return Value{conway.NUSValue(x.x, conway.UpStar{})} }

// Rat returns x exactly.
func (x Number) Rat() *big.Rat { return big.NewRat(int64(x.x), int64(dyadic.One)) }

// Float64 returns the float64 that is nearest to x. That is x itself if |x| <= 2^23.
func (x Number) Float64() float64 { return x.x.Float64() }

// Compare returns -1, 0 or 1 as x is less than, equal to or greater than y.
func (x Number) Compare(y Number) int { return cmp.Compare(x.x, y.x) }

// String returns x as an integer or a fraction in lowest terms, such as "-3/4".
func (x Number) String() string { return x.x.String() }

// MarshalText returns what String does.
func (x Number) MarshalText() ([]byte, error) { return []byte(x.String()), nil }

// UnmarshalText reads a number as [Universe.Parse] does.
func (x *Number) UnmarshalText(text []byte) error {
	var g Value
	if err := g.UnmarshalText(text); err != nil {
		return err
	}
	number, ok := g.Number()
	if !ok {
		return fmt.Errorf("cgt: the game %.40q is not a number", text)
	}
	*x = number
	return nil
}
