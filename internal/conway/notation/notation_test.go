package notation

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/testkit"
)

func parse(u *conway.Universe, text string) (v conway.Value, err error) {
	err = u.Do(context.Background(), func() { v = u.Value(Parse(u, text, nil)) })
	return v, err
}

func format(v conway.Value) string {
	text, _ := Format(v)
	return text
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

// readings has texts, each with a plainer one of the same value.
var readings = map[string]string{
	"+1": "1", "1 + + 2": "3", "{+1|+0}": "{1|0}", "1e3": "1000", "1_000": "1000", "1.5E+3": "1500", "25e-2": "1/4", "1e3/16": "125/2", "*1_0": "*10",
	"*^": "^*", "1*v": "1v*", "*2^3": "^3*2", "{1|0}*": "{1*|*}", "(1|0)^*2": "{1|0} + ^*2", "Tiny*": "Tiny + *", "Tiny(2)*": "Tiny(2) + *",
	"-{1|0}^": "-{1|0} - ^", "+-{2|1}^": "+-{2|1} + ^", "+-(1,2)*": "+-2*",
	"{·|·}": "0", "{ 0 | · }": "1", "{.|0}": "-1", "{∅|∅}": "0", "{3|2‖0}": "{3|2||0}", "5|4‖3‖|2": "5|4||3|||2", "⋆": "*", "↑⋆2": "^*2",
	"↑²": "^<2>", "↑¹⁰*": "^<10>*", "↓²": "v<2>", "↓₂": "v<2>",

	"3.^": "^3", "3·↑": "^3", "3 . ^": "^3", "3.{2|0}": "{4|2}", "2·3": "6", "10·5": "50", "(1/2).(1*)": "{1|*}",
	"1/2.^": "(1/2).(^)", "1.5.^": "(3/2).(^)", "-2.^": "vv", "2.-^": "vv", "2.^*": "^^", "2.Tiny": "Tiny + Tiny", "^.2": "(^).(2)",
	"1:-1": "1/2", "*:1": "^*", "-1:1": "-1/2", "-*:1": "^*", "- 1:1": "-1/2", "2-1:1": "0", "1:-1:1": "(1:-1):1", "1:2.^": "1:^^", "2.^:1": "^^:1",
	"+-1:1": "(+-1):1", "2+-1:1": "2 + +-2", "2+-1.^": "2 + +-(^)", "{1:1|2.-1}": "+-2",

	"Heat(*, 2)": "+-2", "hEAT ( * , 2 )": "+-2", "*.Heat(2)": "+-2", "1*.Heat(1)": "{2|0}", "-^.Heat(2)": "-Heat(^, 2)", "2Tiny(2).Mean": "2",
	"Heat((1|0), 1)": "{2|-1}", "*.Heat(1|0)": "Heat(*, {1|0})", "*.Heat(1).Cool(1)": "*", "Heat(*, 1)*": "+-1*", "2·Heat(*, 1)": "0",
	"Cool({5|1}, 1)": "{4|2}", "{5|1}.Freeze": "3*", "Freeze(1/2)": "1/2", "{5|1}.Temperature()": "2", "^3*.AtomicWeight": "3",
	"Overheat(1/2, 1, 1)": "{1|0}", "1/2.Overheat(1*, 1)": "{1|*}", "Reduce(1*)": "1", "{1*|0}.ReducedCanonicalForm": "{1|0}", "{1|0}.CanonicalForm + 1": "{2|1}",
	"^.Pow(2)": "^<2>", "v.Pow(3)": "v<3>", "^.PowTo(3)": "^[3]", "Tiny.PowTo(2)": "{Tiny|{0|-1}}", "3.NortonProduct(^)": "^3",
}

func TestReadings(t *testing.T) {
	u := conway.NewUniverse(0, nil)
	for text, plainer := range readings {
		got, err := parse(u, text)
		if want, wantErr := parse(u, plainer); got != want || err != nil || wantErr != nil {
			t.Errorf("Parse(%q) = %v, %v; want %v, %v", text, format(got), err, format(want), wantErr)
		}
	}
	for text, advice := range map[string]string{"2*{1|0}": "2.{1|0}", "3 * (1|0)": "3 . (1|0)", "3*v": "3.^", "1.Heat()": "Heat(g, t) or g.Heat(t)"} {
		if _, err := parse(u, text); !strings.Contains(fmt.Sprint(err), advice) {
			t.Errorf("Parse(%q) gave the error %q, which does not suggest %s", text, err, advice)
		}
	}
}

// The file has generated texts, each with what the first release of this package printed for it.
func TestReleasedTextKeepsItsMeaning(t *testing.T) {
	u := conway.NewUniverse(0, nil)
	for line := range strings.Lines(string(testkit.Must(os.ReadFile("testdata/released.tsv")))) {
		text, want, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if g, err := parse(u, text); err != nil || format(g) != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, format(g), err, want)
		}
	}
}

