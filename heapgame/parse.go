package heapgame

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/heapseq"
	"github.com/cgt/cgt/internal/text/numlist"
	"github.com/cgt/cgt/internal/text/plain"
)

const longestCode = 1000

const grundy = "grundy"

// codes has the octal code of each named game. Grundy's game is 4. with unequal parts.
var codes = map[string]string{
	"kayles": "0.77", "dawson-chess": "0.137", "dawson-kayles": "0.07", "officers": "0.6", "treblecross": "0.007", grundy: "4.",
}

// Parse reads the rules of a game, ignoring space around them:
//
//   - an octal code as books print it, of up to 1000 digits after the point:
//     "0.77", ".77", "·77", "0·77", "0,77", "4.3", "4."
//   - a subtraction set, as for [Subtraction]: "{1,3,4}", "S(1, 3, 4)"
//   - a name, in any case: kayles, dawson-chess, dawson-kayles, officers, treblecross, grundy
func Parse(text string) (Rules, error) {
	text = numlist.Trim(text)
	set := strings.TrimLeftFunc(strings.TrimPrefix(strings.ToUpper(text), "S"), plain.IsSpace)
	switch {
	case text == "":
		return Rules{}, errors.New("heapgame: the text is empty; give a code such as 0.77, a set such as {1,3,4} or a name such as kayles")
	case strings.IndexAny(set, "{([") == 0:
		takes, err := numlist.Parse(set)
		if err != nil {
			return Rules{}, fmt.Errorf("heapgame: cannot read the subtraction set: %w", err)
		}
		return Subtraction(takes...)
	case strings.IndexFunc(text, unicode.IsLetter) == 0:
		return parseName(text)
	}
	return parseCode(text)
}

func parseName(text string) (Rules, error) {
	// "Dawson's chess" and "Grundy's game" are names too.
	words := strings.FieldsFunc(strings.NewReplacer("'s", "", "’s", "").Replace(strings.ToLower(text)), func(r rune) bool {
		return r == '-' || r == '_' || plain.IsSpace(r)
	})
	name := strings.TrimSuffix(strings.Join(words, "-"), "-game")
	code, ok := codes[name]
	if !ok {
		return Rules{}, fmt.Errorf("heapgame: unknown game %.40q; the known names are %s", text, strings.Join(slices.Sorted(maps.Keys(codes)), ", "))
	}
	r, err := parseCode(code)
	if name == grundy {
		r.game.Unequal = true
		r.text = grundy
	}
	return r, err
}

func parseCode(text string) (Rules, error) {
	whole, digits, ok := strings.Cut(strings.NewReplacer("·", ".", "⋅", ".", "•", ".", "∙", ".", ",", ".").Replace(text), ".")
	switch {
	case !ok:
		return Rules{}, fmt.Errorf("heapgame: %.40q has no point; write an octal code as 0.77, and a subtraction set as {1,3,4}", text)
	case whole != "" && whole != "0" && whole != "4":
		return Rules{}, fmt.Errorf("heapgame: an octal code has 0 or 4 before the point, not %.40q; write a subtraction set as {1,3,4}", whole)
	case whole == "" && digits == "":
		return Rules{}, errors.New("heapgame: the octal code has no digit")
	case len(digits) > longestCode:
		return Rules{}, fmt.Errorf("%w: the octal code has more than %d digits after the point", cgt.ErrLimit, longestCode)
	}
	whole = cmp.Or(whole, "0")
	r := Rules{text: whole + "." + strings.TrimRight(digits, "0")}
	for tokens, digit := range whole + digits {
		if digit < '0' || digit > '7' {
			return Rules{}, fmt.Errorf("heapgame: %q is not an octal digit, 0 to 7", digit)
		}
		if digit != '0' {
			r.game.Takes = append(r.game.Takes, heapseq.Take{Tokens: tokens, Leaves: uint8(digit - '0')})
		}
	}
	return r, nil
}
