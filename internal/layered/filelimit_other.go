//go:build !unix

package layered

// openFileLimit returns how many files the process may have open. The system does not say, so it is a modest guess.
func openFileLimit() int64 { return 1024 }
