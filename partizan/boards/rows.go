package boards

// Reading the rows of a board as people type them.

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cgt/cgt"
)

const (
	free    = '.'
	blocked = '#'
)

var (
	sizePattern = regexp.MustCompile(`^(\d+)[\s\pZ]*[xX×][\s\pZ]*(\d+)$`)
	// Blank lines and a bar may stand at either end of a board, and a bar at either end of a line.
	boardEnds = regexp.MustCompile(`^([\s\pZ]*\n)?(\|)?|(\|[\s\pZ]*|\n[\s\pZ]*)$`)
	lineEnds  = regexp.MustCompile(`(\|[\t\pZ]*)?\n([\t\pZ]*\|)?`)
	paddedBar = regexp.MustCompile(`[\t\pZ]+\|[\t\pZ]+`)
)

func (r *gridRules) parse(text string) (string, error) {
	rows, err := r.rows(text)
	if err != nil {
		return "", err
	}
	for y, row := range rows {
		for x, mark := range []rune(row) {
			if !strings.ContainsRune(r.left+r.right+string(free)+string(blocked), mark) {
				return "", fmt.Errorf("row %d, column %d has %q; %s", y+1, x+1, mark, r.legend())
			}
		}
		if len(row) != len(rows[0]) {
			return "", fmt.Errorf("rows 1 and %d differ in length; fill the shorter with #", y+1)
		}
	}
	board := strings.Join(rows, "|")
	left, right := r.letters(board)
	board = strings.Map(func(mark rune) rune {
		switch {
		case strings.ContainsRune(r.left, mark):
			return rune(left)
		case strings.ContainsRune(r.right, mark):
			return rune(right)
		}
		return mark
	}, board)
	_, err = r.layOut(board)
	return board, err
}

// letters returns the first that a board has for each side. One with no piece follows the other's way of writing.
func (r *gridRules) letters(board string) (left, right byte) {
	if r.left == "" {
		return 0, 0
	}
	style := func(letters string) int {
		if at := strings.IndexAny(board, letters); at >= 0 {
			return 1 + strings.IndexByte(letters, board[at])
		}
		return 0
	}
	l, rt := style(r.left), style(r.right)
	return r.left[cmp.Or(l, rt, 1)-1], r.right[cmp.Or(rt, l, 1)-1]
}

// rows returns those of a text, without spaces.
func (r *gridRules) rows(text string) ([]string, error) {
	if size := sizePattern.FindStringSubmatch(strings.TrimSpace(text)); size != nil {
		return r.emptyRows(size[1], size[2])
	}
	if strings.TrimFunc(text, func(c rune) bool { return c == '|' || unicode.IsSpace(c) }) == "" {
		return nil, fmt.Errorf("it has no squares; %s", r.legend())
	}
	text = boardEnds.ReplaceAllString(text, "")
	if len(paddedBar.FindAllStringIndex(text, -1)) == strings.Count(text, "|") {
		text = paddedBar.ReplaceAllString(text, "|")
	}
	rows := strings.Split(lineEnds.ReplaceAllString(text, "|"), "|")
	if err := r.checkSpaces(rows, strings.Contains(text, "\n")); err != nil {
		return nil, err
	}
	for y, row := range rows {
		rows[y] = strings.Join(strings.Fields(row), "")
	}
	return rows, nil
}

// checkSpaces refuses any that could stand for squares.
func (r *gridRules) checkSpaces(rows []string, onLines bool) error {
	width := utf8.RuneCountInString
	indent := func(row string) int { return width(row) - width(strings.TrimLeftFunc(row, unicode.IsSpace)) }
	// Where a board has no sign for a free square, a space may be one.
	showsFree := slices.ContainsFunc(rows, func(row string) bool { return strings.ContainsRune(row, free) })
	aligned := onLines || !slices.ContainsFunc(rows, func(row string) bool { return width(row) != width(rows[0]) })
	for y, row := range rows {
		inner := strings.TrimSpace(row)
		words := strings.Fields(inner)
		// One space between every two squares only spreads them out.
		spread := showsFree && len(words) == width(strings.Join(words, "")) && width(inner) == 2*len(words)-1
		switch {
		case inner == "":
			return fmt.Errorf("row %d is blank, and could be a row of squares; leave it out, or write them with . or #", y+1)
		case len(words) > 1 && !spread,
			aligned && indent(row) != indent(rows[0]),
			inner != row && !showsFree && r.title != "clobber": // where free squares at the edge change nothing
			return fmt.Errorf("row %d has spaces that could be empty squares; leave them out, or write . for a free square and # for a blocked one", y+1)
		}
	}
	return nil
}

func (r *gridRules) emptyRows(rows, columns string) ([]string, error) {
	height, _ := strconv.Atoi(rows)
	width, _ := strconv.Atoi(columns)
	switch {
	case !r.startsEmpty:
		return nil, fmt.Errorf("%s does not start empty, so give its rows; %s", r.title, r.legend())
	case min(height, width) < 1:
		return nil, errors.New("a size is from 1x1 up")
	case max(height, width) > maxSquares:
		return nil, fmt.Errorf("%w: a size is from 1x1 up to %d squares", cgt.ErrLimit, maxSquares)
	}
	return slices.Repeat([]string{strings.Repeat(string(free), width)}, height), nil
}

func (r *gridRules) legend() string {
	text := `write rows joined by "|", with . for a free square and # for a blocked one`
	if r.left != "" {
		text += fmt.Sprintf(", %c for Left's pieces and %c for Right's", r.left[0], r.right[0])
	}
	return text
}
