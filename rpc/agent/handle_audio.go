package agent

import (
	"errors"

	"github.com/ebipilot/ebipilot/internal/game/sound"
	"github.com/ebipilot/ebipilot/rpc"
)

// SoundDevice is a sound card that plays by ticks.
type SoundDevice = sound.Device

// Voice is one player on a SoundDevice.
type Voice = sound.Voice

// HasSoundDevice reports whether the game's sound goes to a SoundDevice, as it
// does when the agent sets the pace from the start.
func HasSoundDevice() bool { return thisProcess().launched() || Headless() }

// NewSoundDevice returns the game's device, or nil if it is to have the real one.
func NewSoundDevice(sampleRate int, open sound.OpenSpeaker) *SoundDevice {
	if !HasSoundDevice() {
		return nil
	}
	p := thisProcess()
	device := sound.NewDevice(sampleRate, p.currentTick, open)
	p.sound.Store(device)
	return device
}

// playSound lets the tick that has just run be heard.
func (a *Agent) playSound() {
	if device := a.sound.Load(); device != nil {
		device.Advance(a.ticksPerSecond(), !a.config.Headless && !a.paused.Load() && a.pace.factor() == 1)
	}
}

func init() { on((*Agent).audio) }

func (a *Agent) audio(c caller, p rpc.Audio) (rpc.AudioResult, error) {
	if !HasSoundDevice() {
		return rpc.AudioResult{}, errors.New(`this game was started by hand and uses the real sound device; start it with "ebipilot launch"`)
	}
	type heard struct {
		rpc.Reply
		players   []sound.Player
		recording sound.Recording
	}
	h, err := read(a, c, func(reply rpc.Reply) (heard, error) {
		if device := a.sound.Load(); device != nil {
			return heard{reply, device.Players(), device.Recording(p.Since)}, nil
		}
		return heard{Reply: reply}, nil
	})
	result := rpc.AudioResult{Reply: h.Reply, Players: []rpc.AudioPlayer{}, SampleRate: h.recording.Rate}
	switch {
	case err != nil:
		return result, err
	case result.SampleRate == 0 && p.Output != "":
		return result, errors.New("the game has not made an audio context, so there is no sound to write")
	case result.SampleRate == 0:
		return result, nil
	}
	for _, player := range h.players {
		result.Players = append(result.Players, rpc.AudioPlayer{
			ID: player.ID, Playing: player.Playing, Position: player.Position.Seconds(), Volume: finite(player.Volume), StartedTick: player.Started,
		})
	}
	result.FromTick, result.Seconds = h.recording.FirstTick(), h.recording.Length().Seconds()
	result.Peak, result.RMS = h.recording.Levels()
	if p.Output != "" {
		if result.Path, err = save(p.Output, h.recording.WAV()); err != nil {
			return rpc.AudioResult{}, err
		}
	}
	return result, nil
}
