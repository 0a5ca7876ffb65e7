package cgt

import "github.com/cgt/cgt/internal/job"

// The errors of this package wrap these; test for them with [errors.Is].
var (
	// ErrLimit means that the work needs more than a limit allows, most often [Options.MaxMemory].
	ErrLimit = job.ErrLimit
	// ErrCycle means that a value depends on itself.
	ErrCycle = job.ErrCycle
	// ErrNotNormalPlay means that a Grundy value was asked of a game with an end that is not a Loss.
	ErrNotNormalPlay = job.ErrNotNormalPlay
	// ErrInvalidGame means that the rules or the numbering broke one of their laws.
	ErrInvalidGame = job.ErrInvalidGame
	// ErrIllegalMove means that a player chose a move that the rules do not list.
	ErrIllegalMove = job.ErrIllegalMove
	// ErrGameOver means that a player was asked to move at an end.
	ErrGameOver = job.ErrGameOver
	// ErrNotSolved means that a table's player was asked about a position that the table does not hold.
	ErrNotSolved = job.ErrNotSolved
	// ErrBadFile means that a saved table is damaged, or is not the one asked for.
	ErrBadFile = job.ErrBadFile
)

// A PositionError is an error that one position caused. Its fields are:
//
//	Position any   // the position, of the game's own type
//	Err      error // the cause, which wraps one of the errors of this package
//
// A *PositionError is an error that unwraps to Err. Its message gives the cause and
// the position, which it shortens if it is long.
type PositionError = job.PositionError
