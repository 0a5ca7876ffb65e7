package plain_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/cgt/cgt/internal/text/plain"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"":             "",
		`"é" \ ↑ 象`:    `"é" \ ↑ 象`,
		"a\r\nb\t":     `a\r\nb\t`,
		"\x1b[2J":      `\x1b[2J`,
		"\xff\ufffd":   `\xff` + "\ufffd",
		"\u202eturned": `\u202eturned`,
	} {
		if got := plain.Line(text); got != want {
			t.Errorf("Line(%q) is %q, want %q", text, got, want)
		}
	}
}

func TestDrawing(t *testing.T) {
	for text, want := range map[string]string{
		"a\tb\r\nc\n":         "a\tb\r\nc\n",
		"\x1b[1;31mred\x1b[m": "\x1b[1;31mred\x1b[m",
		"a\rb\a\x1b[2J\x1b":   `a\rb\a\x1b[2J\x1b`,
		"\n1m":                "\n1m",
	} {
		if got := plain.Drawing(text); got != want {
			t.Errorf("Drawing(%q) is %q, want %q", text, got, want)
		}
	}
}

func TestBrief(t *testing.T) {
	longest := strings.Repeat("é", 200)
	for text, want := range map[string]string{"a\n": `a\n`, longest: longest, longest + "é": longest + "..."} {
		if got := plain.Brief(text); got != want {
			t.Errorf("Brief(%q) is %q, want %q", text, got, want)
		}
	}
}

func FuzzLine(f *testing.F) {
	f.Add("a\x1b\xff\u2028é")
	f.Fuzz(func(t *testing.T, text string) {
		line := plain.Line(text)
		if !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsGraphic(r) }) || plain.Line(line) != line {
			t.Errorf("%q is shown as %q", text, line)
		}
	})
}
