package numlist

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/cgt/cgt/internal/text/plain"
)

// MaxDigits limits the size of a number, so that 9^999999999 is refused and not attempted.
const MaxDigits = 100_000

// intDigits is enough digits for any int64.
const intDigits = 19

var (
	errNotWhole  = errors.New("is not a whole number")
	errThousands = errors.New("looks like a group of thousands; write 1000 or 1_000")
	errTooLong   = fmt.Errorf("has more than %d digits", MaxDigits)
	errTooLarge  = fmt.Errorf("is too large; the largest is %d", math.MaxInt)
	errTooSmall  = fmt.Errorf("is too far below 0; the least is %d", math.MinInt)
	errNegative  = errors.New("is negative")
)

func refuse(word string, why error) error { return fmt.Errorf("%.40q %w", word, why) }

// Int reads a whole number that an int holds.
func Int(word string) (int, error) {
	if n, err := strconv.Atoi(word); err == nil {
		return n, nil
	}
	n, err := whole(word, intDigits)
	switch {
	case err == nil && n.IsInt64() && n.Int64() == int64(int(n.Int64())):
		return int(n.Int64()), nil
	case err != nil && !errors.Is(err, errTooLong):
		return 0, refuse(word, err)
	}
	if _, negative := cutSign(Trim(word)); negative {
		return 0, refuse(word, errTooSmall)
	}
	return 0, refuse(word, errTooLarge)
}

// Number is [Int] for a number that is 0 or more.
func Number(word string) (int, error) {
	n, err := Int(word)
	if n < 0 || errors.Is(err, errTooSmall) {
		return 0, refuse(word, errNegative)
	}
	return n, err
}

// Big is [Number] for up to MaxDigits digits.
func Big(word string) (*big.Int, error) {
	n, err := whole(word, MaxDigits)
	switch {
	case err != nil:
		return nil, refuse(word, err)
	case n.Sign() < 0:
		return nil, refuse(word, errNegative)
	}
	return n, nil
}

// Bytes reads an amount of memory, at least one byte. Its number may have a fraction.
// MB is 10^6 bytes, and MiB or M is 2^20; likewise K, G and T, in any case.
func Bytes(text string) (int64, error) {
	number, hasB := strings.CutSuffix(strings.ToLower(Trim(text)), "b")
	number, hasI := strings.CutSuffix(number, "i")
	base, unit := int64(1024), int64(1)
	if hasB && !hasI {
		base = 1000
	}
	for i, prefix := range []string{"k", "m", "g", "t"} {
		if before, ok := strings.CutSuffix(number, prefix); ok {
			number, unit = before, power(big.NewInt(base), i+1).Int64()
			break
		}
	}
	amount, divisor, err := fraction(Trim(number), intDigits)
	if errors.Is(err, errNotWhole) || hasI && unit == 1 {
		return 0, errors.New("write a size as 500MB, 1.5GB or 4GiB")
	}
	if err == nil {
		amount.Mul(amount, big.NewInt(unit))
		amount.Quo(amount, divisor)
	}
	if err != nil || amount.Sign() <= 0 || !amount.IsInt64() {
		return 0, errors.New("a size must be at least one byte, and below 8 EiB")
	}
	return amount.Int64(), nil
}

// whole reads a whole number of at most so many digits.
func whole(word string, maxDigits int) (*big.Int, error) {
	word = Trim(word)
	n, divisor, err := fraction(word, maxDigits)
	if err != nil {
		return nil, err
	}
	// A spreadsheet writes one as 1.0, but much of the world writes a thousand as 1.000.
	if _, decimals, _ := strings.Cut(word, "."); len(decimals) == 3 && isDigits(decimals) {
		return nil, errThousands
	}
	switch {
	case !divisor.IsInt64() || divisor.Int64() != 1:
		return nil, errNotWhole
	case len(strings.TrimPrefix(n.String(), "-")) > maxDigits:
		return nil, errTooLong
	}
	return n, nil
}

// fraction reads any number as n/divisor, where the divisor is the least power of ten that serves.
// It refuses one that has far more than maxDigits digits before it works it out.
func fraction(word string, maxDigits int) (n, divisor *big.Int, err error) {
	word, negative := cutSign(word)
	mantissa, exponent, isPower := strings.Cut(strings.Replace(word, "**", "^", 1), "^")
	if !isPower {
		var scaled bool
		mantissa, exponent, scaled = strings.Cut(strings.ToLower(word), "e")
		if !scaled {
			exponent = "0"
		}
	}
	exponent = strings.TrimPrefix(exponent, "+")
	units, decimals, hasPoint := strings.Cut(mantissa, ".")
	if !isGrouped(units+decimals) || !isDigits(exponent) || isPower && hasPoint || strings.HasSuffix(units, "_") || strings.Contains(decimals, "_") {
		return nil, nil, errNotWhole
	}
	units = strings.TrimLeft(strings.ReplaceAll(units, "_", ""), "0")
	decimals = strings.TrimRight(decimals, "0")
	times, err := strconv.Atoi(exponent)
	if err != nil || len(units) > maxDigits || len(decimals) > MaxDigits {
		return nil, nil, errTooLong
	}

	n, _ = new(big.Int).SetString("0"+units+decimals, 10)
	divisor = big.NewInt(1)
	switch tens := times - len(decimals); {
	case isPower && float64(n.BitLen()-1)*float64(times) > float64(maxDigits)*math.Log2(10):
		return nil, nil, errTooLong
	case isPower:
		n = power(n, times)
	case tens < 0:
		divisor = power(big.NewInt(10), -tens)
	case n.Sign() == 0:
	case tens > maxDigits:
		return nil, nil, errTooLong
	default:
		n.Mul(n, power(big.NewInt(10), tens))
	}
	if negative {
		n.Neg(n)
	}
	return n, divisor, nil
}

func power(base *big.Int, exponent int) *big.Int {
	return new(big.Int).Exp(base, big.NewInt(int64(exponent)), nil)
}

func cutSign(word string) (rest string, negative bool) {
	for _, minus := range []string{"-", "−", "–"} {
		if rest, ok := strings.CutPrefix(word, minus); ok {
			return rest, true
		}
	}
	return strings.TrimPrefix(word, "+"), false
}

func isDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// isGrouped reports whether word is digits, with single underscores between any of them.
func isGrouped(word string) bool {
	for group := range strings.SplitSeq(word, "_") {
		if !isDigits(group) {
			return false
		}
	}
	return true
}

// Trim returns text without the space around it, and with its full-width forms narrowed.
func Trim(text string) string { return strings.TrimFunc(strings.Map(Narrow, text), plain.IsSpace) }

// Narrow maps the full-width forms of East Asian keyboards to ASCII.
func Narrow(r rune) rune {
	if '！' <= r && r <= '～' {
		return r - '！' + '!'
	}
	return r
}
