// Package match plays games whose rules are told as moves: a position, and a move that changes it.
// It takes any number of players, extra turns and dice.
//
//	m, err := match.New(TicTacToe{}, Board{})
//	...
//	person := match.Console[Board, int]{In: os.Stdin, Out: os.Stdout}
//	bot := mcts.New(TicTacToe{}, nil)
//	err = m.Run(ctx, nil, person.Player(), bot.Player(mcts.Limit{Time: time.Second}))
//
// Write the four methods of [Rules]. A [Match] then keeps the turns and the history, and refuses
// illegal moves. A [Console] seats a person, packages mcts and minimax each have a bot, and [Compare]
// finds which of two players is the stronger. [ToGame] gives the same rules to the solvers of package cgt.
//
// Errors wrap those of package cgt, such as [cgt.ErrIllegalMove].
package match
