package job

import (
	"errors"
	"runtime"
	"runtime/debug"
)

// An Ending is how a function ended, kept so that another goroutine can end the same way.
type Ending struct {
	abrupt   bool // by a panic or by runtime.Goexit
	panicked any
	stack    []byte // where it panicked, unless a job turns the panic into an error
}

// Observe calls f and tells report how it ended. It stops a panic, but not runtime.Goexit.
func Observe(f func(), report func(Ending)) {
	abrupt := true
	defer func() {
		e := Ending{abrupt: abrupt, panicked: recover()}
		if e.panicked != nil && errorOf(e.panicked) == nil {
			e.stack = debug.Stack()
		}
		report(e)
	}()
	f()
	abrupt = false
}

// Repeat panics or exits if the observed function did.
func (e Ending) Repeat() {
	if e.stack != nil {
		// Of two nested panics, recover sees only the later, while a crash prints both.
		// So the caller gets the value as it was, and a crash report has its origin too.
		defer func() { panic(e.panicked) }()
		panic("cgt: the panic that follows began in " + string(e.stack))
	}
	if e.panicked != nil {
		panic(e.panicked)
	}
	if e.abrupt {
		runtime.Goexit()
	}
}

// errorOf returns the error that a panic stands for, or nil if it is a bug.
func errorOf(panicked any) error {
	switch p := panicked.(type) {
	case failure:
		return p.error
	case error:
		if errors.Is(p, ErrLimit) || errors.Is(p, ErrInvalidGame) {
			return p
		}
	}
	return nil
}
