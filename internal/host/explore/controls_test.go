package explore

import (
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// addControls checks that a plan can be played, and adds the controls that it uses to a set.
func addControls(t *testing.T, used map[control]bool, p plan) {
	t.Helper()
	must(t, p.validate())
	for _, a := range p.Actions {
		used[a.control] = true
	}
}

func TestInputStaysWithinItsBounds(t *testing.T) {
	devices := []probe.Device{
		probe.Key, probe.Button, probe.Cursor, probe.Wheel, probe.Chars, probe.Touch, probe.PadButton, probe.RawAxis,
	}
	var everything []probe.Question
	for _, device := range devices {
		everything = append(everything, probe.Question{Device: device, Index: probe.Any})
	}
	usedWithin := func(only, skip []string) map[control]bool {
		bounds := mustParseBounds(t, only, skip)
		used := map[control]bool{}
		for seed := range uint64(20) {
			addControls(t, used, generatePlan(seed, 2000, bounds, everything))
		}
		return used
	}

	used := usedWithin([]string{"space", "Esc", "wheel"}, []string{"KeyEscape"})
	if len(used) != 2 || !used[key("Space")] || !used[control{Kind: wheelKind}] {
		t.Errorf("got %v, want Space and the wheel", used)
	}

	used = usedWithin(nil, []string{"Q", "mouse"})
	if len(used) < 100 {
		t.Errorf("only %d controls were used: %v", len(used), used)
	}
	for c := range used {
		if c == key("Q") || slices.Contains(deviceKinds["mouse"], c.Kind) {
			t.Errorf("%v was used, though it is skipped", c)
		}
	}
}

// searchForControls searches a fake game, and returns the controls that were used and the notes that were shown.
func searchForControls(t *testing.T, bounds Bounds, unhooked bool) (map[control]bool, []string) {
	t.Helper()
	var notes []string
	o := Options{Bounds: bounds}
	o.Game.Say = func(note string) { notes = append(notes, note) }
	e := newExplorer(o)
	used := map[control]bool{}
	for range 60 {
		addControls(t, used, playFakeRun(t, e, &fakeGame{unhooked: unhooked}))
	}
	return used, notes
}

func TestAnUnhookedGameGetsCommonControlsWithinTheBounds(t *testing.T) {
	keyboardOnly := []string{"mouse", "wheel", "touch", "gamepad", "typing", "Escape"}
	tests := []struct {
		name       string
		only, skip []string
		want       []control
	}{
		{name: "no bounds", want: commonControls},
		{
			name: "a device and an uncommon key",
			only: []string{"touch", "F5"},
			want: []control{{Kind: tapKind}, {Kind: swipeKind}, key("F5")},
		},
		{
			name: "skipped controls",
			skip: keyboardOnly,
			want: slices.DeleteFunc(slices.Clone(commonControls), func(c control) bool {
				return c.Kind != keyKind || c == key("Escape")
			}),
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			used, notes := searchForControls(t, mustParseBounds(t, test.only, test.skip), true)
			if !slices.Equal(notes, []string{unhookedNote}) {
				t.Errorf("the notes are %q, want the one about the engine", notes)
			}
			for _, c := range test.want {
				if !used[c] {
					t.Errorf("%v was never used", c)
				}
			}
			if len(used) != len(test.want) {
				t.Errorf("got %v, want only %v", used, test.want)
			}
		})
	}
}

func TestAHookedGameGetsOnlyWhatItAsksAbout(t *testing.T) {
	used, notes := searchForControls(t, Bounds{}, false)
	if len(notes) != 0 || !used[key("A")] || used[key("Space")] {
		t.Errorf("got the notes %q and the controls %v", notes, used)
	}
}

// Bounds compare controls by name, so --skip-keys would miss a key that commonControls spells in another way.
func TestCommonKeysHaveTheirCanonicalNames(t *testing.T) {
	for _, c := range commonControls {
		if c.Kind == keyKind && mustParseBounds(t, nil, []string{c.Name}).allow(c) {
			t.Errorf("skipping %s does not skip it", c.Name)
		}
	}
}
