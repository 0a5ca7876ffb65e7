package notation

// What the command needs to know of an expression besides its value.

import (
	"context"
	"regexp"
	"strings"

	"github.com/cgt/cgt/internal/conway"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/text/plain"
)

// A Board is a term such as toads(T.F), as it was written.
type Board struct{ Rules, Text string }

// An Outline is the structure of an expression.
type Outline struct {
	Summands []Summand
	Boards   []Board // at any depth
	// BareBars says that the whole is a game with no braces, such as 3|1.
	BareBars bool
	// Lookalikes are the sums that look like powers or products, such as 10^6 and 2*3.
	Lookalikes []string

	starts []int // of the summands after the first, with their signs
	spans  map[int]boardSpan
}

// A Summand is one of the games that an expression adds up.
type Summand struct {
	Text    string // an expression of its own
	Board   *Board // if it is one, or the negative of one
	Negated bool
}

type boardSpan struct {
	Board
	end int
}

// ReadOutline checks an expression and does no arithmetic. IsRules tells which names start a board.
func ReadOutline(ctx context.Context, text string, isRules func(name string) bool) (*Outline, error) {
	o := &Outline{spans: map[int]boardSpan{}}
	err := job.Run(ctx, job.Config{}, func(j *job.Job) {
		p := parser{scanner: scanner{text: text, poll: j.Poll}, job: j, run: func(step) {}, outline: o}
		p.board = func(b Board) (conway.Value, bool) { return conway.Value{}, isRules(b.Rules) }
		p.read()
	})
	if err != nil {
		return nil, err
	}
	if o.BareBars {
		o.starts = nil
	}
	start := 0
	for _, end := range append(o.starts, len(text)) {
		o.Summands = append(o.Summands, o.summand(text[:end], start))
		start = end
	}
	return o, nil
}

// summand returns the one that runs from an offset to the end of the text.
func (o *Outline) summand(text string, start int) Summand {
	s := Summand{Text: text[start:]}
	if start > 0 {
		s.Text = "0" + s.Text // a sign between terms is looser than one before a term
	}
	signs := scanner{text: strings.TrimRightFunc(text, plain.IsSpace), offset: start, poll: func() {}}
	negated := false
	for signs.skipSpace(); !signs.takeSwitchSign(); signs.skipSpace() {
		if signs.takeAny(minusSigns) {
			negated = !negated
		} else if !signs.take("+") {
			if span, found := o.spans[signs.offset]; found && span.end == len(signs.text) {
				s.Board, s.Negated = &span.Board, negated
			}
			break
		}
	}
	return s
}

// noteBoard records the board that began at an offset and has just ended.
func (p *parser) noteBoard(start int, b Board) {
	if p.outline != nil {
		p.outline.Boards = append(p.outline.Boards, b)
		p.outline.spans[start] = boardSpan{b, p.offset}
	}
}

var powerOrProduct = regexp.MustCompile(`^(\^-?|\*)\d+`)

// noteLookalike records the number or the closing bracket from an offset up to here, if ^n or *n follows it.
func (p *parser) noteLookalike(start int) {
	if p.outline == nil || start == p.offset {
		return
	}
	if rest := powerOrProduct.FindString(p.text[p.offset:]); rest != "" {
		p.outline.Lookalikes = append(p.outline.Lookalikes, p.text[start:p.offset]+rest)
	}
}

type boardsKey[V any] struct{}

// WithBoards returns a context under which package partizan parses boards as terms with these values.
func WithBoards[V any](ctx context.Context, values map[Board]V) context.Context {
	return context.WithValue(ctx, boardsKey[V]{}, values)
}

// BoardsIn returns what WithBoards was given, or nil.
func BoardsIn[V any](ctx context.Context) map[Board]V {
	values, _ := ctx.Value(boardsKey[V]{}).(map[Board]V)
	return values
}
