// Package numlist reads whole numbers, and lists of them, as people type them.
package numlist

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/cgt/cgt/internal/text/plain"
)

// Parse reads numbers that are 0 or more. Spaces, commas or semicolons part them,
// one of which may trail, and one pair of brackets may surround them. Only
// brackets make an empty list.
func Parse(text string) ([]int, error) {
	text = strings.TrimFunc(strings.Map(Narrow, text), plain.IsSpace)
	if text == "" {
		return nil, errors.New("the text is empty")
	}
	text, err := unbracket(text)
	if err != nil {
		return nil, err
	}
	var numbers []int
	items := strings.Split(strings.ReplaceAll(text, ";", ","), ",")
	for i, item := range items {
		words := strings.FieldsFunc(item, plain.IsSpace)
		if len(words) == 0 && i < len(items)-1 {
			return nil, fmt.Errorf("number %d is missing before a comma or semicolon", len(numbers)+1)
		}
		for _, word := range words {
			if len(numbers) > 0 && len(word) == 3 && word[0] == '0' {
				return nil, fmt.Errorf("%q looks like a group of thousands; write large numbers without separators", word)
			}
			n, err := Number(word)
			if err != nil {
				return nil, err
			}
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
}

func isDigits(word string) bool {
	word = strings.TrimPrefix(word, "+")
	return word != "" && strings.Trim(word, "0123456789") == ""
}

// Number reads one number that is 0 or more, in decimal digits.
func Number(word string) (int, error) {
	if !isDigits(word) {
		if isDigits(strings.TrimLeft(word, "-−–")) {
			return 0, fmt.Errorf("%.40q is negative", word)
		}
		return 0, fmt.Errorf("%.40q is not a whole number", word)
	}
	n, err := strconv.Atoi(word)
	if err != nil {
		return 0, fmt.Errorf("%.40q is too large; the largest is %d", word, math.MaxInt)
	}
	return n, nil
}

func unbracket(text string) (string, error) {
	for _, pair := range []string{"[]", "()", "{}"} {
		inner, opened := strings.CutPrefix(text, pair[:1])
		inner, closed := strings.CutSuffix(inner, pair[1:])
		switch {
		case opened && closed:
			return inner, nil
		case opened || closed && !strings.ContainsAny(text[:1], "({"):
			return "", fmt.Errorf("the brackets %s do not match", pair)
		}
	}
	return text, nil
}

// Narrow maps the full-width forms of East Asian keyboards to ASCII.
func Narrow(r rune) rune {
	if '！' <= r && r <= '～' {
		return r - '！' + '!'
	}
	return r
}
