// Package minimax searches a two-player game in fixed memory. It says who wins a game that is too
// large to store, by how much where the game has a score, and what to play now when time is short.
//
//	engine := minimax.New(game, &minimax.Options[Board]{Evaluate: evaluate})
//	answer, err := engine.Think(ctx, board, minimax.Limit{Time: 200 * time.Millisecond})
//	...
//	answer.Line[0] // the move to make
//
// [New] takes any [cgt.Game], and [NewScored] takes a game with points and extra turns. Either
// [Engine] answers three questions:
//
//   - [Engine.Outcome] proves who wins.
//   - [Engine.Solve] proves the score, or the plies to the end, and gives a line of best play.
//   - [Engine.Think] gives the best move that it can find within a limit, in any game.
//
// [NewBot] puts the same search behind rules that are told as moves, for a game that is played
// through package match. A [Bot] gives the best move, or ranks them all for a hint.
//
// An exact answer never rests on a hash, an estimate, the memory, the workers or earlier
// questions. The speed does rest on the order of the moves: list the likeliest to be best first.
//
// The errors are those of package cgt; test for them with [errors.Is]. A call ends
// with its context, and a panic in the rules reaches the caller from any worker.
package minimax
