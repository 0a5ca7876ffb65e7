package main

// Positions in Forsyth-Edwards Notation, and moves in long algebraic notation.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const letters = "PNBRQK"

// kindOf returns the kind of a capital letter, or 0.
func kindOf(letter rune) man { return man(strings.IndexRune(letters, letter)+1) * pawn }

func (m man) letter() string { return letters[m.kind()/pawn-1:][:1] }

func squareName(sq int) string { return fmt.Sprintf("%c%d", 'a'+sq%8, 1+sq/8) }

var (
	// A FEN may be pasted in quotes, as a tag of PGN, or from an address, where it has _ for a space.
	wrapping = regexp.MustCompile(`(?i)^[^\pL\pN]*fen\b:?|[\pZ\pC"'“”‘’\[\]_]`)
	symbols  = strings.NewReplacer("–", "-", "—", "-", "−", "-",
		"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "P", "♚", "k", "♛", "q", "♜", "r", "♝", "b", "♞", "n", "♟", "p")
	// After the turn come the rights to castle, the square for en passant and two counts of moves. Any may be left out.
	lastFields = regexp.MustCompile(`^(?: (?:([KQkq]+)|-+))?(?: ?(?:[a-hA-H][36]|-))?(?: \d+){0,2}$`)
)

// parseFEN returns the legal position that a FEN describes.
func parseFEN(text string) (p position, err error) {
	fields := strings.Fields(wrapping.ReplaceAllString(symbols.Replace(text), " "))
	turn := slices.IndexFunc(fields, func(field string) bool {
		return slices.Contains([]string{"w", "white", "b", "black"}, strings.ToLower(field))
	})
	if turn < 1 {
		return p, errors.New("a FEN needs the board, and then w or b for the side to move")
	}
	men, err := parseBoard(strings.Join(fields[:turn], ""))
	if err != nil {
		return p, err
	}
	if p, err = arrange(men); err != nil {
		return p, err
	}
	if strings.EqualFold(fields[turn][:1], "b") {
		p.turn = black
	}
	rest := strings.Join(append([]string{""}, fields[turn+1:]...), " ")
	match := lastFields.FindStringSubmatch(rest)
	switch {
	case match == nil:
		return p, fmt.Errorf("%.40q is not the end of a FEN, such as - - 0 1", rest[1:])
	case p.canCastle(match[1]):
		return p, errors.New("a side may still castle, which these rules lack; put - for the rights")
	case !p.legal():
		return p, errors.New("the side that is not to move is in check")
	}
	return p, nil
}

// parseBoard returns the men of a FEN's first field.
func parseBoard(board string) (men []man, err error) {
	ranks := strings.Split(strings.Trim(board, "/"), "/")
	if len(ranks) != 8 {
		return nil, fmt.Errorf("the board has %d ranks, and must have 8 with / between them", len(ranks))
	}
	for i, text := range ranks {
		rank, file := 7-i, 0
		for _, r := range text {
			if '1' <= r && r <= '8' {
				file += int(r - '0')
				continue
			}
			m := kindOf(r)
			if 'a' <= r && r <= 'z' && kindOf(unicode.ToUpper(r)) != 0 {
				m = black | kindOf(unicode.ToUpper(r))
			}
			if m == 0 {
				return nil, fmt.Errorf("rank %d has %q, which is neither one of %s nor a count from 1 to 8", rank+1, r, letters)
			}
			men = append(men, m.on(8*rank+file%8))
			file++
		}
		if file != 8 {
			return nil, fmt.Errorf("rank %d has %d squares, and must have 8", rank+1, file)
		}
	}
	return men, nil
}

// arrange returns the position of some men, with White to move.
func arrange(men []man) (p position, err error) {
	var kings [2]int
	var others []man
	for _, m := range men {
		switch {
		case m.kind() == king:
			kings[m.colour()/black]++
			p.men[m.colour()/black] = m
		case m.kind() == pawn && onLastRank(m.square()):
			return p, fmt.Errorf("a pawn cannot stand on %s", squareName(m.square()))
		default:
			others = append(others, m)
		}
	}
	if kings != [2]int{1, 1} {
		return p, errors.New("each side needs one king: K for White and k for Black")
	}
	if len(men) > len(p.men) {
		return p, fmt.Errorf("the board has %d men, and may have at most %d", len(men), len(p.men))
	}
	copy(p.men[2:], others)
	p.sort()
	return p, nil
}

// canCastle reports whether one of some rights has its king and rook at home. Editors often leave in those that have not.
func (p *position) canCastle(rights string) bool {
	corners := map[rune]man{'K': white | rook | 7, 'Q': white | rook, 'k': black | rook | 63, 'q': black | rook | 56}
	return strings.ContainsFunc(rights, func(right rune) bool {
		corner := corners[right]
		return slices.Contains(p.men[:], corner) && p.king(corner.colour()).square() == corner.square()&56|4
	})
}

// String returns the position's FEN.
func (p position) String() string {
	board := []byte(strings.Repeat("11111111/", 8))
	for _, m := range p.men {
		if at := 9*(7-m.square()/8) + m.square()%8; m.is(white) {
			board[at] = m.letter()[0]
		} else if m != 0 {
			board[at] = strings.ToLower(m.letter())[0]
		}
	}
	text := string(board[:len(board)-1])
	for n := 8; n > 1; n-- {
		text = strings.ReplaceAll(text, strings.Repeat("1", n), fmt.Sprint(n))
	}
	return fmt.Sprintf("%s %c - - 0 1", text, "wb"[p.turn/black])
}

// moveName returns a name such as Qd1-d5+ or e7xd8=Q# for the move from one position to the next.
func moveName(p, next position) string {
	var from, to man
	for i := range p.men {
		if p.men[i].is(p.turn) && !slices.Contains(next.men[:], p.men[i]) {
			from = p.men[i]
		}
		if next.men[i].is(p.turn) && !slices.Contains(p.men[:], next.men[i]) {
			to = next.men[i]
		}
	}
	name := strings.TrimPrefix(from.letter(), "P") + squareName(from.square()) + "-" + squareName(to.square())
	if p.occupied()&to.bit() != 0 {
		name = strings.Replace(name, "-", "x", 1)
	}
	if to.kind() != from.kind() {
		name += "=" + to.letter()
	}
	switch {
	case !next.inCheck(next.turn):
		return name
	case len(chess{}.AppendMoves(nil, next)) > 0:
		return name + "+"
	}
	return name + "#"
}
