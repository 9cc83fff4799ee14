package sound

import (
	"bytes"
	"io"
	"os"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// jukebox is a game whose sounds each last two ticks. It is an alias, as paths do not look
// into the agent's own types.
type jukebox = struct {
	Sounds map[string][]byte
	Music  io.Reader
	Armed  bool
	Level  []struct{ X int }
}

func newJukebox(t *testing.T) (*jukebox, *Device, *Names) {
	t.Helper()
	t.Chdir(t.TempDir())
	game := &jukebox{Sounds: map[string][]byte{"jump": twoTicks(1), "doublejump": twoTicks(2), "BigCoin": twoTicks(3)}}
	device := NewDevice(60, func() int64 { return 0 }, nil)
	return game, device, NewNames(game, os.DirFS("."), func() *Device { return device })
}

func twoTicks(fill byte) []byte { return bytes.Repeat([]byte{fill}, 2*frameBytes) }

// play wraps a source, as the engine and its decoders do, and starts it.
func play(d *Device, source io.Reader) *Voice {
	v := d.NewVoice(io.LimitReader(source, 1<<20), 0)
	v.Play()
	return v
}

// backReferrer is a reader that also refers to its game.
type backReferrer struct {
	io.Reader
	Sounds *struct{ Other *bytes.Reader }
}

func TestNames(t *testing.T) {
	game, device, names := newJukebox(t)
	for name, fill := range map[string]byte{"decoy.ogg": 4, "theme.ogg": 5} {
		if err := os.WriteFile(name, twoTicks(fill), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	opened, err := os.Open("decoy.ogg")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = opened.Close() }()
	game.Music = bytes.NewReader(twoTicks(5))
	others := &struct{ Other *bytes.Reader }{Other: bytes.NewReader(game.Sounds["jump"])}

	play(device, bytes.NewReader(game.Sounds["jump"]))
	play(device, game.Music)
	play(device, opened)
	play(device, &backReferrer{Reader: bytes.NewReader(twoTicks(1)), Sounds: others})
	players := names.Players()
	for i, want := range [][2]string{{"Sounds.jump", ""}, {"Music", "theme.ogg"}, {"", "decoy.ogg"}, {"", ""}} {
		if got := [2]string{players[i].Path(), players[i].File}; got != want {
			t.Errorf("player %d has the path and file %q, want %q", i+1, got, want)
		}
	}
}

func TestAListenerHearsWhatPlaysOrHasStartedSince(t *testing.T) {
	game, device, names := newJukebox(t)
	check := func(l *Listener, name string, want bool) {
		t.Helper()
		if got := l.Hears(name); got != want {
			t.Errorf("Hears(%q) is %t", name, got)
		}
	}
	early := names.Listen()
	check(early, "doublejump", false)
	play(device, bytes.NewReader(game.Sounds["doublejump"]))
	play(device, bytes.NewReader(game.Sounds["BigCoin"]))
	late := names.Listen()
	check(late, "doublejump", true)
	check(late, "coin", true)
	check(late, "jump", false)

	device.Advance(60, false)
	device.Advance(60, false)
	check(late, "doublejump", false)
	check(early, "doublejump", true)

	// The device forgets the voice, but the listener does not.
	for range 2 * keepStopped {
		play(device, bytes.NewReader(game.Sounds["jump"])).Pause()
	}
	device.Advance(60, false)
	check(early, "doublejump", true)
}

func TestAConditionListensFromItsFirstCheck(t *testing.T) {
	game, device, names := newJukebox(t)
	condition, err := state.ParseCondition(`Armed && sound("jump")`)
	if err != nil {
		t.Fatal(err)
	}
	root := &state.Game{
		Value:     game,
		Variables: func() (map[string][]state.Variable, error) { return map[string][]state.Variable{}, nil },
		Listen:    func() func(string) bool { return names.Listen().Hears },
	}
	for _, want := range []bool{false, true} {
		if verdict, err := condition.Check(state.Source{Root: root}); err != nil || verdict.Holds != want {
			t.Fatalf("it holds: %t, with the error %v", verdict.Holds, err)
		}
		play(device, bytes.NewReader(game.Sounds["jump"])).Pause()
		game.Armed = true
	}
}

func TestABigStateIsSearchedAgainOnlyForAnUnknownSound(t *testing.T) {
	game, device, names := newJukebox(t)
	game.Level = make([]struct{ X int }, bigState)
	l := names.Listen()
	play(device, bytes.NewReader(game.Sounds["BigCoin"]))
	if l.Hears("jump") {
		t.Error("the coin is a jump")
	}
	game.Sounds["land"] = twoTicks(9)
	paths := len(l.known.paths)
	play(device, bytes.NewReader(game.Sounds["jump"]))
	if !l.Hears("jump") || len(l.known.paths) != paths {
		t.Errorf("a known sound is not heard, or has led to a search: %v", l.known.paths)
	}
	play(device, bytes.NewReader(game.Sounds["land"]))
	if !l.Hears("land") {
		t.Error("a sound that was loaded during the wait is not heard")
	}
}
