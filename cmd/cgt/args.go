package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/pflag"
)

// isFlag reports whether arg is -h, or two dashes and a name. Any other
// word is an argument, so a number or an expression may start with a minus sign.
func isFlag(arg string) bool {
	name, long := strings.CutPrefix(arg, "--")
	return arg == "-h" || long && strings.IndexFunc(name, unicode.IsLetter) == 0
}

// findCommand returns the place of the word that should be the command, or -1. Flags may come before it.
func findCommand(args []string) int {
	candidate := -1
	for i, arg := range args {
		if isFlag(arg) || arg == "--" {
			continue
		}
		// Until the command is known its flags are not, so a word after one may be its value.
		mayBeValue := i > 0 && isFlag(args[i-1]) && !strings.Contains(args[i-1], "=")
		if !mayBeValue || arg == "help" || slices.Contains(commandNames(), arg) {
			return i
		}
		candidate = i
	}
	return candidate
}

// parseFlags sets the flags in args, wherever they stand, and returns the arguments.
func parseFlags(flags *pflag.FlagSet, args []string) (arguments []string, err error) {
	var given []string
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		flag := flags.Lookup(strings.TrimLeft(arg, "-"))
		name, _, _ := strings.Cut(strings.TrimLeft(arg, "-−–—"), "=")
		switch {
		case arg == "--":
			arguments = append(arguments, args...)
			args = nil
		case isFlag(arg) && flag != nil && flag.NoOptDefVal == "" && len(args) > 0:
			given = append(given, arg, args[0])
			args = args[1:]
		case isFlag(arg):
			given = append(given, arg)
		case !strings.HasPrefix(arg, name) && flags.Lookup(name) != nil:
			return nil, fmt.Errorf("%.40q is no flag; write --%s, with two hyphens", arg, name)
		default:
			arguments = append(arguments, arg)
		}
	}
	return arguments, flags.Parse(given)
}
