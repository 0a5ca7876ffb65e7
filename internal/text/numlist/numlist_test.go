package numlist_test

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cgt/cgt/internal/text/numlist"
)

var spellings = map[int][]string{
	1e6:         {"1000000", "1_000_000", "1e6", "10^6", "10**6", "1.00E+06", "+1000000", "1000000.0", "0.1e7", ".1e7", "\ufeff１０００^２\r\n"},
	-2500:       {"-2500", "−2_500", "–2.5E3", "-50^2"},
	0:           {"0", "-0", "000", "0.0", "0e999999999", "0^999999999"},
	1:           {"0^0", "1^999999999", "1e0", strings.Repeat("0", 50) + "1.0"},
	math.MaxInt: {strconv.Itoa(math.MaxInt) + "e0"},
	math.MinInt: {fmt.Sprintf("-2^%d", strconv.IntSize-1)},
}

func TestSpellings(t *testing.T) {
	for want, words := range spellings {
		for _, word := range words {
			if got, err := numlist.Int(word); got != want || err != nil {
				t.Errorf("Int(%q) is %d, want %d; %v", word, got, want, err)
			}
		}
	}
}

func errorOf[T any](read func(string) (T, error)) func(string) error {
	return func(text string) error {
		_, err := read(text)
		return err
	}
}

func TestRefusals(t *testing.T) {
	asInt, asNumber, asBig, asList := errorOf(numlist.Int), errorOf(numlist.Number), errorOf(numlist.Big), errorOf(numlist.Parse)
	for _, c := range []struct {
		read  func(string) error
		cause string
		texts []string
	}{
		{asInt, "not a whole number", []string{"", ".", "four", "1.5", "1.25e1", "1e", "e3", "1e-3", "2^-1", "1.0^2", "2^3^4", "_1", "1_", "1__0", "1_.0", "--1", "0x10", "1 2"}},
		{asInt, "thousands", []string{"1.000", "12.345"}},
		{asInt, "too large", []string{"1e19", "1e30", fmt.Sprint("2^", strconv.IntSize-1), "9^999999999", "1e99999999999999999999", strings.Repeat("9", 1e6)}},
		{asInt, "too far below", []string{"-1e30"}},
		{asNumber, "negative", []string{"-1", "−1e3", "-1e30"}},
		{asBig, "negative", []string{"-1"}},
		{asBig, "100000 digits", []string{"1e100000", "10^100000", "9^999999999", strings.Repeat("9", 1e6)}},
		{asList, "empty", []string{"", " \n"}},
		{asList, "missing", []string{"3,,4", ",3"}},
		{asList, "brackets", []string{"[3 4", "3 4)", "[3 4)", "(3]", "[", "}"}},
		{asList, "thousands", []string{"1,000", "1 000"}},
		{asList, `\x1b`, []string{"3 \x1b[2J"}},
	} {
		for _, text := range c.texts {
			if err := c.read(text); err == nil || !strings.Contains(err.Error(), c.cause) {
				t.Errorf("%.30q fails with %v, want %q", text, err, c.cause)
			}
		}
	}
}

func TestLongestNumber(t *testing.T) {
	if n, err := numlist.Big("10^99999"); err != nil || n.String() != "1"+strings.Repeat("0", numlist.MaxDigits-1) {
		t.Errorf("10^99999 is misread; %v", err)
	}
}

func TestSet(t *testing.T) {
	for text, want := range map[string][]int{"": nil, "[]": nil, ",1,,-2e1,": {1, -20}, "(1; 2)": {1, 2}} {
		got, err := numlist.Set(text, numlist.Int)
		if d := cmp.Diff(want, got); d != "" || err != nil {
			t.Errorf("%q: %v (-want +got):\n%s", text, err, d)
		}
	}
}

var sizes = map[string]int64{
	"4GiB": 4 << 30, "4g": 4 << 30, "4Gi": 4 << 30, "500 MB": 5e8, "1.5kib": 1536, ".5K": 512, "1.000GB": 1e9, "1e6": 1e6, "2^20B": 1 << 20, "1_0 TB\n": 1e13, "1.9": 1,
	"0": 0, "0.5": 0, "-1": 0, "GiB": 0, "4iB": 0, "1,5GB": 0, "1e30": 0, "2^23T": 0, "": 0,
}

func TestBytes(t *testing.T) {
	for text, want := range sizes {
		if got, err := numlist.Bytes(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q is %d bytes, want %d; %v", text, got, want, err)
		}
	}
}

var (
	powerPattern   = regexp.MustCompile(`^\+?(\d{1,9})\^(\d{1,2})$`)
	decimalPattern = regexp.MustCompile(`^\+?\d{1,30}(\.\d{1,2}|\.\d{4,9})?([eE]\+?\d{1,2})?$`)
)

// slowValue reads the plainer spellings with math/big, and gives nil for the others.
func slowValue(word string) *big.Rat {
	if m := powerPattern.FindStringSubmatch(word); m != nil {
		base, _ := new(big.Rat).SetString(m[1] + ".0")
		times, _ := strconv.Atoi(m[2])
		product := big.NewRat(1, 1)
		for range times {
			product.Mul(product, base)
		}
		return product
	}
	if !decimalPattern.MatchString(word) {
		return nil
	}
	value, _ := new(big.Rat).SetString(word)
	return value
}

// Every reader gives a word the value that math/big does, if it takes numbers of that size and sign.
func FuzzNumber(f *testing.F) {
	for _, words := range spellings {
		for _, word := range words {
			f.Add(word)
		}
	}
	for text := range sizes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, word string) {
		n, bigErr := numlist.Big(word)
		if want := slowValue(word); want != nil && (want.IsInt() != (bigErr == nil) || bigErr == nil && want.Num().Cmp(n) != 0) {
			t.Fatalf("%q is read as %v, want %v; %v", word, n, want, bigErr)
		}
		fits := bigErr == nil && n.Cmp(big.NewInt(math.MaxInt)) <= 0
		small, err := numlist.Number(word)
		if fits != (err == nil) || fits && n.Int64() != int64(small) {
			t.Fatalf("%q is %v to Big, but %d to Number; %v", word, n, small, err)
		}
		if list, err := numlist.Parse(word); fits && !slices.Equal(list, []int{small}) {
			t.Fatalf("%q is the number %d, but the list %v; %v", word, small, list, err)
		}
		if bytes, err := numlist.Bytes(word); (err == nil) != (bytes > 0) || fits && bytes != int64(small) {
			t.Fatalf("%q is the number %d, but %d bytes; %v", word, small, bytes, err)
		}
	})
}

func FuzzList(f *testing.F) {
	for _, text := range []string{"3 4 5", "[1e3, -2;]", "{1,,2}", "\ufeff（３，４）\r\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		numbers, err := numlist.List(text, numlist.Int)
		if err != nil {
			if len(err.Error()) > 600 {
				t.Fatalf("a long error: %v", err)
			}
			return
		}
		for _, same := range []string{text, fmt.Sprint(numbers)} {
			if again, err := numlist.Set(same, numlist.Int); err != nil || !slices.Equal(again, numbers) {
				t.Fatalf("%q is read as %v, but %q as %v; %v", text, numbers, same, again, err)
			}
		}
	})
}
