package cgttest

import (
	"fmt"
	"slices"
)

func (c *checker[S]) key(s S) S {
	if c.Representative == nil {
		return s
	}
	return c.Representative(s)
}

func (c *checker[S]) keys(positions []S) map[S]bool {
	keys := make(map[S]bool, len(positions))
	for _, s := range positions {
		keys[c.key(s)] = true
	}
	return keys
}

func (c *checker[S]) checkRepresentative(s S) error {
	key := c.key(s)
	switch err := checkEqual(key); {
	case err != nil:
		return err
	case c.key(s) != key:
		return fault(s, "Representative must answer the same twice")
	case key == s:
		return nil
	}
	if next := c.key(key); next != key {
		return fault(s, fmt.Sprintf("Representative must map equivalent positions to one, but gives %s for this and %s for that", show(key), show(next)))
	}
	own := c.answers[s]
	other, err := c.ask(key, 0)
	if err != nil {
		return err
	}
	if own.ending() != other.ending() {
		return fault(s, fmt.Sprintf("Representative must keep Over, but this is %s and its representative %s is %s", own.ending(), show(key), other.ending()))
	}
	for _, pair := range [][2][]S{{own.moves, other.moves}, {other.moves, own.moves}} {
		matched := c.keys(pair[1])
		if i := slices.IndexFunc(pair[0], func(move S) bool { return !matched[c.key(move)] }); i >= 0 {
			return fault(s, fmt.Sprintf("Representative must keep the moves, but of this and its representative %s only one has a move equivalent to %s",
				show(key), show(pair[0][i])))
		}
	}
	return nil
}
