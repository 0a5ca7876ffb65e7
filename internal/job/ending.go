package job

import (
	"errors"
	"runtime"
)

// An Ending is how a function ended, kept so that another goroutine can end the same way.
type Ending struct {
	abrupt   bool // by a panic or by runtime.Goexit
	panicked any
	trace    string // of the goroutine where the panic began, unless it is a job's own way to end
}

// Observe calls f and tells report how it ended. It stops a panic, but not runtime.Goexit.
func Observe(f func(), report func(Ending)) {
	abrupt := true
	defer func() {
		e := Ending{abrupt: abrupt, panicked: recover()}
		if _, own := e.panicked.(failure); e.panicked != nil && !own {
			e.trace = firstTrace()
		}
		report(e)
	}()
	f()
	abrupt = false
}

// Repeat panics or exits if the observed function did.
func (e Ending) Repeat() {
	switch {
	case e.trace != "":
		panicFrom(e.trace, e.panicked)
	case e.panicked != nil:
		panic(e.panicked)
	case e.abrupt:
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
