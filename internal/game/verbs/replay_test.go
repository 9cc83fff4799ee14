package verbs_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// randomRequest returns one that changes the game or runs ticks. It need not succeed.
func randomRequest(random *rand.Rand) string {
	small := func() int { return 1 + random.IntN(6) }
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	key := pick("D", "A", "ShiftLeft", "CapsLock")
	options := fmt.Sprintf(`"async": %s, "no_record": %s`, pick("true", "false"), pick("true", "false"))
	return pick(
		fmt.Sprintf(`step {"ticks": %d}`, small()),
		fmt.Sprintf(`input {"key": %q, "duration_ticks": %d, %s}`, key, small(), options),
		fmt.Sprintf(`input {"key": %q, "action": %q, %s}`, key, pick("press", "release"), options),
		fmt.Sprintf(`type {"text": "Hé d", %s}`, options),
		fmt.Sprintf(`mouse {"button": "left", "dx": %d, %s}`, small(), options),
		fmt.Sprintf(`drag {"from": "1,1", "to": "%d,9", "ticks": %d, %s}`, small(), small(), options),
		fmt.Sprintf(`wheel {"y": %d, %s}`, small(), options),
		fmt.Sprintf(`touch {"id": %d, "from": "1,1", "to": "9,9", "ticks": %d, %s}`, small(), small(), options),
		fmt.Sprintf(`gamepad {"button": "%d", "duration_ticks": %d, %s}`, small(), small(), options),
		fmt.Sprintf(`gamepad {"action": %q, %s}`, pick("connect", "disconnect"), options),
		fmt.Sprintf(`timeline {"events": [{"at": %d, "input": {"key": "D"}}], %s}`, small(), options),
		fmt.Sprintf(`desktop {"focused": %s, %s}`, pick("true", "false"), options),
		fmt.Sprintf(`release_all {%s}`, options),
		fmt.Sprintf(`mode {"set": %q}`, pick("InjectionFallback", "InjectionFallback", "InjectionOnly", "Passthrough")),
		fmt.Sprintf(`set {"path": "X", "value": %d}`, small()),
		fmt.Sprintf(`speed {"tps": %d}`, 10*small()),
		fmt.Sprintf(`resize {"size": "%dx20", %s}`, 10*small(), options),
		`custom {"name": "double"}`,
	)
}

// randomHands returns real devices that are worked at random.
func randomHands(random *rand.Rand) func(*virtual.Snapshot) {
	var cursor float64
	var down bool
	return func(s *virtual.Snapshot) {
		var edge virtual.Switch
		switch random.IntN(8) {
		case 0:
			cursor = random.Float64() * 30
		case 1:
			s.WheelX = 1
		case 2:
			down = !down
			edge = virtual.Released
			if down {
				edge = virtual.Pressed
			}
		}
		s.CursorX = cursor
		s.Keys[0] = edge
		if down {
			s.Keys[0] |= virtual.Down
		}
	}
}

// startTraced starts a game, and returns the list to which it adds all that it sees in each tick.
func (f *fixture) startTraced(random *rand.Rand) *[]string {
	var trace []string
	update := f.engine.Update
	describe := f.engine.Adapter().Describe
	f.engine.RealInput = randomHands(random)
	f.engine.Update = func(input *virtual.Snapshot) error {
		seen := *input
		// A replay hides the real pads and touches, which is how it keeps them out.
		seen.HideReal = false
		trace = append(trace, fmt.Sprint(f.world, f.engine.TPS(), describe().Window, f.process.Mode.Get(), seen))
		return update(input)
	}
	f.register("double", func(c registry.CommandContext) {
		f.world.X = 2*f.world.X%1000 + 1
		c.Respond("")
	})
	f.start()
	return &trace
}

func TestAnyPlayReplaysFromItsJournalTickForTick(t *testing.T) {
	for seed := range uint64(20) {
		withFixture(t, func(played *fixture) {
			requests := rand.New(rand.NewPCG(seed, 0))
			want := played.startTraced(rand.New(rand.NewPCG(seed, 1)))
			for range 60 {
				request := randomRequest(requests)
				if _, failure := played.call(request); failure != nil && failure.Kind != rpc.KindRefused {
					played.t.Fatalf("seed %d: %s: %v", seed, request, failure)
				}
			}

			// Other hands are on the real devices, and must not reach the game.
			replayed := newFixture(played.t)
			replayed.past = played.journal()
			got := replayed.startTraced(rand.New(rand.NewPCG(seed, 2)))
			replayed.ok(fmt.Sprintf(`step {"ticks": %d}`, len(*want)-1))
			for i := range *want {
				if (*got)[i] != (*want)[i] {
					played.t.Fatalf("seed %d, tick %d: the replay has\n%s, want\n%s", seed, i+1, (*got)[i], (*want)[i])
				}
			}
		})
	}
}
