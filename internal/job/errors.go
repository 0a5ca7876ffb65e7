package job

import (
	"errors"
	"fmt"

	"github.com/cgt/cgt/internal/text/plain"
)

// The kinds of error. Package cgt exports and documents them.
var (
	ErrLimit         = errors.New("cgt: limit exceeded")
	ErrCycle         = errors.New("cgt: cycle")
	ErrNotNormalPlay = errors.New("cgt: not normal play")
	ErrInvalidGame   = errors.New("cgt: invalid game")
	ErrIllegalMove   = errors.New("cgt: illegal move")
	ErrGameOver      = errors.New("cgt: the game is over")
	ErrNotSolved     = errors.New("cgt: not solved")
	ErrBadFile       = errors.New("cgt: bad file")
)

// A PositionError is an error that one position caused. Package cgt exports it.
type PositionError struct {
	Position any
	Err      error
}

// Error gives the cause and the position, which it shortens if it is long.
func (e *PositionError) Error() string {
	return fmt.Sprintf("%v (at position %s)", e.Err, plain.Brief(fmt.Sprint(e.Position)))
}

// Unwrap returns e.Err.
func (e *PositionError) Unwrap() error { return e.Err }

// Blame returns an error of the given kind, caused by a position.
func Blame[S any](position S, kind error, cause string) error {
	return &PositionError{Position: position, Err: fmt.Errorf("%w: %s", kind, cause)}
}

// FailAt ends the current job with the error that Blame makes.
func FailAt[S any](position S, kind error, cause string) { Fail(Blame(position, kind, cause)) }

// A failure is the panic that ends a job. It is an error in case no job catches it.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// Fail ends the current job with err.
func Fail(err error) { panic(failure{err}) }

// Check ends the current job if there is an error.
func Check(err error) {
	if err != nil {
		Fail(err)
	}
}

// Exceed ends the current job with an ErrLimit that names the limit.
func Exceed(format string, limit int64) {
	Fail(fmt.Errorf("%w: %s", ErrLimit, fmt.Sprintf(format, limit)))
}

// Catch calls work and returns the error of a [Fail], or of rules that refuse a position
// by panicking with an ErrLimit or an ErrInvalidGame. Other panics go on.
func Catch(work func()) (err error) {
	defer func() {
		if p := recover(); p != nil {
			if err = errorOf(p); err == nil {
				panic(p)
			}
		}
	}()
	work()
	return nil
}
