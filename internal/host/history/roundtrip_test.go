package history

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// frame is what a game sees in one tick.
type frame struct {
	input virtual.Snapshot
	view  virtual.View
}

// frameOf returns a frame that shares no memory with input, and has only what a game can tell apart.
func frameOf(input virtual.Snapshot, view virtual.View, fineCursor bool) frame {
	input.Typed = nil
	input.HideReal = false
	input.Chars = append([]rune(nil), input.Chars...)
	input.Touches = append([]virtual.Touch(nil), input.Touches...)
	input.Pads = append([]virtual.Pad(nil), input.Pads...)
	slices.SortFunc(input.Pads, func(a, b virtual.Pad) int { return cmp.Compare(a.ID, b.ID) })
	if !fineCursor {
		input.CursorX = math.Trunc(input.CursorX)
		input.CursorY = math.Trunc(input.CursorY)
	}
	return frame{input: input, view: view}
}

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// randomControl returns one of a few keys and buttons, so that uses of the same one often overlap.
func randomControl(t *testing.T, random *rand.Rand) virtual.Control {
	t.Helper()
	if random.IntN(4) == 0 {
		return virtual.Button(keys.Button(random.IntN(3)))
	}
	name := pick(random,
		"A", "E", "Z", "Digit1", "Numpad1", "Enter", "BracketLeft",
		"ShiftLeft", "ControlLeft", "AltRight", "CapsLock", "NumLock",
	)
	return keyNamed(t, name)
}

// useDevices does one random thing that both real and injected devices can do.
func useDevices(t *testing.T, random *rand.Rand, d *virtual.Devices) {
	t.Helper()
	switch random.IntN(12) {
	case 0, 1:
		d.Press(randomControl(t, random))
	case 2, 3, 4:
		d.Release(randomControl(t, random))
	case 5:
		d.Hold(randomControl(t, random), 1+random.Int64N(8))
	case 6:
		d.Type(pick(random, 'é', 'q', '世'))
	case 7:
		d.MoveCursor(float64(random.IntN(400)-20)/4, float64(random.IntN(400))/4)
	case 8:
		d.Scroll(pick(random, 0, 0.5), pick(random, -1.0, 2))
	case 9:
		d.SetFocus(pick(random, virtual.Focused, virtual.Blurred))
	case 10:
		d.Drop([]string{"/saves/a.png"})
	case 11:
		d.Close()
	}
}

// useInjectedDevices does one random thing with fingers, pads, the desktop or the input method.
func useInjectedDevices(random *rand.Rand, d *virtual.Devices) {
	id := random.IntN(3)
	switch random.IntN(11) {
	case 0, 1:
		d.PutFinger(virtual.Touch{ID: id, X: random.IntN(99), Y: random.IntN(99)})
	case 2:
		d.LiftFinger(id)
	case 3:
		d.Connect(pick(random,
			virtual.Pad{ID: id, Name: "standard", Standard: true},
			virtual.Pad{ID: id, Name: "raw"},
			virtual.Pad{ID: id, Name: "copy", SDLID: "03", Standard: true, Copy: true, RawButtons: 9, RawAxes: 4},
		))
	case 4:
		d.Disconnect(id)
	case 5, 6:
		button := virtual.PadControl{Index: random.IntN(4), Standard: pick(random, true, false)}
		d.SetPad(id, button, pick(random, 0, 0.5, 1), random.Int64N(4))
	case 7:
		axis := virtual.PadControl{Axis: true, Index: random.IntN(4), Standard: pick(random, true, false)}
		d.SetPad(id, axis, pick(random, -1, 0, 0.25, 1), random.Int64N(4))
	case 8:
		d.ReleaseAll()
	case 9:
		d.SetView(virtual.View{
			Width:         pick(random, 320, 640.5),
			Height:        240,
			Scale:         pick(random, 1.0, 2),
			MonitorWidth:  pick(random, 1920, 800),
			MonitorHeight: 600,
			Layout:        pick[keys.Layout](random, "", "us", "azerty", "spanish"),
		}.Over(d.View()))
	case 10:
		d.Compose(pick(random, "", "に", "にほ"))
	}
}

// randomJournal returns the journal of a game with random real and injected input.
// It also returns what that game saw, from its second tick on.
func randomJournal(t *testing.T, seed uint64, fineCursor bool) (journal.Journal, []frame) {
	t.Helper()
	const ticks = 300
	random := rand.New(rand.NewPCG(seed, 0))
	j := journal.Journal{Tick: 1}
	if fineCursor {
		j.Entries = append(j.Entries, journal.Entry{FineCursor: true})
	}

	// A second set of virtual devices stands in for the hardware.
	var hardware, injected virtual.Devices
	injected.Log = func(op virtual.Op) { j.Entries = append(j.Entries, journal.Entry{Tick: j.Tick, Op: &op}) }
	tracker := journal.NewTracker()
	// Some journals have several inputs in most ticks, and some have long pauses.
	density := pick(random, 0.05, 0.3, 0.7)

	var frames []frame
	for j.Tick < ticks {
		for random.Float64() < density {
			useDevices(t, random, pick(random, &hardware, &injected))
		}
		for random.Float64() < density {
			useInjectedDevices(random, &injected)
		}
		input := journal.Untouched()
		hardware.Merge(&input, inputmode.InjectionFallback)
		if change := tracker.Note(&input); change != nil {
			j.Entries = append(j.Entries, journal.Entry{Tick: j.Tick, Real: change})
		}
		injected.Merge(&input, inputmode.InjectionFallback)
		frames = append(frames, frameOf(input, injected.View(), fineCursor))
		j.Tick++
	}
	return j, frames
}

func TestATranscriptGivesAGameTheInputThatItsJournalHas(t *testing.T) {
	for seed := range uint64(60) {
		fineCursor := seed%2 == 0
		j, want := randomJournal(t, seed, fineCursor)
		transcribed := mustTranscribe(t, j)

		game := &fakeGame{t: t, fineCursor: fineCursor}
		for _, step := range transcribed.steps(1) {
			game.do(step)
		}
		if len(game.frames) != len(want) {
			t.Fatalf("seed %d: the steps run %d ticks, want %d", seed, len(game.frames), len(want))
		}
		for i, got := range game.frames {
			if !reflect.DeepEqual(got, want[i]) {
				t.Fatalf("seed %d, tick %d:\n got %+v\nwant %+v", seed, i+2, got, want[i])
			}
		}
	}
}
