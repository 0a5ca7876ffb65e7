package partizan_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/partizan"
)

// spellings has the text that String gives, and others of the same value.
var spellings = map[string][]string{
	"0":           {"{|}", "|", "-0", "*0", "^0", "{ | }", "{||}", "+-{}", "+-(-1)", "{*|*}", "^ - ^", "\ufeff 0\r\n"},
	"1":           {"{0|}", "0|", "01", "1.0", "2/2", "--1", "((1))", "2 + -1", "2-1", "2 −1"},
	"-1":          {"−1", "–1", "{|0}", "- 1", "-(1)"},
	"1/2":         {"2/4", "3/6", "½", "0.5", ".50", "1⁄2", "{0|1}", "010/020"},
	"3/8":         {"{2/8|4/8}", "⅜"},
	"-3/2":        {"-1½", "−1.5"},
	"-3/4":        {"-0.75", "-¾"},
	"*":           {"∗", "*1", "{0|0}", "+-0", "-*", "*2 + *3"},
	"*2":          {"+-{0,*}", "+-(0,*)", "{0,*,*5|0,*}"},
	"*3":          {"{0,*,*2|0,*,*2}"},
	"^":           {"↑", "{0|*}", "^1", "-v", "^[1]", "^<1>"},
	"^*":          {"↑*", "↑∗", "{0,*|0}", "{*,0|0}"},
	"^^":          {"⇑", "↑↑", "^2", "{0|^*}"},
	"vv*":         {"⇓*", "V2*", "{v|0}"},
	"^3":          {"^^^", "⇑↑"},
	"v3*2":        {"-^3*2", "vvv + *2"},
	"1/2^*":       {"½↑*", "* + ^ + 1/2"},
	"-1^":         {"-1 + ^", "^ - 1", "0 + -1^"},
	"-1v":         {"- 1^", "-(1^)", "0-1^", "0 -1^"},
	"3v":          {"2 - -1^"},
	"+-1":         {"±1", "{1|-1}", "+- 1", "+-(1)", "+-{1}", "-+-1", "+−1"},
	"+-1*":        {"+-1 + *", "{1*|-1*}", "+-(1*)"},
	"{1^|-1^}":    {"+-1^"},
	"+-(1^)":      {"{1^|-1v}"},
	"+-(^*)":      {"+-^*", "{^*|v*}"},
	"{3|1}":       {"2+-1", "2 ± 1", "2 + +-1"},
	"{2|1}":       {"2|1", "(2|1)", "{1,2|1}"},
	"{3|2||0}":    {"{{3|2}|0}", "3|2||0", "{3|2|||0}"},
	"{3|2||1|0}":  {"{{3|2}|{1|0}}", "3 | 2 || 1 | 0"},
	"{0,*|-1}":    {"{*,0|-1}"},
	"+-{2|1}":     {"{2|1||-1|-2}", "+-({2|1})", "+-(2|1)"},
	"+-(1,{2|0})": {"+-{{2|0},1}"},
	"Tiny":        {"tiny", "TINY(1)", "{0||0|-1}", "-Miny"},
	"Tiny(2)":     {"Tiny (1 + 1)", "{0|{0|-2}}"},
	"Miny(1/2)":   {"miny(½)", "{1/2|0||0}"},
	"Tiny(1*)":    {"{0||0|-1*}"},
	"2Tiny(2)":    {"2 + Tiny(2)", "{2||2|0}"},
	"-1Miny(2)":   {"-1 - Tiny(2)", "- 1Tiny(2)"},
	"{^|*}":       {"^[2]", "^ + ^<2>", "-v[2]"},
	"{0|v*}":      {"^<2>", "-v<2>"},
	"{^|*||*}":    {"^[3]", "^[2] + ^<3>"},

	"+-{10|8||6|4|||4|2||0|-2}":      {"+-1+-2+-3+-4"},
	"{{5|4||3|||2}|1}":               {"5|4||3|||2||||1"},
	"2305843009213693951/1073741824": {"2147483647 + 1073741823/1073741824"},
	"v1048575*1048575":               {"v1048574 + *1048575 + v"},
}

func TestSpellings(t *testing.T) {
	u := partizan.NewUniverse(nil)
	for want, others := range spellings {
		for _, text := range append(others, want) {
			if g, err := u.Parse(ctx, text); err != nil || g.String() != want {
				t.Errorf("Parse(%q) = %v, %v; want %s", text, g, err, want)
			}
		}
	}
}

