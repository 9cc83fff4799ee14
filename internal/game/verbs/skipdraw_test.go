package verbs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// noteDraws makes the game's Draw note the state that it finds.
func (f *fixture) noteDraws() {
	f.engine.Draw = func() {
		f.world.Items = append(f.world.Items, fmt.Sprint(f.world.Ticks, ":", f.world.X))
	}
}

func TestSkippingCanBeSwitched(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.noteDraws()
		f.start()
		f.ok("skip_draw", `"skip_draw":false`)
		f.ok(`skip_draw {"set": "on"}`, `"skip_draw":true`)
		f.ok("status", `"skip_draw":true`)
		f.ok(`step {"ticks": 5}`)
		f.ok(`skip_draw {"set": "off"}`, `"skip_draw":false`)
		f.ok(`step {"ticks": 2}`)
		f.ok("text")
		if want := []string{"1:0", "7:0", "8:0"}; !slices.Equal(f.world.Items, want) {
			t.Errorf("the Draws saw %v, want %v", f.world.Items, want)
		}
	})
}

func TestAReplayHasTheDrawsThatLooksCaused(t *testing.T) {
	t.Chdir(t.TempDir())
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		withFixture(t, func(f *fixture) {
			f.noteDraws()
			f.start()
			for i := range 40 {
				requests := []string{
					`skip_draw {"set": "on"}`, `skip_draw {"set": "on"}`, `skip_draw {"set": "off"}`,
					"step", `step {"ticks": 3}`, "text", `video {"output": "a.gif", "ticks": 2}`,
					fmt.Sprintf(`set {"path": "X", "value": %d}`, i),
				}
				f.ok(requests[random.IntN(len(requests))])
			}

			again := newFixture(f.t)
			again.past = f.journal()
			again.noteDraws()
			again.start()
			again.ok(fmt.Sprintf(`step {"ticks": %d}`, again.past.Tick-1))
			if !slices.Equal(again.world.Items, f.world.Items) {
				t.Errorf("seed %d: the Draws saw\n%v\nand in the replay\n%v", seed, f.world.Items, again.world.Items)
			}
			// Only a game whose replay is over takes a switch.
			again.ok(`skip_draw {"set": "off"}`)
		})
	}
}
