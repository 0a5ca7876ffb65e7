// Nim plays against you, with hints. It shows a match of a cgt.Game.
package main

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/minimax"
)

type position = match.Turned[cgt.Heaps]

func main() {
	rules := match.FromGame(cgt.Nim{})
	m, err := match.New(rules, position{Position: cgt.NewHeaps(1, 2, 4)})
	if err != nil {
		log.Fatal(err)
	}
	opponent, coach := minimax.NewBot(rules, nil), minimax.NewBot(rules, nil)
	you := match.Console[position, cgt.Heaps]{
		Show: func(p *position) string { return "The heaps are " + p.Position.String() },
		Name: func(left cgt.Heaps) string { return strings.Trim(left.String(), "[]") },
		Hint: func(ctx context.Context, m *match.Match[position, cgt.Heaps]) ([]match.Advice[cgt.Heaps], error) {
			return coach.Rank(ctx, m, minimax.Limit{Time: time.Second})
		},
	}
	if err := m.Run(context.Background(), nil, you.Player(), opponent.Player(minimax.Limit{Depth: 4})); err != nil {
		log.Fatal(err)
	}
	winner, _ := m.Winner()
	fmt.Println([]string{"You win.", "The bot wins."}[winner])
}
