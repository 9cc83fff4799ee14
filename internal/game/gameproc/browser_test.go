package gameproc

import "testing"

func TestOffsetName(t *testing.T) {
	const hour = 3600
	for seconds, want := range map[int]string{0: "UTC+0", 2 * hour: "UTC+2", -3*hour - hour/2: "UTC-3:30"} {
		if got := offsetName(seconds); got != want {
			t.Errorf("%d seconds are %s, want %s", seconds, got, want)
		}
	}
}
