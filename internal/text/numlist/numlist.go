// Package numlist reads whole numbers, and lists of them, as people type them.
//
// A number may be written 1000000, 1_000_000, 1e6, 1.5E+6, 1000000.0, 10^6 or 10**6, with
// a sign. In a list, spaces, commas or semicolons part the numbers, one of which may
// trail, and one pair of brackets may surround them.
package numlist

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cgt/cgt/internal/text/plain"
)

// Parse reads a list of numbers that are 0 or more. Only brackets make an empty list.
func Parse(text string) ([]int, error) { return List(text, Number) }

// List is [Parse] with each number read by read, such as [Int] or [Big].
func List[N any](text string, read func(word string) (N, error)) ([]N, error) {
	if Trim(text) == "" {
		return nil, errors.New("the text is empty")
	}
	return list(text, read, false)
}

// Set is [List] where a number's place means nothing. So none can be missing, and the text may be empty.
func Set[N any](text string, read func(word string) (N, error)) ([]N, error) {
	return list(text, read, true)
}

func list[N any](text string, read func(word string) (N, error), allowGaps bool) ([]N, error) {
	text, err := unbracket(Trim(text))
	if err != nil {
		return nil, err
	}
	var numbers []N
	items := strings.Split(strings.ReplaceAll(text, ";", ","), ",")
	for i, item := range items {
		words := strings.FieldsFunc(item, plain.IsSpace)
		if len(words) == 0 && i < len(items)-1 && !allowGaps {
			return nil, fmt.Errorf("number %d is missing before a comma or semicolon", len(numbers)+1)
		}
		for _, word := range words {
			if len(numbers) > 0 && len(word) == 3 && word[0] == '0' && isDigits(word) {
				return nil, refuse(word, errThousands)
			}
			n, err := read(word)
			if err != nil {
				return nil, err
			}
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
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
