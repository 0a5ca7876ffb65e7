package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strconv"

	"github.com/cgt/cgt/heapgame"
)

const shownValues = 100

// A survey is a sequence on its way to --to. If it is stopped, it prints what it has.
type survey struct {
	*heapInvocation
	*heapgame.Sequence
	stopped error
}

// printValues is cgt heap without heaps.
func (c *heapInvocation) printValues(ctx context.Context) error {
	q, err := c.compute(ctx, 0)
	s := &survey{heapInvocation: c, Sequence: q, stopped: err}
	switch {
	case c.bfile:
		err = c.printList("", "", "", s.stream(ctx, func(n, value int) string { return strconv.Itoa(n) + " " + strconv.Itoa(value) + "\n" }))
	case c.json:
		err = s.printJSON(ctx)
	default:
		err = s.printSummary(ctx)
	}
	return cmp.Or(err, s.stopped)
}

// stream yields text for each heap, computing as it goes.
func (s *survey) stream(ctx context.Context, text func(n, value int) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for n := s.from.int(); n >= 0 && n <= s.to.int(); n++ {
			if _, ok := s.At(n); !ok && s.stopped == nil {
				s.stopped = s.advance(ctx, n)
			}
			// After an interrupt, the values that were computed still go out, but not those of a period, which never end.
			value, ok := s.At(n)
			if !ok || n >= s.Len() && ctx.Err() != nil || !yield(text(n, value)) {
				return
			}
		}
	}
}

// advance shows what is printed so far, and computes heap n and some more.
func (s *survey) advance(ctx context.Context, n int) error {
	if err := s.flush(); err != nil {
		return err
	}
	return s.Extend(ctx, n+min(n/2+1000, s.to.int()-n))
}

func (s *survey) printJSON(ctx context.Context) error {
	if err := s.printList(`{"values":[`, ",", "]", s.stream(ctx, func(_, value int) string { return strconv.Itoa(value) })); err != nil {
		return err
	}
	if p, ok := s.Period(); ok {
		return s.print(fmt.Sprintf(`,"period":{"start":%d,"length":%d}}`+"\n", p.Start, p.Length))
	}
	return s.print(`,"period":null}` + "\n")
}

func (s *survey) printSummary(ctx context.Context) error {
	from := s.from.int()
	s.stopped = s.Extend(ctx, s.to.int())
	if s.Len() == 0 {
		return nil
	}
	var first []int
	for i := range min(s.to.int()-from, shownValues-1) + 1 {
		if value, ok := s.At(from + i); ok {
			first = append(first, value)
		}
	}
	text := ""
	if first != nil {
		text = fmt.Sprintf("Values of heaps %d to %d: %s\n", from, from+len(first)-1, spaced(first))
	}
	if p, ok := s.Period(); ok {
		return s.print(text + fmt.Sprintf("Period %d from heap %d on, proved.\n", p.Length, p.Start))
	}
	largest, at := 0, 0
	for n := range s.Len() {
		if value, _ := s.At(n); value > largest {
			largest, at = value, n
		}
	}
	return s.print(text + fmt.Sprintf("No period is proved up to heap %d. The largest value is %d, at heap %d.\n", s.Len()-1, largest, at))
}
