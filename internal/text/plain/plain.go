// Package plain makes users' text safe to show.
package plain

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const briefRunes = 200

// Line returns text with its control characters and invalid bytes spelt as Go
// escapes, so that it stays on one line and cannot command a terminal.
func Line(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if char := text[:size]; unicode.IsGraphic(r) && utf8.ValidString(char) {
			b.WriteString(char)
		} else {
			quoted := strconv.QuoteToASCII(char)
			b.WriteString(quoted[1 : len(quoted)-1])
		}
		text = text[size:]
	}
	return b.String()
}

// Drawing is Line for a text of many lines, such as a board. It keeps line ends, tabs and colours.
func Drawing(text string) string {
	var b strings.Builder
	for {
		at := strings.IndexAny(text, "\n\r\t\x1b")
		if at < 0 {
			return b.String() + Line(text)
		}
		end := at + 1
		parameters, isCommand := strings.CutPrefix(text[at:], "\x1b[")
		rest, isColour := strings.CutPrefix(strings.TrimLeft(parameters, "0123456789;"), "m")
		switch {
		case isCommand && isColour:
			end = len(text) - len(rest)
		case text[at] == '\x1b', text[at] == '\r' && !strings.HasPrefix(text[end:], "\n"):
			at = end
		}
		b.WriteString(Line(text[:at]) + text[at:end])
		text = text[end:]
	}
}

// Brief is Line of the start of text, with "..." for any rest.
func Brief(text string) string {
	runes := 0
	for at := range text {
		if runes++; runes > briefRunes {
			return Line(text[:at]) + "..."
		}
	}
	return Line(text)
}

// IsSpace reports whether r shows as nothing: white space of any kind, a byte
// order mark or a zero-width space.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }
