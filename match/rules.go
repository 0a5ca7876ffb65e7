package match

// Rules tell a game as positions of type S, and moves of type M that change them. There may be any
// number of players, who move in any order: an extra turn or a skipped one is only what Turn says.
//
// The methods give the same answer each time for the same position, so Play rolls no dice: see
// [Chance]. Only Play changes s, and no method keeps it. They may refuse a position by panicking with
// an error that wraps [cgt.ErrLimit] or [cgt.ErrInvalidGame], which the call that asked then returns.
//
// A position is copied by assignment. If S holds a slice, map, pointer, interface, channel
// or function, the rules must also have the method
//
//	Copy(dst, src *S)
//
// It makes dst equal to src, while sharing nothing that Play changes. dst is zero or an
// earlier copy, whose storage it may use again.
type Rules[S any, M comparable] interface {
	// Turn returns the player to move, counting from 0, or Chance.
	// It is asked only where there is a move, except by [ToGame].
	Turn(s *S) int

	// AppendMoves appends the moves from s to dst, which is empty. With none, the game is over.
	//
	// It may list a move twice, and may not keep dst. It may return a slice of
	// its own, which the library reads before it next calls the rules and never writes to.
	AppendMoves(dst []M, s *S) []M

	// Play changes s by m, which is one of its moves.
	Play(s *S, m M)

	// Winner returns the player who has won, or false for a draw. It is asked only where there is no move.
	Winner(s *S) (player int, ok bool)
}

// Chance is the Turn of a position whose move is drawn by lot, such as the roll of a die.
// Each listed move is equally likely, so one that is listed twice is twice as likely.
const Chance = -1
