package tabulate

import (
	"testing"
	"time"
)

func TestPacerSharesOnlyDearRules(t *testing.T) {
	const rounds, cheap, dear = 100 * trialPeriod, cheapPosition / 2, 2 * cheapPosition
	var p pacer
	// Each case starts where the last ended, as when the rules' cost changes along a numbering.
	for _, c := range []struct {
		name        string
		each        []time.Duration
		least, most int // rounds done alone
	}{
		{"dear", []time.Duration{dear}, 1, rounds / trialPeriod},
		{"cheap", []time.Duration{cheap}, rounds - trialPeriod, rounds},
		{"cheap with stalls", []time.Duration{cheap, cheap, time.Second}, rounds, rounds},
		{"dear again", []time.Duration{dear}, 1, rounds/trialPeriod + 2},
	} {
		alone := 0
		for i := range rounds {
			if p.workers(4) == 1 {
				alone++
			}
			p.record(c.each[i%len(c.each)])
		}
		if alone < c.least || alone > c.most {
			t.Errorf("%s: %d rounds alone, want %d to %d", c.name, alone, c.least, c.most)
		}
	}
}
