package history

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

const leftButton = "MouseButtonLeft"

// labelAt returns the locator of a label that is named after where its middle is.
func labelAt(x, y int) journal.Locator { return journal.Locator{Text: fmt.Sprint(x, " ", y)} }

func middleOf(t *testing.T, label string) (at rpc.Point) {
	t.Helper()
	if _, err := fmt.Sscan(label, &at.X, &at.Y); err != nil {
		t.Fatal(err)
	}
	return at
}

func (g *fakeGame) mouseOnText(step rpc.Mouse) {
	at := middleOf(g.t, step.Text)
	g.devices.MoveCursor(float64(at.X+step.DX)+step.SubX, float64(at.Y+step.DY)+step.SubY)
	if step.Button == "" {
		g.finish(step.Async, 0)
		return
	}
	g.hovering = append(g.hovering, step)
	g.finish(step.Async, 1+step.DurationTicks)
}

// addRandomAims claims that inputs of every kind landed on labels, whatever else happened in their ticks.
func addRandomAims(j *journal.Journal, frames []frame, random *rand.Rand) {
	for i, seen := range frames {
		x, y := int(seen.input.CursorX), int(seen.input.CursorY)
		aim := journal.Aim{Locator: labelAt(x-3, y+1), X: x, Y: y, DX: 3, DY: -1}
		aim.Button = pick(random, "", leftButton, leftButton, keys.Button(1).String())
		aim.Real = aim.Button == leftButton && pick(random, true, false)
		aim.Still = pick(random, true, true, false)
		if touches := seen.input.Touches; len(touches) > 0 && random.IntN(3) == 0 {
			touch := touches[0]
			aim = journal.Aim{Locator: labelAt(touch.X, touch.Y), X: touch.X, Y: touch.Y, Finger: &touch.ID}
		}
		j.Entries = append(j.Entries, journal.Entry{Tick: int64(firstTick + i), Aim: &aim})
	}
	slices.SortStableFunc(j.Entries, func(a, b journal.Entry) int { return cmp.Compare(a.Tick, b.Tick) })
}

func TestLocatorsGiveAnUnchangedGameTheSameInput(t *testing.T) {
	clicks := 0
	for seed := range uint64(30) {
		fineCursor := seed%2 == 0
		j, want := randomJournal(t, seed, fineCursor)
		random := rand.New(rand.NewPCG(seed, 1))
		addRandomAims(&j, want, random)
		checks := addRandomChecks(t, &j, random)
		steps := (&Recording{transcript: mustTranscribe(t, j)}).WithChecks().Steps()

		game := &fakeGame{t: t, fineCursor: fineCursor}
		if held := playWithChecks(game, steps); held != checks {
			t.Errorf("seed %d: %d of %d checks held", seed, held, checks)
		}
		if !reflect.DeepEqual(game.frames, want) {
			t.Fatalf("seed %d: the game saw other input", seed)
		}
		for _, step := range steps {
			click, ok := step.(rpc.Mouse)
			if !ok {
				continue
			}
			if _, err := stepFields(click, "/"); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			if click.Text != "" && click.Button != "" {
				clicks++
			}
		}
	}
	if clicks < 20 {
		t.Errorf("only %d clicks had a locator, so little was tested", clicks)
	}
}

func TestTheStepsOfAnInputThatLandedOnSomething(t *testing.T) {
	move := func(tick int64, x float64) journal.Entry {
		return injected(tick, func(d *virtual.Devices) { d.MoveCursor(x, 20) })[0]
	}
	hold := injected(5, func(d *virtual.Devices) { d.Hold(virtual.Button(0), 3) })[0]
	play := journal.Aim{Locator: journal.Locator{Text: "Play"}, X: 10, Y: 20, Button: leftButton, Still: true}
	command := play
	command.Ago = 1
	person := play
	person.Real = true
	person.DX = 4
	click := rpc.Mouse{Action: rpc.Hold, Button: leftButton, DurationTicks: 3, Text: "Play"}

	// Each journal ends at tick 9.
	tests := []struct {
		name    string
		entries []journal.Entry
		want    []catalog.Params
	}{
		{
			name:    "a command is recorded as it was given",
			entries: []journal.Entry{move(4, 10), hold, {Tick: 5, Aim: &command}},
			want:    []catalog.Params{rpc.Delay{Ticks: 3}, click},
		},
		{
			name:    "a person's click keeps its offset, and the hand's jitter follows it",
			entries: []journal.Entry{move(1, 10), hold, {Tick: 5, Aim: &person}, move(7, 12)},
			want: []catalog.Params{
				rpc.Mouse{X: new(10), Y: new(20)},
				rpc.Delay{Ticks: 2},
				rpc.Mouse{Action: rpc.Hold, Button: leftButton, DurationTicks: 3, Text: "Play", DX: 4, Async: true},
				rpc.Delay{Ticks: 3},
				rpc.Mouse{DX: 2},
				rpc.Delay{Ticks: 1},
			},
		},
		{
			name:    "a click with no hover gets none",
			entries: []journal.Entry{move(5, 10), hold, {Tick: 5, Aim: &person}},
			want: []catalog.Params{
				rpc.Delay{Ticks: 4},
				rpc.Mouse{Action: rpc.Position, Text: "Play", DX: 4, Async: true},
				rpc.Mouse{Action: rpc.Hold, Button: leftButton, DurationTicks: 3},
			},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			transcribed := mustTranscribe(t, journal.Journal{Tick: 9, Entries: test.entries})
			if got := transcribed.steps(1); !reflect.DeepEqual(got, test.want) {
				t.Errorf("\n got %+v\nwant %+v", got, test.want)
			}
		})
	}
}
