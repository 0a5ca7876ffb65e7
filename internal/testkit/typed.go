package testkit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// Typed runs a program with some text as its standard input, and returns its standard output.
func Typed(t *testing.T, main func(), text string) string {
	in, out := filepath.Join(t.TempDir(), "in"), filepath.Join(t.TempDir(), "out")
	Must(0, os.WriteFile(in, []byte(text), 0o600))
	stdin, stdout := os.Stdin, os.Stdout
	os.Stdin, os.Stdout = Must(os.Open(in)), Must(os.Create(out))
	defer func() {
		Must(0, errors.Join(os.Stdin.Close(), os.Stdout.Close()))
		os.Stdin, os.Stdout = stdin, stdout
	}()
	main()
	return string(Must(os.ReadFile(out)))
}
