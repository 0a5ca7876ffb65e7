// Package partizan finds Conway's values of games in which the two sides have
// different moves, such as Domineering, and does arithmetic with them.
//
//	v, err := partizan.Evaluate(ctx, domineering, board) // 4 by 4
//	...
//	v.Class() // First: whoever starts wins
//
//	u := partizan.NewUniverse(nil)
//	g, err := u.Parse(ctx, "{5/2|-1} + ^*")
//	...
//	t, err := u.Thermograph(ctx, g)
//	...
//	t.Mean(), t.Temperature() // 3/4, 7/4
//
// The players are Left and Right. Whoever cannot move loses, and every play ends.
// A position's [Value] says how it behaves beside any other game: a positive value
// favours Left, and the value 2 is worth two spare moves to her. The value of a board
// that falls into regions is the sum of theirs, so an [Evaluator] with
// [Shortcuts.AppendParts] solves each region once. Package boards has six such games ready to use.
//
// # Limits
//
// Numbers are exact between -2^31 and 2^31 with denominators up to 2^30, and so are
// nimbers and multiples of up below 2^20. Nothing wraps or rounds: past these limits, or
// past [Options.MaxMemory], a call returns [cgt.ErrLimit]. No depth of game, value or text
// overflows the stack, and a cancelled context ends any call within about 100 ms. Arithmetic that is
// a million levels down in a value takes a few times that.
package partizan
