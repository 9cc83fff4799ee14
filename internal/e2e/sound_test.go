package e2e

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func TestSoundPlaysByTicks(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		g := testkit.Launch(t, gameBinary(t, engine, "sound"), testkit.WithTimeout(testTimeout))
		noError(t, g.Expect("ready && position == 0"))
		noError(t, g.Step(59))
		want := []rpc.AudioPlayer{{ID: 1, Playing: true, Position: 1, Volume: 0.5}}
		for range 20 { // While the game is paused, the position holds.
			if got := must(g.Audio())(t); !slices.Equal(got.Players, want) || got.Seconds != 1 {
				t.Fatalf("after 60 ticks: %+v", got)
			}
		}
		noError(t, g.HoldKey("M", 1))
		if got := readState[time.Duration](t, g, "position"); got != time.Second {
			t.Errorf("the game found the music at %v", got)
		}

		for round := range int64(2) {
			start := call(t, g.Client(), rpc.Input{Key: "B", DurationTicks: 1}).Tick - 1
			noError(t, g.Step(58))
			noError(t, g.Expect(fmt.Sprint("beepTicks == ", 30*(round+1))))
			got := call(t, g.Client(), rpc.Audio{Since: start})
			want := []rpc.AudioPlayer{{ID: 1, Position: 1, Volume: 0.5}, {ID: 2, Position: 0.5, Volume: 1, StartedTick: start}}
			// Half a second at half scale, and half a second of silence.
			if levels := fmt.Sprintf("%.3f %.3f %.3f", got.Seconds, got.Peak, got.RMS); !slices.Equal(got.Players, want) || levels != "1.000 0.500 0.354" {
				t.Errorf("got %+v", got)
			}
		}
	})
}

// ALSA's file plug-in stands in for a sound card, and passes on what it is given.
func TestRealTimeWindowIsHeard(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		dir := t.TempDir()
		card, config := filepath.Join(dir, "card"), filepath.Join(dir, "asound.conf")
		noError(t, syscall.Mkfifo(card, 0o600))
		noError(t, os.WriteFile(config, fmt.Appendf(nil, "pcm.!default { type file; slave.pcm { type null }; file %q; format raw }\n", card), 0o600))
		samples := must(os.OpenFile(card, os.O_RDWR, 0))(t)
		noError(t, samples.SetReadDeadline(time.Now().Add(testTimeout)))
		t.Cleanup(func() { _ = samples.Close() })

		d := newDesktop(t)
		d.launch("--env", "ALSA_CONFIG_PATH="+config, "--env", "PULSE_SERVER=unix:"+filepath.Join(dir, "none"), gameBinary(t, engine, "sound"))
		// 0x3e is the top byte of the float 0.25, the music's level.
		for heard := bufio.NewReader(samples); must(heard.ReadByte())(t) != 0x3e; {
			continue
		}
	})
}

func TestRealTimeWindowNeedsNoSoundCard(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		d.launch("--env", "ALSA_CONFIG_PATH="+os.DevNull, "--env", "PULSE_SERVER=unix:"+filepath.Join(t.TempDir(), "none"), gameBinary(t, engine, "sound"))
		call(t, d.game, rpc.Wait{Condition: "position >= 500000000"})
	})
}
