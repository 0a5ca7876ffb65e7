package cgt

// Options tune a [Solver]. The zero value works. Speed-ups are only ever asked
// for here, so wrapping a game can neither lose one nor inherit a false one.
// A function that breaks its law gives wrong answers; package cgttest checks them.
type Options[S comparable] struct {
	// Representative, if set, maps equivalent positions, such as mirror images,
	// to one of them, and only that one is stored. Equivalent positions have the
	// same Over, and moves with the same representatives. Any position may still
	// be asked about.
	Representative func(s S) S

	// AppendParts, if set, lists independent games whose sum is s: a move in s
	// is a move in one of them. Outcome, WinningMoves, Grundy and Player then solve
	// each part alone, and fail as Grundy does. It is only for impartial games under
	// normal play: where the sides have different moves, it gives wrong answers.
	// A part need not be spelt as it was in s, but its own only part is itself.
	// Parts with no move may be left out. Over is asked of s before it is split.
	AppendParts func(dst []S, s S) []S

	// AppendUnmoves, if set, lists every position with a move to s, which spares
	// Tabulate from storing or repeating the moves of a game with cycles. With a Representative,
	// an equivalent of each position with a move to an equivalent of s will do.
	// Repeats, ends and positions with no number may be among them.
	AppendUnmoves func(dst []S, s S) []S

	// FromLosses lets Tabulate mark the unmoves of each loss as wins, and never list
	// their moves. A game with few losses and many moves then costs only what its losses
	// do, with the same results. Where losses are many, Tabulate notices and does without.
	//
	// It needs AppendUnmoves, and that no move leaves the numbering, not even for an end.
	// Tabulate checks that on a sample: it does without FromLosses if it finds a move to a lost
	// end with no number, and a move to any position that is no end is ErrInvalidGame.
	// An end may be among the unmoves only if Over says that it is one.
	FromLosses bool

	// Workers, if above 1, is how many goroutines Solve and Tabulate use, up to 256.
	// The game, the indexer and the functions above must then be safe for concurrent
	// use. Otherwise they are called from the caller's goroutine alone.
	Workers int

	// MaxMemory limits the bytes of live heap that the Solver's memory, or one Solve,
	// Tabulate, GrundyValues or Load, holds at its peak. Strings inside positions count; garbage and
	// what pointers point to do not. Past it, a call fails with ErrLimit.
	// 0 means 4 GiB (1 GiB on 32-bit and WebAssembly), and a negative number no limit.
	MaxMemory int64

	// Progress, if set, is called about ten times a second during long work, never twice at once.
	Progress func(Progress)
}

// Progress counts the positions dealt with so far. Total is 0 while it is not known.
type Progress struct{ Done, Total int64 }
