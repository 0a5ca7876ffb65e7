package main

import (
	"context"
	"math/big"
	"strconv"
	"strings"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/internal/text/numlist"
)

var fuscCommand = command{
	name: "fusc", arguments: "[N...]",
	summary: `Print values of fusc, Stern's diatomic sequence.
With no N it prints the first values, from fusc(0), on one line.`,
	examples: "  cgt fusc --count 20\n  cgt fusc 10^25",
	declare:  declareFusc,
}

func declareFusc(c *invocation) func(context.Context, []string) error {
	count := natural{50}
	c.flags.Var(&count, "count", "how many values to print")

	return func(ctx context.Context, args []string) error {
		separator := " "
		values := countUp(ctx, count.int(), func(n int) string { return strconv.Itoa(cgt.Fusc(n)) })
		if len(args) > 0 {
			if c.flags.Changed("count") {
				return usage("give either numbers or --count")
			}
			numbers, err := parseNaturals(args)
			if err != nil {
				return usageError{err}
			}
			separator = "\n"
			values = countUp(ctx, len(numbers), func(i int) string { return cgt.FuscBig(numbers[i]).String() })
		}
		if c.json {
			return c.printList("[", ",", "]\n", values)
		}
		return c.printList("", separator, "\n", values)
	}
}

// parseNaturals reads the arguments as one list, unless each is a number: 010 may then follow 009.
func parseNaturals(args []string) (numbers []*big.Int, err error) {
	for _, arg := range args {
		n, err := numlist.Big(arg)
		if err != nil {
			return numlist.List(strings.Join(args, " "), numlist.Big)
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}
