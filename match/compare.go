package match

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/cgt/cgt"
)

// Compare has two players play so many games, and returns the results of a. Each game is a copy of from,
// which stays as it is. In the first, a is player 0 and b is player 1, and they change seats after each.
// The moves of chance are drawn from rng; nil means the global source.
//
// With an error, it returns the games that were finished.
func Compare[S any, M comparable](ctx context.Context, from *Match[S, M], rng *rand.Rand, games int, a, b Player[S, M]) (Tally, error) {
	var tally Tally
	seats := []Player[S, M]{a, b}
	for game := range games {
		m := (*Match[S, M])(from.state().Clone())
		if err := m.Run(ctx, rng, seats...); err != nil {
			return tally, err
		}
		switch winner, ok := m.Winner(); {
		case !ok:
			tally.Draws++
		case winner == game%2:
			tally.Wins++
		case winner == 1-game%2:
			tally.Losses++
		default:
			return tally, m.state().Rules().Blame(m.state().Now(), cgt.ErrInvalidGame, fmt.Sprintf("Winner gave %d, but Compare seats only players 0 and 1", winner))
		}
		seats[0], seats[1] = seats[1], seats[0]
	}
	return tally, nil
}

// A Tally counts the results of one player.
type Tally struct{ Wins, Draws, Losses int }

// Score returns the player's share of the points, with a draw as a half, and a 95% confidence interval
// for it. If that holds 0.5, the games do not show who is the stronger. With no games it is 0.5, from 0 to 1.
func (t Tally) Score() (share, lo, hi float64) {
	wins, draws := float64(t.Wins), float64(t.Draws)
	games := wins + draws + float64(t.Losses)
	if games == 0 {
		return 0.5, 0, 1
	}
	// Wilson's score interval, with the variance of a game's points, which draws lessen.
	const z = 1.959964
	points := wins + draws/2
	share = points / games
	variance := max((wins+draws/4)/games-share*share, 0)
	centre := (points + z*z/2) / (games + z*z)
	radius := z * math.Sqrt(games*variance+z*z/4) / (games + z*z)
	return share, min(max(centre-radius, 0), share), max(min(centre+radius, 1), share)
}

// String gives the counts and the score, as in "12 won, 3 drawn, 5 lost: 68% (47% to 82%)".
func (t Tally) String() string {
	share, lo, hi := t.Score()
	return fmt.Sprintf("%d won, %d drawn, %d lost: %.0f%% (%.0f%% to %.0f%%)", t.Wins, t.Draws, t.Losses, 100*share, 100*lo, 100*hi)
}
