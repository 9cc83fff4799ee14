package unpatched

import "testing"

func TestTheGameKeepsItsOwnRate(t *testing.T) {
	setting := 30
	r := rate{get: func() int { return setting }, set: func(tps int) { setting = tps }}
	want := func(when string, engine, game int) {
		t.Helper()
		if setting != engine || r.ofGame() != game {
			t.Errorf("%s, the engine has %d and the game %d; want %d and %d", when, setting, r.ofGame(), engine, game)
		}
	}
	r.oneTickNextFrame()
	r.oneTickNextFrame()
	want("after two Captures", syncWithFPS, 30)
	r.restore()
	want("in Update", 30, 30)

	r.oneTickNextFrame()
	setting = 50
	r.restore()
	want("after Layout has set another", 50, 50)

	setting = syncWithFPS
	r.restore()
	want("after Update has chosen to follow the frames", syncWithFPS, syncWithFPS)
}
