package e2e

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func TestSoundPlaysByTicks(t *testing.T) {
	onPlatformsAndOneBrowser(t, func(t *testing.T, on platform) {
		g := on.launch(t, "sound")
		noError(t, g.Expect("ready && position == 0"))
		noError(t, g.Step(59))

		// While the game is paused, the position holds.
		want := []rpc.AudioPlayer{{ID: 1, Playing: true, Position: 1, Volume: 0.5, Name: "music"}}
		for range 20 {
			got := must(g.Audio())(t)
			if !slices.Equal(got.Players, want) || got.Seconds != 1 {
				t.Fatalf("after 60 ticks: %+v", got)
			}
		}

		noError(t, g.Expect(`sound("music") && !sound("beep")`))

		noError(t, g.HoldKey("M", 1)) // The game pauses its music.
		if got := readState[time.Duration](t, g, "position"); got != time.Second {
			t.Errorf("the game found the music at %v", got)
		}

		// The second beep rewinds a player that has come to its end.
		checkBeep(t, g)
		noError(t, g.Expect("beepTicks == 30"))
		checkBeep(t, g)
		noError(t, g.Expect("beepTicks == 60"))
	})
}

// checkBeep plays the game's beep, and checks the second of sound that starts with it.
func checkBeep(t *testing.T, g *testkit.Game) {
	t.Helper()
	// The reply has the tick of the release, which follows that of the press.
	start := call(t, g.Client(), rpc.Input{Key: "B", DurationTicks: 1}).Tick - 1
	noError(t, g.Step(58))
	got := call(t, g.Client(), rpc.Audio{Since: start})

	want := []rpc.AudioPlayer{
		{ID: 1, Position: 1, Volume: 0.5, Name: "music"},
		{ID: 2, Position: 0.5, Volume: 1, StartedTick: start, Name: "beep"},
	}
	if !slices.Equal(got.Players, want) {
		t.Errorf("the players are %+v, want %+v", got.Players, want)
	}
	// The sound is half a second at half scale, and half a second of silence.
	levels := fmt.Sprintf("%.3f %.3f %.3f", got.Seconds, got.Peak, got.RMS)
	if levels != "1.000 0.500 0.354" {
		t.Errorf("the length, peak and RMS are %s", levels)
	}
}

// launchSoundInWindow starts the sound game in real time, with an ALSA configuration and with no PulseAudio server.
func launchSoundInWindow(t *testing.T, engine, alsaConfig string) *desktop {
	t.Helper()
	d := newDesktop(t)
	d.launch(
		"--env", "ALSA_CONFIG_PATH="+alsaConfig,
		"--env", "PULSE_SERVER=unix:"+filepath.Join(t.TempDir(), "none"),
		gameBinary(t, engine, "sound"),
	)
	return d
}

// fileSoundCard configures ALSA's file plug-in to stand in for a sound card, and to write what it plays to a file.
const fileSoundCard = "pcm.!default { type file; slave.pcm { type null }; file %q; format raw }\n"

func TestRealTimeWindowIsHeard(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		dir := t.TempDir()
		pipe := filepath.Join(dir, "card")
		noError(t, makeFIFO(pipe))
		// With O_RDWR, opening the pipe does not wait for a writer.
		samples := must(os.OpenFile(pipe, os.O_RDWR, 0))(t)
		t.Cleanup(func() { _ = samples.Close() })
		noError(t, samples.SetReadDeadline(time.Now().Add(testTimeout)))
		config := filepath.Join(dir, "asound.conf")
		writeFile(t, config, fmt.Sprintf(fileSoundCard, pipe))

		launchSoundInWindow(t, engine, config)
		// This is the top byte of the float 0.25, which is the music's level.
		const musicByte = 0x3e
		heard := bufio.NewReader(samples)
		for {
			if must(heard.ReadByte())(t) == musicByte {
				return
			}
		}
	})
}

func TestRealTimeWindowNeedsNoSoundCard(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := launchSoundInWindow(t, engine, os.DevNull)
		call(t, d.game, rpc.Wait{Condition: "position >= 500000000"})
	})
}