// badTexts has the column of each one's error.
var badTexts = map[string]int{
	"": 1, "  ": 3, "1/3": 1, "0.1": 1, "1/0": 1, "⅓": 1, "1/": 3, "1.": 3, "1/-2": 3, "1/2x": 4, "½x": 2, "1e3": 2,
	"{1|0}}": 6, "{1|0|2}": 5, "1||2|3||4": 7, "{0| |1}": 5, "{1|0": 5, "{1|0)": 5, "(1": 3, "()": 2, "{}": 2, "{1}": 3,
	"1,2": 4, "(1,2)": 5, "{1,|0}": 4, "{,1|0}": 2, "{1|0,}": 6, "1 2": 3, "1 +": 4, "+1": 1, "1 + + 2": 5, "-": 2,
	"1/2 ^": 5, "^ *": 3, "* 2": 3, "1 / 2": 3, "**": 2, "*^": 2, "^v": 2, "^^3": 3, "+ -1": 1, "+-()": 4, "{1|0}{1|0}": 6,
	"Tiny(": 6, "Tiny()": 6, "Tiny(1,2)": 9, "Tiny2": 5, "^[": 3, "^[2>": 4, "^<0>": 3, "\xff": 1, "1\x1b[2J": 2,
}

func TestBadText(t *testing.T) {
	u := partizan.NewUniverse(nil)
	for text, column := range badTexts {
		_, err := u.Parse(ctx, text)
		if message := fmt.Sprint(err); !strings.Contains(message, fmt.Sprintf("column %d)", column)) || !strings.Contains(message, "expected") || strings.Contains(message, "\x1b") {
			t.Errorf("Parse(%q) gave the error %q, want one at column %d", text, err, column)
		}
	}
}

func TestTextIsCheckedBeforeArithmetic(t *testing.T) {
	_, err := partizan.NewUniverse(&partizan.Options{MaxMemory: 50_000}).Parse(ctx, hotSum+"}")
	if err == nil || errors.Is(err, cgt.ErrLimit) {
		t.Errorf("got the error %v, want one about the brace", err)
	}
}

// switches returns the sum of +-1, +-2, +-4 and so on, times 2^-exponent. It has n forms and 2^n stops.
func switches(u *partizan.Universe, n, exponent int) partizan.Value {
	var sum partizan.Value
	for i := range n {
		sum = must(u.Sum(ctx, sum, must(u.Parse(ctx, "+-"+partizan.Dyadic(1<<i, exponent).String()))))
	}
	return sum
}

func TestFormsOfExponentialLength(t *testing.T) {
	u := partizan.NewUniverse(nil)
	g := switches(u, 30, 0)
	if text := g.String(); len(text) != 1<<20 || !strings.HasSuffix(text, "...") {
		t.Errorf("the text has %d bytes, and ends in %s", len(text), text[len(text)-9:])
	}
	// The last stop is 30 moves away. It is 2^30 - 1, or else 1 - 2^-30, which is born on day 31.
	if got, want := g.Birthday(), 30+1<<30-1; got != want {
		t.Errorf("got the birthday %d, want %d", got, want)
	}
	if got, want := switches(u, 30, 30).Birthday(), 30+31; got != want {
		t.Errorf("got the birthday %d, want %d", got, want)
	}
	if g = switches(u, 12, 3); must(u.Parse(ctx, g.String())) != g {
		t.Error("a long text was not read back")
	}
}

func FuzzParse(f *testing.F) {
	for want, others := range spellings {
		for _, text := range append(others, want) {
			f.Add(text)
		}
	}
	for text := range badTexts {
		f.Add(text)
	}
	// Arithmetic with a large nimber takes its square in time.
	slow := regexp.MustCompile(`[*∗]\d{4}`)
	f.Fuzz(func(t *testing.T, text string) {
		if slow.MatchString(text) {
			return
		}
		u := partizan.NewUniverse(&partizan.Options{MaxMemory: 1 << 20})
		g, err := u.Parse(ctx, text)
		if err != nil {
			if !errors.Is(err, cgt.ErrLimit) && !strings.Contains(err.Error(), "column") {
				t.Fatalf("the error %q gives no column", err)
			}
			return
		}
		other := partizan.NewUniverse(nil)
		if printed := g.String(); !strings.HasSuffix(printed, "...") && must(other.Parse(ctx, printed)) != must(other.Sum(ctx, g)) {
			t.Fatalf("%q is printed as %q, which is another value", text, printed)
		}
	})
}
