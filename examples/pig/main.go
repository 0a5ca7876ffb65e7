// Pig plays the dice game against you. It shows chance, more than two players,
// and a playout that knows a little about the game.
//
//	pig                          you and the machine race to 100; type roll, hold, undo, hint or quit
//	pig -players 4 -target 50    you against three
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

func (m move) String() string {
	switch m {
	case hold:
		return "hold"
	case roll:
		return "roll"
	}
	return fmt.Sprint(int(m))
}

func (g pig) show(t *table) string {
	var text strings.Builder
	for player, points := range t.banked[:g.players] {
		fmt.Fprintf(&text, "Player %d has %d. ", player+1, points)
	}
	fmt.Fprintf(&text, "At stake: %d.", t.atStake)
	return text.String()
}

// holdAtTwenty is how people play, so a playout by it tells more than a random one.
func holdAtTwenty(t *table, _ []move, _ *rand.Rand) move {
	if t.atStake >= 20 {
		return hold
	}
	return roll
}

// play runs a game in which the person is the first player, and one bot plays all the others.
func play(ctx context.Context, g pig, limit mcts.Limit, dice *rand.Rand, in io.Reader, out io.Writer) error {
	m, err := match.New(g, table{})
	if err != nil {
		return err
	}
	bot := mcts.New(g, &mcts.Options[table, move]{Playout: holdAtTwenty})
	console := match.Console[table, move]{In: in, Out: out, Show: g.show}
	console.Hint = func(ctx context.Context, m *match.Match[table, move]) ([]match.Advice[move], error) {
		return bot.Rank(ctx, m, limit)
	}
	players := slices.Repeat([]match.Player[table, move]{bot.Player(limit)}, g.players)
	players[0] = console.Player()
	if err := m.Run(ctx, dice, players...); err != nil {
		return err
	}
	end := m.Position()
	winner, _ := m.Winner()
	_, err = fmt.Fprintf(out, "%s\nPlayer %d wins with %d.\n", g.show(&end), winner+1, end.banked[winner]+end.atStake)
	return err
}

func main() {
	log.SetFlags(0)
	var g pig
	flag.IntVar(&g.players, "players", 2, "how many play, you among them as player 1")
	flag.IntVar(&g.target, "target", 100, "the points that win")
	think := flag.Duration("time", 200*time.Millisecond, "how long the machine thinks about a move or a hint")
	flag.Parse()
	if g.players < 2 || g.players > maxPlayers || g.target < 1 || *think <= 0 || flag.NArg() > 0 {
		log.Fatalf("give 2 to %d -players, a -target and a -time above 0, and no other argument", maxPlayers)
	}
	err := play(context.Background(), g, mcts.Limit{Time: *think}, nil, os.Stdin, os.Stdout)
	if err != nil && !errors.Is(err, match.ErrQuit) {
		log.Fatal(err)
	}
}
