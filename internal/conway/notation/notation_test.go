package notation

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/job"
)

func parse(u *conway.Universe, text string) (v conway.Value, err error) {
	err = u.Do(context.Background(), func() { v = u.Value(Parse(u, text)) })
	return v, err
}

// spellings has the text that Format gives, and others of the same value.
var spellings = map[string][]string{
	"0":           {"{|}", "|", "-0", "*0", "^0", "{ | }", "{||}", "+-(-1)", "{*|*}", "^ - ^", "\ufeff 0\r\n"},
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
	"+-(^^)":      {"+-^^", "{^^|vv}"},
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
	u := conway.NewUniverse(0, nil)
	for want, others := range spellings {
		for _, text := range append(others, want) {
			if g, err := parse(u, text); err != nil || Format(g) != want {
				t.Errorf("Parse(%q) = %v, %v; want %s", text, Format(g), err, want)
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
	u := conway.NewUniverse(0, nil)
	for text, column := range badTexts {
		_, err := parse(u, text)
		if message := fmt.Sprint(err); !strings.Contains(message, fmt.Sprintf("column %d)", column)) || !strings.Contains(message, "expected") || strings.Contains(message, "\x1b") {
			t.Errorf("Parse(%q) gave the error %q, want one at column %d", text, err, column)
		}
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
		u := conway.NewUniverse(1<<20, nil)
		g, err := parse(u, text)
		if err != nil {
			if !errors.Is(err, job.ErrLimit) && !strings.Contains(err.Error(), "column") {
				t.Fatalf("the error %q gives no column", err)
			}
			return
		}
		printed := Format(g)
		back, err := parse(u, printed)
		if !strings.HasSuffix(printed, cutMark) && back != g && !errors.Is(err, job.ErrLimit) {
			t.Fatalf("%q is printed as %q, which reads as %q, %v", text, printed, Format(back), err)
		}
	})
}