func TestOutline(t *testing.T) {
	for text, want := range map[string]string{
		"1 + 2-3 +-4":            "[1 ][0+ 2][0-3 ][0+-4]",
		"1 + 2|0":                "[1 + 2|0] bare",
		"-toads(T.) - -toads()":  "[-toads(T.) ]-T.[0- -toads()]+",
		"+-toads(T) + toads(F)*": "[+-toads(T) ][0+ toads(F)*]",
		"{10^6|2*3} + ^*2":       "[{10^6|2*3} ][0+ ^*2] 10^6 2*3",
	} {
		o := testkit.Must(ReadOutline(t.Context(), text, func(name string) bool { return name == "toads" }))
		got := ""
		for _, s := range o.Summands {
			got += "[" + s.Text + "]"
			if s.Board != nil {
				got += map[bool]string{false: "+", true: "-"}[s.Negated] + s.Board.Text
			}
		}
		if o.BareBars {
			got += " bare"
		}
		testkit.Equal(t, text, strings.Join(append([]string{got}, o.Lookalikes...), " "), want)
	}
}

func TestSpellings(t *testing.T) {
	u := conway.NewUniverse(0, nil)
	for want, others := range spellings {
		for _, text := range append(others, want) {
			if g, err := parse(u, text); err != nil || format(g) != want {
				t.Errorf("Parse(%q) = %v, %v; want %s", text, format(g), err, want)
			}
		}
	}
}

// badTexts has the column of each one's error.
var badTexts = map[string]int{
	"": 1, "  ": 3, "1/3": 1, "0.1": 1, "1/0": 1, "⅓": 1, "1/": 3, "1.": 3, "1/-2": 3, "1/2x": 4, "½x": 2, "1e": 2, "1e-1": 1, "1_": 2, "1__0": 2,
	"{1|0}}": 6, "{1|0|2}": 5, "1||2|3||4": 7, "{0| |1}": 5, "{1|0": 5, "{1|0)": 5, "(1": 3, "()": 2, "{}": 2, "{1}": 3,
	"1,2": 4, "(1,2)": 5, "{1,|0}": 4, "{,1|0}": 2, "{1|0,}": 6, "1 2": 3, "1 +": 4, "+": 2, "-": 2,
	"1/2 ^": 5, "^ *": 3, "* 2": 3, "1 / 2": 3, "**": 2, "*^*": 3, "^v": 2, "^^3": 3, "+ -1": 1, "+-()": 4, "{1|0}{1|0}": 6,
	"Tiny(": 6, "Tiny()": 6, "Tiny(1,2)": 9, "Tiny2": 5, "^[": 3, "^[2>": 4, "^<0>": 3, "\xff": 1, "1\x1b[2J": 2,
	"2*{1|0}": 3, "2 * 3": 3, "3*^": 2, "1/2.5": 4, "3 .5": 3, "0·5": 2, "1:": 3, ":1": 1, "2..^": 3, "{·,1|0}": 2, "{1|0}Tiny": 6, "^⁰": 2,
	"Heat": 1, "Heat(1)": 1, "1.Heat(*, 1)": 3, "Heat(1|0, 1)": 1, "Reduce()": 1, "Reduce(1": 9, "2Heat(*, 1)": 2, "toads(T.F)": 1,
	"Cool(1, -1)": 1, "1.Cool(*)": 3, "AtomicWeight(1)": 1, "*2.Pow(2)": 4, "^.Pow(0)": 3, "^.PowTo(1/2)": 3,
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
	for text := range readings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		u := conway.NewUniverse(1<<20, nil)
		var g conway.Value
		// Short text can ask for long arithmetic.
		err := u.Do(testkit.StopAtPoll(200_000), func() { g = u.Value(Parse(u, text, nil)) })
		if errors.Is(err, context.Canceled) {
			return
		}
		if outline, outlineErr := ReadOutline(t.Context(), text, func(string) bool { return false }); err == nil {
			checkSummands(t, u, g, testkit.Must(outline, outlineErr))
		}
		if err != nil {
			if !errors.Is(err, job.ErrLimit) && !strings.Contains(err.Error(), "column") {
				t.Fatalf("the error %q gives no column", err)
			}
			return
		}
		printed := format(g)
		back, err := parse(u, printed)
		if !strings.HasSuffix(printed, cutMark) && back != g && !errors.Is(err, job.ErrLimit) {
			t.Fatalf("%q is printed as %q, which reads as %q, %v", text, printed, format(back), err)
		}
	})
}

func checkSummands(t *testing.T, u *conway.Universe, want conway.Value, o *Outline) {
	sum := "0"
	for _, s := range o.Summands {
		sum += " + (" + s.Text + ")"
	}
	if got, err := parse(u, sum); got != want && !errors.Is(err, job.ErrLimit) {
		t.Fatalf("the summands %s give %v, %v; want %s", sum, format(got), err, format(want))
	}
}
