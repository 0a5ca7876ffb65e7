// Package mcts plays any game from its rules alone, by Monte Carlo tree search.
//
//	m, err := match.New(rules, start)
//	...
//	best, err := mcts.New(rules, nil).Think(ctx, m, mcts.Limit{Time: time.Second})
//	...
//	err = m.Play(best.Move)
//
// A game may have chance, extra turns, cycles and any number of players, each of whom plays for
// itself. The bot needs no evaluation: it plays many games out and favours the moves that win them.
// A game that does not end is cut off and counts as a draw.
//
// Where its tree reaches the ends of the game, the bot proves wins, losses and draws, and reports
// them in [match.Advice].Outcome. It proves through chance only where every outcome agrees, and
// never from a draw by repetition or a horizon. Only the first 30 players can be proved to win.
package mcts
