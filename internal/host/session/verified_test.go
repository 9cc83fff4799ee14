package session

import "testing"

func TestAVerifiedResultSaysHowMuchWasCompared(t *testing.T) {
	for want, verified := range map[string]Verified{
		"OK: 3 runs had the same state and pixels on each of 600 ticks": {StateTicks: 600},
		"OK: 3 runs showed no difference in 600 ticks; the state was compared on 41 ticks, the last among them; " +
			"--every-tick compares all; not compared: a (closure)": {StateTicks: 41, Uncompared: []string{"a (closure)"}},
		"OK: 3 runs showed no difference in 600 ticks; draw commands differed on 500 ticks, " +
			"and the pixels did not on the 30 rendered; --every-tick compares all": {
			StateTicks: 600, CommandsDiffered: 500, Rendered: 30,
		},
	} {
		verified.Runs = 3
		verified.Ticks = 600
		if got := verified.String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
