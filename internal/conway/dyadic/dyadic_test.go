package dyadic

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/cgt/cgt/internal/testkit" // seeds rapid
)

func TestSimplestIsFirstOnTheWayDownTheTreeOfNumbers(t *testing.T) {
	const grain = One / 16
	for lo := -3 * One; lo <= 3*One; lo += grain {
		for hi := lo; hi <= 3*One; hi += grain {
			// Step by ones until the way first turns, and from then on by halves.
			x, step, turned := Number(0), One, false
			for x < lo || x > hi {
				if turned = turned || x > 0 && x > hi || x < 0 && x < lo; turned {
					step /= 2
				}
				if x < lo {
					x += step
				} else {
					x -= step
				}
			}
			if got := Simplest(lo, hi); got != x {
				t.Fatalf("Simplest(%v, %v) = %v, want %v", lo, hi, got, x)
			}
		}
	}
}

func TestNewIsExactOrAnError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		numerator, exponent := rapid.Int64().Draw(t, "numerator"), rapid.Int64Range(-70, 100).Draw(t, "exponent")
		power := func(n int64) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), uint(max(n, 0)))) }
		want := big.NewRat(numerator, 1)
		want.Quo(want.Mul(want, power(-exponent)), power(exponent))
		fits := want.Denom().BitLen() <= Places+1 && new(big.Rat).Abs(want).Cmp(power(31)) < 0
		if x, err := New(numerator, exponent); fits != (err == nil) || fits && x.String() != want.RatString() {
			t.Fatalf("got %v, %v; want %v", x, err, want)
		}
	})
}
