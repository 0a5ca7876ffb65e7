package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/cgt/cgt/cgttest"
	"github.com/cgt/cgt/internal/testkit"
	"github.com/cgt/cgt/match"
	"github.com/cgt/cgt/mcts"
)

func TestLaws(t *testing.T) {
	if err := cgttest.TestRules(pig{players: 3, target: 30}, table{}); err != nil {
		t.Error(err)
	}
}

func TestTheBotKnowsWhenToHold(t *testing.T) {
	g := pig{players: 2, target: 100}
	for start, want := range map[table]move{
		{atStake: 4}:  roll,
		{atStake: 60}: hold,
		{atStake: 60, banked: [maxPlayers]int{30, 99}}: roll, // the other will hardly miss
	} {
		bot := mcts.New(g, &mcts.Options[table, move]{Playout: holdAtTwenty, Rand: testkit.Seeded(1)})
		best := testkit.Must(bot.Think(t.Context(), testkit.Must(match.New(g, start)), mcts.Limit{Simulations: 5000}))
		testkit.Equal(t, g.show(&start), best.Move, want)
	}
}

func TestPlay(t *testing.T) {
	for players := 2; players <= maxPlayers; players++ {
		var out strings.Builder
		in := strings.NewReader("hint\n" + strings.Repeat("Roll\nhold\n", 50))
		err := play(t.Context(), pig{players, 30}, mcts.Limit{Simulations: 200}, testkit.Seeded(1), in, &out)
		if err != nil || !regexp.MustCompile(`Player \d wins with 3\d\.\n$`).MatchString(out.String()) {
			t.Errorf("%s%v", &out, err)
		}
	}
}
