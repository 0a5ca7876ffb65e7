// Package cgt solves two-player games of perfect information: you write the rules,
// and it tells you who wins and how.
//
//	table, err := cgt.Solve(ctx, cgt.LeMonde(), 1)
//	...
//	table.Outcome(4)      // Loss: whoever must move from 4 loses
//	table.WinningMoves(7) // [21 28]
//
// # Rules
//
// A position is any comparable value. [NormalPlay] makes a game from a function that
// lists moves; a [Game] can also say where play ends, and how. An [Outcome] is always
// for the player about to move. Cycles need no declaring, endless play is a [Draw],
// and no depth of game overflows the stack.
//
// # Solving
//
// Three solvers take the same rules and give the same answers:
//
//   - [Solve] makes a [Table] of all that some starts reach. Begin with it.
//   - [Solver.Outcome] visits only what one question needs.
//   - [Tabulate] fills a Table of numbered positions, at about a byte each.
//
// [Options] add symmetry, sums of games ([Solver.Grundy]), more cores and a memory limit.
// A Table can be saved ([Table.Save], [Load]) and drawn ([Table.WriteDOT]).
//
// # Playing
//
// [Play] has two players take turns: a perfect one from [Table.Player] or
// [Solver.Player], a [Table.Opponent] with levels, a [RandomPlayer], or a person behind a [PromptPlayer].
//
// # Also here
//
// [Nim] and [Multiply] are ready-made games. [Memoize] makes any recursive function
// remember its values, at any depth; [Fusc] is its worked example.
//
// # Other packages
//
//   - [github.com/cgt/cgt/match]: rules told as moves, for any number of players, and play against a person.
//   - [github.com/cgt/cgt/mcts]: a bot that needs only the rules, by Monte Carlo tree search.
//   - [github.com/cgt/cgt/minimax]: games too large to store, scores, and a good move by a deadline.
//   - [github.com/cgt/cgt/tablebase]: every answer of a game larger than memory, on disk.
//   - [github.com/cgt/cgt/partizan]: Conway's values, sums and thermographs.
//   - [github.com/cgt/cgt/heapgame]: games such as Kayles, for millions of heaps.
//   - [github.com/cgt/cgt/cgttest]: checks of your rules.
package cgt
