// Cgt solves and plays the games that come with package cgt.
//
//	cgt multiply [START...]
//	cgt nim [HEAP...]
//	cgt fusc [N...]
//	cgt heap RULES [HEAP...]
//	cgt value EXPRESSION...
//	cgt value --rules NAME BOARD...
//	cgt compare EXPRESSION EXPRESSION
//	cgt --version
//
// Run "cgt COMMAND --help" for a command's flags. The exit status is 2 for a wrong
// call, 130 after an interrupt, 141 after a closed pipe and 1 for any other failure.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/cgt/cgt/internal/text/plain"
)

// A command declares its flags, and returns what to do once they are parsed.
type command struct {
	name, arguments, summary, examples string
	declare                            func(*invocation) (run func(ctx context.Context, args []string) error)
}

var commands = []command{multiplyCommand, nimCommand, fuscCommand, heapCommand, valueCommand, compareCommand}

func commandNames() (names []string) {
	for _, cmd := range commands {
		names = append(names, cmd.name)
	}
	return names
}

// An invocation is one run of the program.
type invocation struct {
	flags    *pflag.FlagSet
	json     bool
	out      *bufio.Writer
	progress progressLine
}

// usageError is an error in the arguments.
type usageError struct{ error }

func usage(message string) error { return usageError{errors.New(message)} }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt kills
	c := &invocation{out: bufio.NewWriter(os.Stdout)}
	err := c.dispatch(ctx, args)
	if flushErr := c.flush(); err == nil {
		err = flushErr
	}
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case ctx.Err() != nil:
		return 130
	case err == nil, errors.Is(err, syscall.EPIPE):
		return 0
	}
	fmt.Fprintln(os.Stderr, "cgt:", explain(err))
	if isUsage {
		return 2
	}
	return 1
}

func (c *invocation) dispatch(ctx context.Context, args []string) error {
	at := findCommand(args)
	known := strings.Join(commandNames(), ", ")
	switch {
	case at >= 0 && args[at] == "help":
		return c.dispatch(ctx, slices.Concat([]string{"--help"}, args[at+1:]))
	case at < 0 && (slices.Contains(args, "--help") || slices.Contains(args, "-h")):
		return c.printOverview()
	case at < 0 && slices.Contains(args, "--version"), at >= 0 && args[at] == "version":
		return c.print("cgt " + version() + "\n")
	case at < 0:
		return usage("give one of the commands " + known + "; see cgt --help")
	}
	for _, cmd := range commands {
		if cmd.name == args[at] {
			return c.runCommand(ctx, cmd, slices.Concat(args[:at], args[at+1:]))
		}
	}
	return usage(fmt.Sprintf("unknown command %.40q; use one of %s", args[at], known))
}

func (c *invocation) runCommand(ctx context.Context, cmd command, args []string) error {
	c.flags = pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)
	c.flags.SetOutput(io.Discard)
	c.flags.SortFlags = false
	run := cmd.declare(c)
	c.flags.BoolVar(&c.json, "json", false, "print one JSON value")
	help := c.flags.BoolP("help", "h", false, "show this help")
	arguments, err := parseFlags(c.flags, args)
	if err != nil {
		return usageError{err}
	}
	if *help {
		return c.print(fmt.Sprintf("Usage: cgt %s %s [flags]\n\n%s\n\nFlags:\n%s\nExamples:\n%s\n",
			cmd.name, cmd.arguments, cmd.summary, c.flags.FlagUsages(), cmd.examples))
	}
	return run(ctx, arguments)
}

func (c *invocation) printOverview() error {
	text := "Cgt solves and plays two-player games.\n\nCommands:\n"
	for _, cmd := range commands {
		text += fmt.Sprintf("  %-9s %s\n", cmd.name, strings.Split(cmd.summary, "\n")[0])
	}
	return c.print(text + "\nA number may be typed 1000000, 1_000_000, 1e6 or 10^6. In value and compare, though, ^ is up.\n" +
		"Run cgt COMMAND --help for its flags, and cgt --version for the version.\n\nExample:\n  cgt nim --solve 3 4 5\n")
}

// version returns that of the module, which names the commit unless that is a release.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// exclusive refuses more than one of the named switches.
func (c *invocation) exclusive(names ...string) error {
	names = slices.DeleteFunc(names, func(name string) bool { return c.flags.Lookup(name).Value.String() != "true" })
	if len(names) > 1 {
		return usage(fmt.Sprintf("--%s and --%s cannot be used together", names[0], names[1]))
	}
	return nil
}

// explain words an error for the command line: on one line, with flags in place of options.
func explain(err error) string {
	words := strings.NewReplacer("cgt: ", "", "heapgame: ", "", "boards: ", "", "Options.MaxMemory", "--max-memory")
	return plain.Line(words.Replace(err.Error()))
}
