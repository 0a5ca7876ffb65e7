package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/cgt/cgt/heapgame"
	"github.com/cgt/cgt/internal/text/numlist"
)

var heapCommand = command{
	name: "heap", arguments: "RULES [HEAP...]",
	summary: `Find the Grundy values and the period of a heap game, or solve or play it.
RULES is an octal code such as 0.77, a subtraction set such as '{1,3,4}', or one of kayles,
dawson-chess, dawson-kayles, officers, treblecross and grundy. With heaps, it solves their sum.`,
	examples: "  cgt heap kayles\n  cgt heap kayles 5 10^18\n  cgt heap kayles 5 7 --misere --play\n  cgt heap 0.6 --from 1 --to 1e6 --bfile",
	declare:  declareHeap,
}

// A heapInvocation is a call of cgt heap, with its flags.
type heapInvocation struct {
	*invocation
	from, to, workers natural
	bfile, misere     bool
	seats             *seating
	limit             *size
	rules             heapgame.Rules
}

func declareHeap(c *invocation) func(context.Context, []string) error {
	h := &heapInvocation{invocation: c, to: natural{10_000}, workers: natural{integer(runtime.GOMAXPROCS(0))}}
	c.flags.Var(&h.from, "from", "the first heap whose value is printed")
	c.flags.Var(&h.to, "to", "the largest heap to compute")
	c.flags.BoolVar(&h.bfile, "bfile", false, `print only "n value" lines, as the OEIS takes them`)
	c.flags.BoolVar(&h.misere, "misere", false, "with heaps: whoever makes the last move loses")
	c.flags.Var(&h.workers, "workers", "how many cores to use")
	h.seats = c.declareSeating()
	h.limit = c.declareMaxMemory()
	return h.run
}

func (c *heapInvocation) run(ctx context.Context, args []string) (err error) {
	c.rules, args, err = cutRules(args)
	if err := cmp.Or(err, c.check(len(args) > 0)); err != nil {
		return err
	}
	if len(args) == 0 {
		return c.printValues(ctx)
	}
	heaps, err := parseHeaps(args)
	switch {
	case err != nil:
		return err
	case c.misere:
		return c.runMisere(ctx, heaps)
	}
	return c.runSum(ctx, heaps)
}

// check refuses flags that do not go together, or with the arguments.
func (c *heapInvocation) check(hasHeaps bool) error {
	switch err := cmp.Or(c.exclusive("json", "bfile"), c.exclusive("misere", "bfile"), c.seats.check(c.invocation, "json", "bfile")); {
	case err != nil:
		return err
	case hasHeaps && c.bfile:
		return usage("--bfile takes no heaps; use --from and --to")
	case hasHeaps && c.flags.Changed("from"):
		return usage("--from is for a list of values, and takes no heaps")
	case !hasHeaps && c.misere:
		return usage("--misere needs heaps, as in cgt heap kayles 5 7 --misere")
	case !hasHeaps && c.seats.play:
		return usage("--play needs heaps, as in cgt heap kayles 5 7 --play")
	case c.from.int() > c.to.int():
		return usage(fmt.Sprintf("--from %d is past --to %d; raise --to", c.from.int(), c.to.int()))
	}
	return nil
}

// cutRules reads the rules at the start of the arguments, and returns the rest.
func cutRules(args []string) (rules heapgame.Rules, rest []string, err error) {
	if len(args) == 0 {
		return rules, nil, usage("heap needs rules, such as kayles, 0.77 or '{1,3,4}'")
	}
	// The shell cuts an unquoted {1, 3, 4} at its spaces.
	end := 1
	if strings.ContainsAny(args[0], "{([") {
		end += max(slices.IndexFunc(args, func(arg string) bool { return strings.ContainsAny(arg, "})]") }), 0)
	}
	rules, err = heapgame.Parse(strings.Join(args[:end], " "))
	if err == nil {
		return rules, args[end:], nil
	}
	if _, notNumber := numlist.Number(strings.TrimLeft(args[0], "Ss")); notNumber == nil && len(args) > 1 {
		err = fmt.Errorf("%.40q is no rules; write an octal code as 0.77, and a subtraction set in quotes, as '{1,3,4}', since the shell expands braces", args[0])
	}
	return rules, nil, usageError{err}
}

func (c *heapInvocation) compute(ctx context.Context, maxHeap int) (*heapgame.Sequence, error) {
	return heapgame.Compute(ctx, c.rules, maxHeap, &heapgame.Options{Workers: c.workers.int(), MaxMemory: c.limit.bytes, Progress: c.progress.reporter("heaps")})
}
