package main

import (
	"strconv"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/text/numlist"
)

// integer is a flag for any whole number.
type integer int

func (v *integer) Type() string   { return "N" }
func (v *integer) String() string { return strconv.Itoa(int(*v)) }

func (v *integer) Set(text string) error {
	n, err := numlist.Int(text)
	*v = integer(n)
	return err
}

// natural is a flag for a number from 0 up.
type natural struct{ integer }

func (v *natural) Set(text string) error {
	n, err := numlist.Number(text)
	v.integer = integer(n)
	return err
}

func (v *natural) int() int { return int(v.integer) }

// integers is a flag for a list. The first use replaces the default, and later ones add to it.
type integers struct {
	numbers []int
	used    bool
}

func (v *integers) Type() string   { return "N,N..." }
func (v *integers) String() string { return strings.ReplaceAll(spaced(v.numbers), " ", ",") }

func (v *integers) Set(text string) error {
	numbers, err := numlist.Set(text, numlist.Int)
	if !v.used {
		v.numbers = nil
	}
	v.used = true
	v.numbers = append(v.numbers, numbers...)
	return err
}

// size is a flag for an amount of memory.
type size struct {
	text  string
	bytes int64 // 0 for the library's default
}

func (v *size) Type() string   { return "SIZE" }
func (v *size) String() string { return v.text }

func (v *size) Set(text string) (err error) {
	v.text = text
	v.bytes, err = numlist.Bytes(text)
	return err
}

func (c *invocation) declareMaxMemory() *size {
	limit := &size{text: "4GiB"}
	c.flags.Var(limit, "max-memory", "stop rather than hold more than this")
	return limit
}

// parseHeaps reads heaps from one argument or several.
func parseHeaps(args []string) (cgt.Heaps, error) {
	h, err := cgt.ParseHeaps(strings.Join(args, " "))
	if err != nil {
		return h, usageError{err}
	}
	return h, nil
}
